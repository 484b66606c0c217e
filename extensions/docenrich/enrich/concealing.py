"""Redacts everything that was found in a document: text, metadata values and their names."""

from __future__ import annotations

import contextlib
import functools
import re
from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING

from docenrich.common.errors import DocumentError
from docenrich.common.text import decode_text
from docenrich.extract import types
from docenrich.extract.result import AUTHOR, CONTENT_TYPE, EMBEDDED_NAMES, TITLE, Extraction, Metadata
from docenrich.redact.options import RedactOptions
from docenrich.redact.result import Redaction, Stretch

if TYPE_CHECKING:
    from docenrich.redact.engine import Redactor

# The engine reads a value's name as context.
_HINTS = {AUTHOR: "author", TITLE: "title", EMBEDDED_NAMES: "filename"}
# Ends the sentence, so that the words on either side of a finding do not join into a label.
_BREAK = "\n\n"
_BLOCK_IN_CELL = re.compile(rb"<t[dh]\b[^<>]{0,300}>\s{0,80}<(?:p|div)\b", re.I)


class Concealer:
    """Serves one document, and counts what it finds there."""

    def __init__(self, options: RedactOptions, context: str) -> None:
        from docenrich.redact.engine import redactor

        self._redactor = redactor(options)
        self.policy_sha256 = self._redactor.policy_sha256
        self._context = context
        self.counts: Counter[str] = Counter()
        self.stretches: list[Stretch] = []
        self._values: dict[tuple[str, str], Redaction] = {}

    def prepare(self, extraction: Extraction, others: list[tuple[str, str]]) -> None:
        """Redact the metadata and these other (value, name) pairs in one pass, for `value` to hand out."""
        metadata = extraction.metadata.items()
        items = [(value, _HINTS.get(name, name)) for name, values in metadata for value in values] + others
        self._values = dict(zip(items, self._redactor.redact_values(items, self._context), strict=True))

    def value(self, value: str, name: str) -> Redaction:
        result = self._values[value, name]
        self.counts.update(result.counts)
        return result

    def extraction(self, extraction: Extraction, content: bytes) -> tuple[Extraction, Extraction]:
        """The document redacted, and the same with blanks of equal length for what replaced the findings."""
        source = _markup(content, extraction.media_type)
        body = self._redactor.redact(extraction.text, self._context, markup=False, source=source)
        self.counts.update(body.counts)
        self.stretches = list(body.stretches())
        redacted: Metadata = {}
        blanked: Metadata = {}
        for name, values in extraction.metadata.items():
            if name == CONTENT_TYPE and values == [extraction.media_type]:
                redacted[name] = values
                continue
            results = [self.value(value, _HINTS.get(name, name)) for value in values]
            safe_name = _redacted_name(self._redactor, name, self._context)
            redacted.setdefault(safe_name, []).extend(result.text for result in results)
            blanked.setdefault(safe_name, []).extend(map(_blanked, results))
        return (
            replace(extraction, text=body.text, metadata=redacted),
            replace(extraction, text=_blanked(body), metadata=blanked),
        )


def _markup(content: bytes, media_type: str) -> str:
    """The source, where extraction parts values from their labels: element names, or a table's headings."""
    if media_type == types.XML or (
        media_type in (types.HTML, types.XHTML) and _BLOCK_IN_CELL.search(content)
    ):
        with contextlib.suppress(DocumentError):  # The extracted text is redacted either way.
            return decode_text(content)
    return ""


@functools.lru_cache(maxsize=1024)
def _redacted_name(redactor: Redactor, name: str, context: str) -> str:
    """Authors can name their own fields. Most documents have the same few, hence the cache."""
    return name if name in _HINTS else redactor.redact_value(name, "field", context).text


def _blanked(result: Redaction) -> str:
    text, pieces, position = result.text, [], 0
    for stretch in result.stretches():
        length = stretch.output_end - stretch.output_start
        pieces += [text[position : stretch.output_start], _BREAK[:length].ljust(length)]
        position = stretch.output_end
    return "".join([*pieces, text[position:]])
