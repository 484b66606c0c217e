"""Applies the write limit and the metadata rules to an extraction, and writes it out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from docenrich.common.pieces import json_with_text, split
from docenrich.extract.metadata import PREFIX, Bounds, MetadataRules, apply_rules, within
from docenrich.extract.result import AUTHOR, TITLE, Extraction, Metadata

TEXT = "Text"
JSON = "JSON"
FORMATS = (TEXT, JSON)

CONTENT_BOUNDS = Bounds(longest_value=250_000, total=500_000, fields=10_000)
# NiFi keeps the attributes of every queued FlowFile on its heap.
ATTRIBUTE_BOUNDS = Bounds(longest_value=8_000, total=32_000, fields=250)
_LONGEST_HEADING = 2_000
_SEPARATOR = "; "


@dataclass(frozen=True)
class OutputOptions:
    write_limit: int | None = None
    metadata: MetadataRules = MetadataRules()  # noqa: RUF009 (it is frozen)


@dataclass(frozen=True)
class Shaped:
    """An extraction as users get it. `facts` has the keys of `metadata.FACT_KEYS` that apply."""

    text: str
    title: str
    author: str
    metadata: Metadata
    facts: dict[str, Any]


@dataclass(frozen=True)
class Rendered:
    content: bytes
    attributes: dict[str, str]


def shape(extraction: Extraction, options: OutputOptions) -> Shaped:
    """Every cut to a length happens here or later, so redact before this step."""
    text = extraction.text[: options.write_limit]
    fields = apply_rules(extraction.metadata, options.metadata)
    # A mapping to `title` or `author` takes the place of the document's own.
    title = (fields.pop("title", None) or extraction.metadata.get(TITLE) or [""])[0].strip()
    authors = fields.pop("author", None) or extraction.metadata.get(AUTHOR, [])
    author = _SEPARATOR.join(dict.fromkeys(name.strip() for name in authors))
    targets = {target for _, target in options.metadata.mappings}
    fields = {
        name: [v] for name, v in (("title", title), ("author", author)) if v and name in targets
    } | fields
    metadata, dropped = within(fields.items(), CONTENT_BOUNDS)

    facts: dict[str, Any] = {
        "type": extraction.media_type,
        "pages": extraction.pages,
        "truncated": extraction.truncated or len(text) < len(extraction.text),
    }
    flags = {
        "metadata_truncated": dropped or max(len(title), len(author)) > _LONGEST_HEADING,
        "archive_skipped": extraction.archive_skipped,
        "unreadable": len(extraction.unreadable),
        "unreadable_codes": sorted(set(extraction.unreadable)),
        "image_only_pages": list(extraction.image_only_pages),
        "scans_read": extraction.scans_read,
        "needs_ocr": extraction.scans_unread > 0,
    }
    facts.update((key, value) for key, value in flags.items() if value)
    return Shaped(text, title[:_LONGEST_HEADING], author[:_LONGEST_HEADING], metadata, facts)


def attributes(shaped: Shaped) -> dict[str, str]:
    """The `document.*` attributes."""
    metadata, dropped = within(shaped.metadata.items(), ATTRIBUTE_BOUNDS)
    values = {name: _SEPARATOR.join(values) for name, values in metadata.items()}
    values.update(title=shaped.title, author=shaped.author)
    values.update((key, _attribute(value)) for key, value in shaped.facts.items())
    if dropped:
        values["metadata_truncated"] = "true"
    return {PREFIX + name: value for name, value in values.items()}


def render(extraction: Extraction, options: OutputOptions, output_format: str) -> Rendered:
    """The FlowFile's new content, and its attributes with `mime.type`."""
    shaped = shape(extraction, options)
    if output_format == JSON:
        metadata = {name: v[0] if len(v) == 1 else v for name, v in shaped.metadata.items()}
        record = {"metadata": metadata, "title": shaped.title, "author": shaped.author}
        content, media_type = (
            json_with_text("text", split(shaped.text), record | shaped.facts),
            "application/json",
        )
    else:
        content, media_type = shaped.text.encode(), "text/plain"
    return Rendered(content, attributes(shaped) | {"mime.type": media_type})


def _attribute(value: object) -> str:
    if isinstance(value, list):
        return ",".join(_runs(value) if isinstance(value[0], int) else value)[
            : ATTRIBUTE_BOUNDS.longest_value
        ]
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def _runs(pages: Sequence[int]) -> list[str]:
    """Page numbers one by one, or as ranges such as `4-900` where a list would be too long."""
    if len(pages) <= 1_000:
        return [str(page) for page in pages]
    present = set(pages)
    firsts = [page for page in pages if page - 1 not in present]
    lasts = [page for page in pages if page + 1 not in present]
    return [str(a) if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True)]
