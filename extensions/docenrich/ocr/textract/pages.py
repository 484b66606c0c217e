"""Cuts a document into pages that Textract's synchronous calls take. Runs in a worker."""

from __future__ import annotations

import io
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from docenrich.common import pdf
from docenrich.ocr.limits import ScanLimits

if TYPE_CHECKING:
    from PIL.Image import Image
    from pypdfium2 import PdfDocument

MAX_PAGE_BYTES = 10 * 1024 * 1024
_MAX_SIDE = 10_000
_RENDERED_PIXELS = 25_000_000
# A worker hands back about this much at a time: pages that share fonts or images can add up to far more
# than their document.
_BATCH_BYTES = 64 * 1024 * 1024


@dataclass(frozen=True)
class Survey:
    pages: int
    acceptable: bool
    """Whether Textract can read the file as it is."""


def is_photo(head: bytes) -> bool:
    """PNG and JPEG files always hold one page."""
    return head.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"))


def survey(data: bytes, password: str | None, limits: ScanLimits) -> Survey:
    if pdf.is_pdf(data):
        with pdf.open_pdf(data, password) as document:
            limits.check_pages(len(document))
            return Survey(len(document), not pdf.is_encrypted(document))
    from docenrich.ocr import images

    with images.open_image(data) as image:
        return Survey(len(images.page_frames(image, limits)), image.format == "TIFF")


def cut_pages(data: bytes, password: str | None, limits: ScanLimits, first: int) -> list[bytes]:
    """Pages from `first` on, counted from 0: at least one, and perhaps not all."""
    if pdf.is_pdf(data):
        with pdf.open_pdf(data, password) as document:
            return _batch(_pdf_page(document, index) for index in range(first, len(document)))
    from docenrich.ocr import images

    with images.open_image(data) as image:
        frames = images.page_frames(image, limits)[first:]
        return _batch(_encode(images.load_frame(image, frame, limits)) for frame in frames)


def _batch(pages: Iterable[bytes]) -> list[bytes]:
    batch, size = [], 0
    for page in pages:
        batch.append(page)
        size += len(page)
        if size > _BATCH_BYTES:
            break
    return batch


def _pdf_page(document: PdfDocument, index: int) -> bytes:
    page = pdf.cut_page(document, index)
    if len(page) <= MAX_PAGE_BYTES:
        return page
    return _encode(pdf.render_page(document[index], dpi=300, max_pixels=_RENDERED_PIXELS))


def _encode(image: Image) -> bytes:
    """Without loss if that fits, and otherwise as the largest JPEG that does."""
    image.thumbnail((_MAX_SIDE, _MAX_SIDE))
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=1)
    while buffer.tell() > MAX_PAGE_BYTES:
        buffer = io.BytesIO()
        image.save(buffer, "JPEG", quality=90)
        image.thumbnail((image.width * 3 // 4, image.height * 3 // 4))
    return buffer.getvalue()
