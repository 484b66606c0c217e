"""The common letters of Java's date patterns."""

from __future__ import annotations

import re
from datetime import datetime, timezone, tzinfo
from zoneinfo import ZoneInfo

from docenrich.testing.errors import UnsupportedExpression

_PIECE = re.compile(r"'((?:[^']|'')*)'|([A-Za-z])\2*|.", re.DOTALL)
_DIRECTIVES = {
    "yyyy": "%Y", "yy": "%y", "MM": "%m", "MMM": "%b", "MMMM": "%B", "dd": "%d", "DDD": "%j", "EEE": "%a",
    "EEEE": "%A", "HH": "%H", "hh": "%I", "mm": "%M", "ss": "%S", "SSS": "%f", "a": "%p", "Z": "%z",
    "XXX": "%z", "M": "%m", "d": "%d", "H": "%H", "h": "%I",
}  # fmt: skip


def format_date(date: datetime, pattern: str, zone: str | None = None) -> str:
    local = date.astimezone(_zone(zone))

    def write(piece: re.Match[str]) -> str:
        text = local.strftime(_directive(piece))
        if piece[0] == "XXX":
            return "Z" if text == "+0000" else f"{text[:3]}:{text[3:]}"
        if piece[0] in ("M", "d", "H", "h"):
            return str(int(text))
        return text[:3] if piece[0] == "SSS" else text

    return _PIECE.sub(write, pattern)


def parse_date(text: str, pattern: str, zone: str | None = None) -> datetime:
    date = datetime.strptime(text.strip(), _PIECE.sub(_directive, pattern))  # noqa: DTZ007
    return (date if date.tzinfo else date.replace(tzinfo=_zone(zone))).astimezone()


def _directive(piece: re.Match[str]) -> str:
    if not piece[2]:
        literal = piece[0] if piece[1] is None else piece[1].replace("''", "'") or "'"
        return literal.replace("%", "%%")
    if piece[0] not in _DIRECTIVES:
        raise UnsupportedExpression(f"The harness does not know the date pattern {piece[0]}.")
    return _DIRECTIVES[piece[0]]


def _zone(name: str | None) -> tzinfo | None:
    if name is None:
        return None
    try:
        return timezone.utc if name in ("UTC", "GMT", "Z") else ZoneInfo(name)
    except (KeyError, ValueError, OSError) as error:
        raise UnsupportedExpression(f"The harness does not know the time zone {name!r}.") from error
