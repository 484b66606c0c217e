"""The text format of java.util.Properties, which moves a whole map over the bridge in one call."""

from __future__ import annotations

import re
from collections.abc import Mapping

_SPECIAL = re.compile(r"[\\=:#! \x00-\x1f\ud800-\udfff]")
_ENTRY = re.compile(r"^(?!#)((?:[^\\=\n]|\\.)*)=(.*?)\r?$", re.MULTILINE)
_ESCAPE = re.compile(r"\\(u....|.)")
_NAMED = {"t": "\t", "n": "\n", "r": "\r", "f": "\f"}


def dump(entries: Mapping[str, str]) -> str:
    """What `Properties.load(Reader)` reads."""
    return "\n".join(f"{_escape(key)}={_escape(value)}" for key, value in entries.items())


def parse(stored: bytes) -> dict[str, str]:
    """What `Properties.store(OutputStream)` wrote."""
    return {_unescape(key): _unescape(value) for key, value in _ENTRY.findall(stored.decode("latin-1"))}


def _escape(text: str) -> str:
    return _SPECIAL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _unescape(text: str) -> str:
    if "\\" not in text:
        return text
    units = _ESCAPE.sub(lambda m: chr(int(m[1][1:], 16)) if len(m[1]) > 1 else _NAMED.get(m[1], m[1]), text)
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
