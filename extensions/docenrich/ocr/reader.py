"""The in-process engine's entry point. Importing it is cheap; call its methods in a worker process."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from docenrich.common import pdf
from docenrich.ocr.models import available

if TYPE_CHECKING:
    from PIL.Image import Image
    from pypdfium2 import PdfPage

__all__ = ["ScanReader", "available"]


@dataclass(frozen=True)
class ScanReader:
    """Reads scans within limits. All text is in reading order."""

    max_pixels: int = 100_000_000
    max_pages: int = 1000

    def image_text(self, image: Image) -> str:
        from docenrich.ocr.images import flatten
        from docenrich.ocr.page import read_page

        return "\n".join(line.text for line in read_page(flatten(image)))

    def file_text(self, data: bytes) -> list[str]:
        """The text of each page of an image file."""
        from docenrich.ocr.images import frames

        pages = frames(data, max_pixels=self.max_pixels, max_pages=self.max_pages)
        return [self.image_text(page) for page in pages]

    def pdf_page_text(self, page: PdfPage) -> str:
        return self.image_text(pdf.render_page(page, dpi=200, max_pixels=min(self.max_pixels, 9_000_000)))
