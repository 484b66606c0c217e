"""The settings of the in-process engine, and what it needs from whoever reads scans."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Protocol


@dataclass(frozen=True)
class ExtractOptions:
    password: str | None = field(default=None, repr=False)
    # The encoding of plain text that does not declare one. None to detect it.
    charset: str | None = None
    extract_archives: bool = True
    max_depth: int = 10
    max_embedded: int = 10_000
    max_expanded_bytes: int = 1 << 30


class ScanReading(Protocol):
    """Each method may raise a DocumentError."""

    def check_pages(self, count: int, /) -> None:
        """Refuse a document with too many pages to read."""

    def file_text(self, data: bytes, /) -> list[str]:
        """The text of each page of an image file."""

    def pdf_page_text(self, page: Any, /) -> str:
        """The text of a pypdfium2 page."""
