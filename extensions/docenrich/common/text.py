"""Bytes to text."""

from __future__ import annotations

import codecs
from dataclasses import dataclass

from docenrich.common import codes
from docenrich.common.media import UNKNOWN

# Both are spelt in plain ASCII, so ordinary text can pass for them and come out changed.
_NEVER_GUESSED = ("utf-7", "hz")


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    confidence: float


def check_charset(name: str) -> str:
    """Python's name for a character set that a user typed."""
    try:
        "".encode(name.strip())
        return codecs.lookup(name.strip()).name
    except (LookupError, ValueError):
        raise codes.INVALID_SETTING(
            f"'{name}' is not a known character set. Use a name such as UTF-8 or windows-1252."
        ) from None


def decode(content: bytes, charset: str | None = None) -> Decoded:
    """Decode strictly, as `charset` or else as detected. Binary content is refused and a BOM is dropped."""
    import chardet

    found = chardet.detect(
        content, max_bytes=len(content) or 1, prefer_superset=True, exclude_encodings=_NEVER_GUESSED
    )
    encoding = charset or found["encoding"]
    # A single-byte character set decodes anything, so naming one must not let a PDF through.
    if encoding is None or (found["encoding"] is None and found["mime_type"] != UNKNOWN):
        raise _binary(found["mime_type"])
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise codes.BAD_ENCODING(
            f"The content is not valid {encoding}. Set Character Set to its real encoding."
        ) from None
    # The zero bytes of a short binary file, such as a gzip, can pass for UTF-16.
    if (charset or encoding.lower().startswith("utf-16")) and "\0" in text:
        raise _binary(f"it has zero characters when read as {encoding}")
    if not charset and not text.isascii() and len(text) == len(content) and _is_damaged_utf8(content):
        raise codes.BAD_ENCODING(
            "The content is UTF-8 with invalid bytes in it. Mend it, or set Character Set."
        )
    return Decoded(text, encoding, 1.0 if charset else found["confidence"])


def decode_text(content: bytes, charset: str | None = None) -> str:
    return decode(content, charset).text


def _is_damaged_utf8(content: bytes) -> bool:
    """One stray byte makes chardet choose a single-byte encoding, which would garble every accent."""
    valid = content.decode(errors="ignore")
    size = len(valid.encode())
    return size - len(valid) > 2 * (len(content) - size)


def _binary(reason: str | None) -> Exception:
    return codes.NOT_TEXT(f"The content is binary ({reason}), not text. Run ExtractDocument on it first.")
