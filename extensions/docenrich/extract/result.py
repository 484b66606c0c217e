"""What either engine finds in a document, before any limit or metadata rule is applied."""

from __future__ import annotations

from dataclasses import dataclass, field

# Tika's names, which both engines use.
TITLE = "dc:title"
AUTHOR = "dc:creator"
PAGES = "xmpTPg:NPages"
SLIDES = "meta:slide-count"
WORD_PAGES = "meta:page-count"
CONTENT_TYPE = "Content-Type"
EMBEDDED_NAMES = "embeddedResourcesNames"

Metadata = dict[str, list[str]]


@dataclass(frozen=True)
class Extraction:
    """Only `text` and `metadata` (its names too) come from the document's own words."""

    text: str
    media_type: str
    metadata: Metadata = field(default_factory=dict)
    pages: int | None = None
    # Some text is missing because a limit was reached.
    truncated: bool = False
    archive_skipped: bool = False
    # The error code of each embedded document that could not be read.
    unreadable: tuple[str, ...] = ()
    # The PDF pages, from 1, that hold an image and no text.
    image_only_pages: tuple[int, ...] = ()
    # How many pages and image files, embedded ones included, were read by OCR, and how many needed it in vain.
    scans_read: int = 0
    scans_unread: int = 0


def page_count(metadata: Metadata) -> int | None:
    """The number of pages or slides that the metadata states."""
    for name in (PAGES, SLIDES, WORD_PAGES):
        for value in metadata.get(name, ()):
            if value.isascii() and value.isdigit() and len(value) < 10 and int(value):
                return int(value)
    return None
