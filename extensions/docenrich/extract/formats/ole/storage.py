"""A folder of an OLE compound file, the file's root included."""

from __future__ import annotations

import io
from typing import Any

import olefile

from docenrich.extract import codes

SIGNATURE = olefile.MAGIC
_CHILD_FIELD = 76
_LAST_SECTORS = 64


class Storage:
    def __init__(self, data: bytes, file: Any, entry: Any, path: tuple[str, ...]) -> None:
        self.data = data
        self.file = file
        self.path = path
        self._entry = entry

    @classmethod
    def open(cls, data: bytes) -> Storage:
        file = olefile.OleFileIO(io.BytesIO(data))
        # The libraries would pass a file that goes on past its end as a shorter document.
        large = (entry for entry in file.direntries if entry and entry.size >= file.minisectorcutoff)
        sectors = (*file.fat[-_LAST_SECTORS:], *(entry.isectStart for entry in large))
        if any(file.nb_sect <= sector <= olefile.MAXREGSECT for sector in sectors):
            raise codes.CORRUPT("The Office file is cut off. Fetch it again.")
        return cls(data, file, file.root, ())

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._entry.kids_dict

    @property
    def is_empty(self) -> bool:
        return not self._entry.kids

    def stream(self, name: str) -> bytes:
        """The stream's bytes, or none if there is no such stream."""
        entry = self._entry.kids_dict.get(name.lower())
        if entry is None or entry.entry_type != olefile.STGTY_STREAM or not entry.size:
            return b""
        # openstream() searches each folder on the path from its start, which is slow in a large one.
        content: bytes = self.file._open(entry.isectStart, entry.size).getvalue()
        return content

    def folders(self, prefix: str = "") -> list[Storage]:
        return [
            Storage(self.data, self.file, entry, (*self.path, entry.name))
            for entry in self._entry.kids
            if entry.entry_type == olefile.STGTY_STORAGE and entry.name.lower().startswith(prefix.lower())
        ]

    def as_file(self) -> bytes:
        """This folder as a compound file of its own: the same file, with the root pointing at its contents."""
        if not self.path:
            return self.data
        at = (self.file.first_dir_sector + 1) * self.file.sectorsize + _CHILD_FIELD
        whole = memoryview(self.data)
        return b"".join((whole[:at], self._entry.sid_child.to_bytes(4, "little"), whole[at + 4 :]))
