"""Excel 2 to 2003. office-oxide gives cells, comments and chart labels; xlrd decodes what it passes over."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator

from docenrich.extract.formats.ole.encrypted import unlocked_text
from docenrich.extract.formats.ole.objects import folders_text
from docenrich.extract.formats.ole.properties import note_properties
from docenrich.extract.formats.oxide import office_text
from docenrich.extract.reading import Reading, lines
from docenrich.extract.source import Source

_END, _HEADER, _FOOTER, _TEXT_BOX, _LABEL, _CHART_DATA = 0x0A, 0x14, 0x15, 0x1B6, 0x204, 0x1065
# Going through the records is slow, so it is done only if these show that there is something to find.
_TEXT_BOX_BYTES = b"\xb6\x01\x12\x00"
_CHART_DATA_BYTES = b"\x65\x10\x02\x00"
_PAGE_SETUP_BYTES = b"\x83\x00\x02\x00"
_NO_HEADER_BYTES = b"\x14\x00\x00\x00\x15\x00\x00\x00" + _PAGE_SETUP_BYTES
_HEADER_CODE = re.compile(r'&(?:(&)|([LCR])|"[^"]*"|K[0-9A-Fa-f+-]{6}|\d+|[A-Za-z])')


def read(source: Source, reading: Reading) -> str:
    text, storage = unlocked_text(source, "xls", reading)
    note_properties(storage, reading)
    stream = storage.stream("Workbook")
    extras: list[str] = []
    headed = stream.count(_PAGE_SETUP_BYTES) > stream.count(_NO_HEADER_BYTES)
    if headed or _TEXT_BOX_BYTES in stream or _CHART_DATA_BYTES in stream:
        # Comments are text boxes too, and are in the text already, after their cell and author.
        said = {line.rpartition(": ")[2] for line in text.splitlines()}
        found = dict.fromkeys(_passed_over(stream))
        extras = [
            extra for extra in found if extra.strip().rpartition("\n")[2].rpartition(": ")[2] not in said
        ]
    return lines(text, *extras, folders_text(storage.folders("MBD"), reading))


def read_bare(source: Source, reading: Reading) -> str:
    """Excel 2 to 4, from before compound files."""
    return office_text(source.data, "xls", reading).strip()


def _passed_over(stream: bytes) -> Iterator[str]:
    """Text boxes, headers, footers, and the categories that a chart keeps from another workbook."""
    import xlrd

    book = xlrd.Book()
    book.mem, book._position, book.biff_version = stream, 0, 80
    book.logfile, book.verbosity, book.formatting_info, book.ragged_rows = io.StringIO(), 0, False, True
    book._sheet_visibility = [0]
    sheet = xlrd.sheet.Sheet(book, 0, "", 0)
    in_chart = False
    while book._position + 4 <= len(stream):
        kind, size, data = book.get_record_parts()
        if kind == _TEXT_BOX:
            try:
                yield sheet.handle_txo(data).text
            except AssertionError:
                continue
        elif kind in (_CHART_DATA, _END):
            in_chart = kind == _CHART_DATA
        elif kind == _LABEL and in_chart:
            yield xlrd.biffh.unpack_unicode(data, 6, lenlen=2)
        elif kind in (_HEADER, _FOOTER) and size > 3:
            coded = xlrd.biffh.unpack_unicode(data, 0, lenlen=2)
            yield _HEADER_CODE.sub(lambda code: code[1] or ("\t" if code[2] else ""), coded)
