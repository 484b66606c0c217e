"""Writes a zip that NiFi can unpack, and whose bytes depend on its contents alone."""

from __future__ import annotations

import struct
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import BinaryIO

from narbuild.errors import BuildError

LOCAL_HEADER = struct.Struct("<26xHH")


class Archive:
    """Nothing is compressed here: versions of zlib differ in their output, and it is the slow part."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._zip = zipfile.ZipFile(file, "w")
        self._checksums: dict[str, int] = {}

    def add(self, name: str, content: bytes) -> None:
        self._write(name, content, zipfile.ZIP_STORED, len(content), zlib.crc32(content))

    def copy(self, name: str, source: BinaryIO, entry: zipfile.ZipInfo) -> None:
        """Adds an entry of the zip file `source`, compressed as it is there."""
        source.seek(entry.header_offset)
        source.seek(sum(LOCAL_HEADER.unpack(source.read(LOCAL_HEADER.size))), 1)
        self._write(name, source.read(entry.compress_size), entry.compress_type, entry.file_size, entry.CRC)

    def close(self) -> None:
        self._zip.start_dir = self._file.tell()
        self._zip.close()

    def _write(self, name: str, data: bytes, method: int, size: int, checksum: int) -> None:
        if name in self._checksums:
            if self._checksums[name] != checksum:
                raise BuildError(f"Two packages hold different files at {name}.")
            return
        # NiFi makes a folder only when it meets its entry, and fails to start if a file comes first.
        parent = f"{PurePosixPath(name).parent}/"
        if parent != "./" and parent not in self._checksums:
            self.add(parent, b"")
        entry = zipfile.ZipInfo(name)
        entry.create_system = 3
        entry.external_attr = (0o40755 if name.endswith("/") else 0o100644) << 16
        entry.compress_type, entry.compress_size = method, len(data)
        entry.file_size, entry.CRC = size, checksum
        entry.header_offset = self._file.tell()
        self._file.write(entry.FileHeader() + data)
        self._zip.filelist.append(entry)
        self._checksums[name] = checksum
