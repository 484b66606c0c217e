"""Binary workbooks. No program here writes an xlsb file, so it is put together record by record."""

import struct

import pytest

from docenrich.extract.source import Source
from tests.extract.builders import links, read, sample, zipped
from tests.extract.compound import compound

MAIN = "application/vnd.ms-excel.sheet.binary.macroEnabled.main"


def varying(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varying(number >> 7)


def record(kind, content=b""):
    return varying(kind) + varying(len(content)) + content


def string(text):
    data = (text or "").encode("utf-16-le")
    return b"\xff" * 4 if text is None else struct.pack("<I", len(data) // 2) + data


def comment(text):
    return record(635, bytes(36)) + record(637, b"\x01" + string(text) + bytes(4)) + record(636)


def headers(*texts):
    return record(479, b"\x0c\0" + b"".join(map(string, texts))) + record(480)


def xlsb(after_cells=b"", notes=b"", application="Microsoft Excel"):
    cells = record(6, bytes(8) + string("Plums")) + record(5, struct.pack("<IId", 1, 0, 12.5))
    rows = record(145) + record(0, bytes(17)) + cells + record(146)
    return zipped(
        {
            "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
            f'<Default Extension="bin" ContentType="{MAIN}"/></Types>',
            "_rels/.rels": links(
                ("officeDocument", "xl/workbook.bin"), ("extended-properties", "docProps/app.xml")
            ),
            "docProps/app.xml": f"<Properties><Application>{application}</Application></Properties>",
            "xl/workbook.bin": record(156, struct.pack("<II", 0, 1) + string("r0") + string("Harvest")),
            "xl/_rels/workbook.bin.rels": links(("worksheet", "worksheets/sheet1.bin")),
            "xl/worksheets/sheet1.bin": record(129) + rows + after_cells + record(130),
            "xl/worksheets/_rels/sheet1.bin.rels": links(*[("comments", "../comments1.bin")] * bool(notes)),
            "xl/comments1.bin": notes,
        }
    )


def test_cells():
    result = read(xlsb())
    assert (result.text, result.unreadable) == ("Harvest\nPlums\t12.5", ())
    assert result.media_type == "application/vnd.ms-excel.sheet.binary.macroenabled.12"


@pytest.mark.parametrize(
    "more",
    [{"notes": comment("Ripe")}, {"after_cells": headers("&LLeft", *[None] * 5)}, {"application": "SheetJS"}],
    ids=["comments", "headers", "a writer whose cells are passed over"],
)
def test_what_is_not_read_is_flagged(more):
    result = read(xlsb(**more))
    assert (result.text, result.unreadable) == ("Harvest\nPlums\t12.5", ("extract.unsupported",))


def test_a_link_target_in_xls():
    address = "https://orchard.example/\0".encode("utf-16-le")
    link = (
        struct.pack("<4H", 0, 65535, 0, 255)
        + bytes.fromhex("d0c9ea79f9bace118c8200aa004ba90b 02000000 03000000 e0c9ea79f9bace118c8200aa004ba90b")
        + struct.pack("<I", len(address))
        + address
    )
    stream = Source(sample("ledger.xls")).storage.stream("Workbook")
    end = stream.rindex(b"\x0a\0\0\0")
    stream = stream[:end] + struct.pack("<HH", 0x1B8, len(link)) + link + stream[end:]
    assert "https://orchard.example/" in read(compound({"Workbook": stream})).text.splitlines()
