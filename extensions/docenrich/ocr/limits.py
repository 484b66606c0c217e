"""How large a scan may be."""

from __future__ import annotations

from dataclasses import dataclass

from docenrich.ocr import codes


@dataclass(frozen=True)
class ScanLimits:
    max_pixels: int = 100_000_000
    max_pages: int = 1000

    def check_pages(self, count: int) -> None:
        if count > self.max_pages:
            raise codes.TOO_MANY_PAGES(
                f"The document has more than {self.max_pages:,} pages. Split it, or raise Maximum Pages."
            )

    def check_pixels(self, width: int, height: int) -> None:
        if width * height > self.max_pixels:
            raise codes.TOO_MANY_PIXELS(
                f"An image has {width:,} by {height:,} pixels, and Maximum Pixels is {self.max_pixels:,}. "
                "Scale the image down, or raise the limit."
            )
