"""Classifier Advanced Properties: the vendor's list of `key=value`, parted by semicolons."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from docenrich.common import codes
from docenrich.common.errors import DocenrichError
from docenrich.common.http import check_url
from docenrich.common.text import check_charset

PROPERTY = "Classifier Advanced Properties"
DEFAULTS = {
    "connection.timeout": "1000000",
    "socket.timeout": "1000000",
    "token.request.url": "https://cloud.smartlogic.com/token",
    "source.encoding": "UTF-8",
    "send.feedback": "no",
    "classifier.results.encoding": "UTF-8",
    "copy.attributes": "true",
    "preserve.filename": "true",
}

# Java's longest timeout, about 25 days. It also stands in for 0, which means none.
_LONGEST_MILLIS = 2**31 - 1
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(frozen=True)
class Advanced:
    """The fields are the keys, with underscores for dots. Timeouts are in seconds."""

    connection_timeout: float
    socket_timeout: float
    token_request_url: str
    source_encoding: str
    send_feedback: bool
    classifier_results_encoding: str
    copy_attributes: bool
    preserve_filename: bool


def parse_advanced(text: str | None) -> Advanced:
    given: dict[str, str] = {}
    entries = filter(None, (entry.strip() for entry in re.split(r"[;\r\n]", (text or "").lstrip("\ufeff"))))
    for number, entry in enumerate(entries, 1):
        key, equals, value = entry.partition("=")
        key, value = key.strip().lower(), value.strip()
        if not equals:
            raise _invalid(f"entry {number} is not key=value. Part the entries with semicolons")
        if key not in DEFAULTS:
            # Anything but a dotted word could be a secret pasted into the wrong property.
            named = f"'{key}'" if re.fullmatch(r"[a-z][a-z._ -]{0,40}", key) else f"the key of entry {number}"
            raise _invalid(f"{named} is unknown. The keys are {', '.join(DEFAULTS)}")
        if value and given.setdefault(key, value) != value:
            raise _invalid(f"{key} is given twice, with different values")
    values = DEFAULTS | given
    return Advanced(**{key.replace(".", "_"): read(key, values[key]) for key, read in _READERS.items()})


def _seconds(key: str, value: str) -> float:
    if not re.fullmatch("[0-9]{1,18}", value):
        raise _invalid(f"{key} must be a whole number of milliseconds")
    return min(int(value) or _LONGEST_MILLIS, _LONGEST_MILLIS) / 1000


def _url(key: str, value: str) -> str:
    # Taking it as http, like other URLs without a scheme, could send the key in the clear.
    if "://" not in value:
        raise _invalid(f"{key} must start with https:// or http://")
    return check_url(value, key)


def _encoding(key: str, value: str) -> str:
    try:
        name = check_charset(value)
    except DocenrichError as error:
        raise _invalid(f"in {key}, {error.message.rstrip('.')}") from None
    # The name may go into an XML declaration, where the usual spelling is understood best.
    return "UTF-8" if name == "utf-8" else value if re.fullmatch(r"[A-Za-z][A-Za-z0-9-]*", value) else name


def _flag(key: str, value: str) -> bool:
    if value.lower() not in _FLAGS:
        raise _invalid(f"{key} must be true, false, yes or no")
    return _FLAGS[value.lower()]


def _invalid(problem: str) -> DocenrichError:
    return codes.INVALID_SETTING(f"{PROPERTY}: {problem}.")


_READERS: dict[str, Callable[[str, str], Any]] = {
    "connection.timeout": _seconds,
    "socket.timeout": _seconds,
    "token.request.url": _url,
    "source.encoding": _encoding,
    "send.feedback": _flag,
    "classifier.results.encoding": _encoding,
    "copy.attributes": _flag,
    "preserve.filename": _flag,
}
