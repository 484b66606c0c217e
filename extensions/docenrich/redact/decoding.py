"""Refuses text whose encoding is in real doubt: read wrongly, an identifier matches nothing and passes."""

from __future__ import annotations

import codecs
import re

from docenrich.common import codes
from docenrich.common.text import Decoded, decode

_NOT_PRINTABLE = bytes(range(9)) + bytes(range(14, 32)) + bytes(range(127, 256))
# UTF-8 for Latin accents, typographic spaces and dashes, and full-width forms.
_UTF8_SEQUENCE = re.compile(rb"\xc3[\x80-\xbf]|\xc2[\xa0\xad]|\xe2\x80[\x80-\xbf]|\xef[\xbb\xbc][\x80-\xbf]")
_NARROW_TEXT = rb"[a-z]{3} [!-~]{2,} [!-~]{2}|[1-9]\d\d[- ]\d{2,4}[- ]\d{4}|[1-9]{3}\d{9}|[a-z]{3}@[a-z]{3}"


def read_text(content: bytes, charset: str | None = None) -> str:
    decoded = decode(content, charset)
    if doubt := _doubt(content, decoded):
        raise codes.BAD_ENCODING(
            f"The text reads as {decoded.encoding}, but {doubt}, which could hide personal data. "
            "Convert it to one encoding, or set Character Set to the right one."
        )
    return decoded.text


def _doubt(content: bytes, decoded: Decoded) -> str | None:
    """chardet gives most right single-byte guesses a low confidence too, so that alone decides nothing."""
    name = codecs.lookup(decoded.encoding).name
    if "\0" in decoded.text and "\0" in decoded.text.rstrip("\0"):
        return "it holds NUL characters, as UTF-16 does"
    if name.startswith(("utf-16", "utf-32")):
        return "part of it is in an 8-bit encoding" if _holds_narrow_text(content) else None
    if name.startswith("utf-8") or decoded.confidence == 1:
        return None
    printable = len(content.translate(None, _NOT_PRINTABLE))
    if printable * 2 < len(content):
        return "that is little more than a guess" if decoded.confidence < 0.1 else None
    if len(decoded.text) == len(content) and _UTF8_SEQUENCE.search(content):
        return "part of it is UTF-8"
    return None


def _holds_narrow_text(content: bytes) -> bool:
    import re2

    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1
    return re2.search(_NARROW_TEXT, content, options) is not None
