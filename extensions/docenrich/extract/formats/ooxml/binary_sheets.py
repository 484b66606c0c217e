"""The comments, headers and footers of a binary workbook (xlsb), which no library gives.

Their strings are picked out by the marks that [MS-XLSB] puts round them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from docenrich.extract.formats.oxide import header_text

# A record is its kind, its size in one to four bytes, and here some flags before the strings.
_SIZE = rb"[\x80-\xff]{0,3}[\0-\x7f]"
_COMMENT_TEXT = re.compile(rb"\xfb\x04\x24.{36}\xfd\x04%b." % _SIZE, re.DOTALL)
_HEADERS = re.compile(rb"\xdf\x03%b[\0-\x0f]\0" % _SIZE)
_HEADERS_END = b"\xe0\x03\0"
_HEADER_COUNT = 6
_MOST_HEADER_BYTES = 4_000
_NO_STRING = 0xFFFFFFFF


def comments(part: bytes) -> Iterator[str]:
    for record in _COMMENT_TEXT.finditer(part):
        yield _string(part, record.end())[0]


def headers(sheet: bytes) -> list[str]:
    """The numbers in cells can look like the marks, so the strings must fill the space between them."""
    end = sheet.rfind(_HEADERS_END)
    for record in _HEADERS.finditer(sheet, max(end - _MOST_HEADER_BYTES, 0), max(end, 0)):
        texts, at = [], record.end()
        for _ in range(_HEADER_COUNT):
            text, at = _string(sheet, at)
            texts.append(text)
        if at == end:
            return [header_text(text) for text in texts]
    return []


def _string(data: bytes, at: int) -> tuple[str, int]:
    """A counted string, and the position after it."""
    length = int.from_bytes(data[at : at + 4], "little")
    end = at + 4 + (0 if length == _NO_STRING else 2 * length)
    return data[at + 4 : end].decode("utf-16-le", "ignore"), end
