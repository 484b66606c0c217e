"""Semaphore Cloud's exchange of an API key for a bearer token."""

from __future__ import annotations

import math
import re
import threading
import time
from collections.abc import Callable

from docenrich.classify.semaphore import codes
from docenrich.common import codes as common_codes
from docenrich.common.calls import public_uri
from docenrich.common.http import BUSY_STATUSES, HttpClient

# A token is renewed early by a tenth of its life, and at most by this many seconds.
_LONGEST_MARGIN = 300


class TokenSource:
    """One token for all threads. Those that find it stale together cause one exchange between them."""

    def __init__(
        self, http: HttpClient, url: str, api_key: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._http = http
        self._url = url
        self._api_key = api_key
        self._clock = clock
        self._lock = threading.Lock()
        self._header = ""
        self._renew_at = -math.inf
        self._exchanges = 0

    def authorization(self, refused: int | None = None) -> tuple[str, int]:
        """The Authorization header and its serial number. Pass that number back if the server refuses it."""
        with self._lock:
            if refused == self._exchanges or self._clock() >= self._renew_at:
                self._renew_at = -math.inf
                self._exchange()
            return self._header, self._exchanges

    def _exchange(self) -> None:
        asked_at = self._clock()
        form = {"grant_type": "apikey", "key": self._api_key}
        # A fault in the token service is never the document's, so another attempt may work.
        reply = self._http.request("POST", self._url, data=form, busy=BUSY_STATUSES | {500})
        where = f"The token service at {public_uri(self._url)}"
        if reply.status != 200:
            raise codes.UNAUTHORIZED(
                f"{where} answered HTTP {reply.status}. Check Cloud API Key, and token.request.url for your region."
            )
        answer = reply.json()
        token = answer.get("access_token") if isinstance(answer, dict) else None
        if not isinstance(token, str) or not re.fullmatch("[!-~][ -~]*", token):
            raise common_codes.BAD_REPLY(f"{where} answered HTTP 200 with no token. Check token.request.url.")
        try:
            lifetime = float(answer["expires_in"])
        except (KeyError, TypeError, ValueError):
            lifetime = math.inf  # Until the server refuses it.
        self._header = token if token.lower().startswith("bearer ") else f"bearer {token}"
        self._renew_at = asked_at + lifetime - min(lifetime / 10, _LONGEST_MARGIN)
        self._exchanges += 1
