"""Plain text, and tables saved as delimited text."""

from __future__ import annotations

import csv
import io
from itertools import islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from docenrich.extract.reading import Reading
    from docenrich.extract.source import Source

_SAMPLE = 20_000
_SAMPLE_ROWS = 30


def read(source: Source, reading: Reading) -> str:
    if "\r" not in source.text:
        return source.text
    # One emoji makes every character of a string take four bytes, so two copies of a large text must not meet.
    data = source.text.encode(errors="ignore")
    del source.text
    data = data.replace(b"\r\n", b"\n")
    return data.decode()


def delimiter_of(text: str) -> str | None:
    """The character that cuts the first rows into equally many cells, if there is one."""
    sample = text[:_SAMPLE]
    for delimiter in "\t,;|":
        # Commas and semicolons in prose have a space after them.
        if sample.count(delimiter) <= 2 * sample.count(delimiter + " ") and f'"{delimiter}' not in sample:
            continue
        try:
            rows = list(islice(csv.reader(io.StringIO(sample, ""), delimiter=delimiter), _SAMPLE_ROWS))
        except csv.Error:
            continue
        widths = [len(row) for row in (rows[:-1] if len(text) > _SAMPLE else rows) if row]
        if len(set(widths)) == 1 and min(widths[0], len(widths)) > 1 and widths[0] * len(widths) > 4:
            return delimiter
    return None
