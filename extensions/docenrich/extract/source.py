"""A document's bytes with the views of them that detection and readers share, so that each is made once."""

from __future__ import annotations

import io
import zipfile
from functools import cached_property
from typing import TYPE_CHECKING

from docenrich.common.text import decode_text

if TYPE_CHECKING:
    from docenrich.extract.formats.ole.storage import Storage

_IMAGE_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*")


class Source:
    def __init__(
        self, data: bytes, name: str = "", *, charset: str | None = None, storage: Storage | None = None
    ) -> None:
        """`charset` is what a container declares. With `storage`, the document is that part of `data`."""
        self.data = data
        self.name = name
        self.charset = charset
        self.assumed_charset: str | None = None
        self.media_type = ""
        if storage:
            self.storage = storage

    @property
    def is_image(self) -> bool:
        return self.data.startswith(_IMAGE_SIGNATURES)

    @cached_property
    def zip(self) -> zipfile.ZipFile:
        return zipfile.ZipFile(io.BytesIO(self.data))

    @cached_property
    def storage(self) -> Storage:
        from docenrich.extract.formats.ole.storage import Storage

        return Storage.open(self.data)

    @cached_property
    def text(self) -> str:
        if self.assumed_charset and not self.charset:
            return decode_text(self.data, self.assumed_charset)
        return decode_declared(self.data, self.charset)


def decode_declared(data: bytes, charset: str | None) -> str:
    """Text in the encoding that its format declares. Mail and web pages often declare a wrong one."""
    if charset:
        name = charset.strip().lower()
        try:
            return data.decode(_SUPERSETS.get(name, name)).removeprefix("\ufeff")
        except UnicodeDecodeError as error:
            # A stray byte, as where a gateway cut a line, does not make the label wrong.
            if error.encoding == "utf-8" and _is_mostly_intact(text := data.decode(errors="replace")):
                return text.removeprefix("\ufeff")
        except (LookupError, ValueError):
            pass
    return decode_text(data) if data else ""


def _is_mostly_intact(text: str) -> bool:
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return 2 * text.count("\ufffd") < beyond_ascii


# What browsers and mail programs take these labels to mean.
_SUPERSETS = {
    "iso-8859-1": "cp1252",
    "latin1": "cp1252",
    "iso-8859-9": "cp1254",
    "iso-8859-8-i": "iso-8859-8",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc-kr": "cp949",
    "ks_c_5601-1987": "cp949",
    "shift_jis": "cp932",
    "x-sjis": "cp932",
    "windows-31j": "cp932",
    "big5": "cp950",
    "windows-874": "cp874",
    "tis-620": "cp874",
}
