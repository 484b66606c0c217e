"""Keeps queued documents from each waiting for a server that is down."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Iterator

from docenrich.common.errors import OutageError, RetryableError

# One slow document is no outage; this many failures in a row are.
_FAILURES_IN_A_ROW = 3
_PAUSE_PER_SECOND_LOST = 4
_LONGEST_PAUSE = 60.0


class OutageGate:
    """Wrap each call to one server in `with gate.attempt():`.

    During an outage calls fail at once, and now and then one is let through as a probe. The pause between
    probes grows with what the last one cost, so a server that refuses at once is noticed as soon as it is back.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._failures = 0
        self._outage: tuple[str, str] | None = None
        self._pause = 0.0
        self._next_probe = 0.0

    @contextlib.contextmanager
    def attempt(self, *, force: bool = False) -> Iterator[None]:
        started = time.monotonic()
        with self._lock:
            if self._outage and not force:
                if started < self._next_probe:
                    raise OutageError(*self._outage)
                self._next_probe = started + self._pause
        try:
            yield
        except RetryableError as error:
            self._failed(error, started)
            raise
        except Exception:
            self._answered()
            raise
        self._answered()

    def _answered(self) -> None:
        with self._lock:
            self._failures, self._outage = 0, None

    def _failed(self, error: RetryableError, started: float) -> None:
        now = time.monotonic()
        with self._lock:
            self._failures += 1
            if isinstance(error, OutageError) or self._failures >= _FAILURES_IN_A_ROW:
                self._outage = (error.code, error.message)
                self._pause = min(_LONGEST_PAUSE, _PAUSE_PER_SECOND_LOST * (now - started))
                self._next_probe = now + self._pause
