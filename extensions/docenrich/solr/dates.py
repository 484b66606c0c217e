"""Solr's dates, as milliseconds since the start of the year 1."""

from __future__ import annotations

import re
import time
from datetime import datetime, timedelta, timezone

from docenrich.common import codes

_ORIGIN = datetime(1, 1, 1, tzinfo=timezone.utc)
_MILLISECOND = timedelta(milliseconds=1)
_UNIX_EPOCH = (datetime(1970, 1, 1, tzinfo=timezone.utc) - _ORIGIN) // _MILLISECOND
_DATE = re.compile(
    r"(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:\.(\d+))? ?(Z|[+-]\d\d:\d\d)?)?", re.ASCII
)
_DATE_MATH = re.compile(r"(NOW|\d{4}-[\d-]+T[\d:.]+Z)(/[A-Z]+|[+-]\d+[A-Z]+)*", re.ASCII)


def now() -> int:
    return _UNIX_EPOCH + int(time.time() * 1000)


def to_text(millis: int) -> str:
    moment = _ORIGIN + max(millis, 0) * _MILLISECOND
    return moment.replace(tzinfo=None).isoformat(timespec="milliseconds") + "Z"


def to_millis(text: str) -> int:
    """Raises ValueError for anything but an ISO date. Solr's years before 1 all count as the very start."""
    if text.startswith(("-", "0000-")) and text.endswith("Z"):
        return 0
    match = _DATE.fullmatch(text)
    if not match:
        raise ValueError("not a date")
    day, clock, fraction, zone = match.groups("")
    moment = datetime.fromisoformat(f"{day}T{clock or '00:00'}{zone.strip('Z') or '+00:00'}")
    return (moment - _ORIGIN) // _MILLISECOND + int(fraction[:3].ljust(3, "0"))


def lower_bound(typed: str | None) -> str:
    """Initial Date Filter as the start of a Solr range."""
    text = (typed or "*").strip().strip("\"'").upper()
    try:
        return to_text(to_millis(text))
    except (ValueError, OverflowError):
        if text == "*" or _DATE_MATH.fullmatch(text):
            return text.replace("NOW", to_text(now()))  # A start that moved would skip documents.
    raise codes.INVALID_SETTING(
        "Initial Date Filter must be a date such as 2024-01-31T12:00:00Z, or date math such as NOW-1DAY."
    )
