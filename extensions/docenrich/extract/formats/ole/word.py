"""Word 6 to 2003.

office-oxide gives all the text, headers, notes, comments and text boxes included, but no list numbers.
anydoc gives those for the body alone, so its labels are put into the other's text.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from docenrich.extract.formats.counting import spell
from docenrich.extract.formats.ole.encrypted import unlocked_text
from docenrich.extract.formats.ole.objects import folders_text
from docenrich.extract.formats.ole.properties import note_properties
from docenrich.extract.reading import Reading, lines
from docenrich.extract.source import Source

if TYPE_CHECKING:
    from anydoc import Block, Inline

_STYLES = {"decimal": "1", "lower_alpha": "a", "upper_alpha": "A", "lower_roman": "i", "upper_roman": "I"}
# How far past the last paragraph found the next is looked for, which keeps the search linear.
_REACH = 4_000
_COMPARED = 30


def read(source: Source, reading: Reading) -> str:
    text, storage = unlocked_text(source, "doc", reading)
    note_properties(storage, reading)
    objects = (folder for pool in storage.folders("ObjectPool") for folder in pool.folders())
    return lines(_with_list_labels(text, storage.as_file()), folders_text(objects, reading))


def _with_list_labels(text: str, data: bytes) -> str:
    import anydoc

    try:
        blocks = anydoc.to_document(data, "doc").blocks
    except anydoc.ConvertError:
        return text  # It does not read Word 6 and 95.
    pieces, copied, searched = [], 0, 0
    for label, paragraph in _paragraphs(blocks, ""):
        opening = paragraph.strip()[:_COMPARED].partition("\n")[0]
        at = text.find(opening, searched, searched + _REACH) if opening else -1
        if at < 0:
            searched += len(paragraph) // 2
            continue
        if label:
            pieces += text[copied:at], label, " "
            copied = at
        searched = at + max(len(opening), len(paragraph.strip()) * 3 // 4)
    return "".join(pieces) + text[copied:]


def _paragraphs(blocks: list[Block], label: str) -> Iterator[tuple[str, str]]:
    """Each paragraph's label and text. `label` belongs to the first block."""
    for block in blocks:
        if (content := block.content) is not None:
            yield label, _inline_text(content)
        elif listing := block.list:
            style = _STYLES.get(listing.marker)
            for number, item in enumerate(listing.items, listing.start):
                yield from _paragraphs(
                    item.blocks, (item.marker_label or f"{spell(number, style)}.") if style else ""
                )
        elif table := block.table:
            for cell in (slot.cell for row in table.grid for slot in row):
                yield from _paragraphs(cell.blocks if cell else [], "")
        else:
            yield from _paragraphs(block.blocks or [], "")
        label = ""


def _inline_text(inlines: list[Inline]) -> str:
    return "".join(
        "\n" if inline.kind == "line_break" else inline.text or _inline_text(inline.content or [])
        for inline in inlines
    )
