"""Image files, which are taken to be scans."""

from __future__ import annotations

from docenrich.extract.reading import Reading, lines
from docenrich.extract.result import PAGES
from docenrich.extract.source import Source


def read(source: Source, reading: Reading) -> str:
    reading.paged = True
    if reading.scans is None:
        reading.totals.scans_unread += 1
        return ""
    pages = reading.scans.file_text(source.data)
    reading.totals.scans_read += len(pages)
    reading.note(PAGES, len(pages))
    return lines(*pages)
