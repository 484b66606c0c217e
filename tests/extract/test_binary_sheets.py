"""Binary workbooks. No program here writes an xlsb file, so it is put together record by record."""

import struct

from hypothesis import given
from hypothesis import strategies as st

from docenrich.extract.formats.ooxml import binary_sheets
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
            "xl/worksheets/_rels/sheet1.bin.rels": links(("comments", "../comments1.bin")),
            "xl/comments1.bin": notes,
        }
    )


def test_cells_headers_and_comments():
    page = headers("&LLeft&CR&&D", '&"Arial"Footer', None, None, None, "First")
    result = read(xlsb(page, comment("Ripe") + comment("Żółć " * 40)))
    assert result.text.splitlines()[:6] == ["Harvest", "Plums\t12.5", "Left\tR&D", "Footer", "First", "Ripe"]
    assert (result.text.count("Żółć"), result.unreadable) == (40, ())
    assert result.media_type == "application/vnd.ms-excel.sheet.binary.macroenabled.12"


def test_a_writer_whose_cells_are_passed_over_is_flagged():
    assert read(xlsb(application="SheetJS")).unreadable == ("extract.unsupported",)


@given(st.binary(max_size=60), st.lists(st.text("aé日𐌰", max_size=200), min_size=6, max_size=6))
def test_strings_are_found_after_any_bytes(before, texts):
    assert binary_sheets.headers(before + headers(*texts)) == texts
    assert list(binary_sheets.comments(b"".join(map(comment, texts)))) == texts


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
