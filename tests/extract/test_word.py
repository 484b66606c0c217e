import base64

import pytest

from tests.extract.builders import W, docx, paragraph, pdf, picture, read, unzipped, zipped
from tests.extract.compound import compound, packaged


def level(depth, kind, pattern, more=""):
    settings = f'<w:start w:val="1"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="{pattern}"/>{more}'
    return f'<w:lvl w:ilvl="{depth}">{settings}</w:lvl>'


def numbering(levels, override=""):
    """Lists 1 and 2 share a definition; the second has the override."""
    lists = "".join(
        f'<w:num w:numId="{n}"><w:abstractNumId w:val="0"/>{extra}</w:num>'
        for n, extra in ((1, ""), (2, override))
    )
    return (
        f'<w:numbering {W}><w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>{lists}</w:numbering>'
    )


def labels(definition, *items):
    body = "".join(
        paragraph("x", f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{listing}"/></w:numPr>')
        for listing, depth in items
    )
    return [
        line.removesuffix("x").strip() for line in read(docx(body, numbering=definition)).text.splitlines()
    ]


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("upperRoman", "IV."),
        ("lowerLetter", "d."),
        ("decimalZero", "04."),
        ("ordinal", "4th."),
        ("bullet", ""),
    ],
)
def test_number_styles(kind, expected):
    assert labels(numbering(level(0, kind, "%1.")), *[(1, 0)] * 4)[-1] == expected


def test_lists_continue_restart_and_skip_levels():
    levels = level(0, "upperRoman", "%1.") + level(1, "decimal", "%1.%2", "<w:isLgl/>")
    assert labels(numbering(levels), (1, 1), (1, 0), (2, 1), (2, 0), (0, 0)) == [
        "1.1",
        "II.",
        "2.1",
        "III.",
        "",
    ]
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    assert labels(numbering(levels, restart), (1, 0), (2, 0), (2, 0)) == ["I.", "VII.", "VIII."]
    never = level(0, "decimal", "%1") + level(1, "lowerLetter", "%2", '<w:lvlRestart w:val="0"/>')
    assert labels(numbering(never), (1, 0), (1, 1), (1, 0), (1, 1)) == ["1", "a", "2", "b"]


def test_headings_are_numbered_through_their_style():
    styles = (
        f'<w:styles {W}><w:style w:styleId="H"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
        '<w:style w:styleId="Own"><w:basedOn w:val="H"/></w:style>'
        '<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style></w:styles>'
    )
    body = "".join(paragraph(name, f'<w:pStyle w:val="{name}"/>') for name in ("H", "Loop", "Own"))
    content = docx(body, styles=styles, numbering=numbering(level(0, "decimal", "Article %1")))
    assert read(content).text == "Article 1 H\nLoop\nArticle 2 Own"


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        ("<w:r><w:t>a</w:t><w:tab/><w:t>b</w:t><w:br/><w:t>c</w:t></w:r>", "a\tb\nc"),
        (
            "<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>sp</w:t></w:r><w:r><w:t>lit</w:t></w:r>",
            "split",
        ),
        ("<w:moveFrom><w:r><w:t>old</w:t></w:r></w:moveFrom><w:ins><w:r><w:t>new</w:t></w:r></w:ins>", "new"),
        ("<w:r><w:instrText>PAGE</w:instrText></w:r><w:r><w:t>7</w:t></w:r>", "7"),
        ("<w:ruby><w:rt><w:t>うめ</w:t></w:rt><w:rubyBase><w:t>梅</w:t></w:rubyBase></w:ruby>", "梅 (うめ)"),
        ('<w:ddList><w:result w:val="1"/><w:listEntry w:val="a"/><w:listEntry w:val="b"/></w:ddList>', "b"),
        (f"<w:t>one </w:t><w:txbxContent>{paragraph('box')}</w:txbxContent><w:t>line</w:t>", "one line\nbox"),
        ("<w:Choice><w:t>once</w:t></w:Choice><w:Fallback><w:t>once</w:t></w:Fallback>", "once"),
        ('<textpath string="DRAFT"/>', "DRAFT"),
    ],
)
def test_what_a_paragraph_can_hold(runs, expected):
    assert read(docx(f"<w:p>{runs}</w:p>")).text == expected


def test_charts_diagrams_and_imported_pages():
    chart = "<chart><p><t>Yield</t></p><strCache><pt><v>May</v></pt><pt><v>June</v></pt></strCache></chart>"
    content = docx(
        "", chart=chart, diagramData="<d><p><t>Foreman</t></p></d>", aFChunk="<html><p>Imported</p></html>"
    )
    assert read(content).text == "Yield\nMay\tJune\nForeman\nImported"


@pytest.mark.parametrize(
    ("streams", "expected"),
    [
        ({"CONTENTS": pdf("A survey")}, "A survey"),
        ({"Package": docx(paragraph("A memo"))}, "A memo"),
        ({"\x01Ole10Native": packaged(b"note.txt", b"A note")}, "note.txt\nA note"),
        ({"\x01Ole10Native": packaged(b"logo.png", picture())}, ""),
    ],
    ids=["pdf", "docx", "file", "picture"],
)
def test_embedded_objects(streams, expected):
    result = read(docx("", oleObject=compound(streams)))
    assert (result.text, result.unreadable, result.scans_unread) == (expected, (), 0)


def test_parts_that_cannot_be_read_are_counted():
    files = unzipped(
        docx(paragraph("Body"), header="<cut", footer="", oleObject=compound({"Equation Native": b"1"}))
    )
    del files["word/footer.xml"]
    result = read(zipped(files))
    assert (result.text, result.unreadable) == (
        "Body",
        ("extract.corrupt", "extract.corrupt", "extract.unsupported"),
    )


def test_word_as_one_xml_file():
    parts = ""
    for name, content in unzipped(docx(paragraph("Flat"), package=pdf("Inner"))).items():
        binary = f"<pkg:binaryData>{base64.b64encode(content).decode()}</pkg:binaryData>"
        held = binary if "package" in name else f"<pkg:xmlData>{content.decode()}</pkg:xmlData>"
        parts += f'<pkg:part pkg:name="/{name}">{held}</pkg:part>'
    result = read(
        f'<pkg:package xmlns:pkg="http://schemas.microsoft.com/office/2006/xmlPackage">{parts}</pkg:package>'
    )
    assert (result.text, result.media_type) == ("Flat\nInner", "application/vnd.ms-word2006ml")


def test_word_2003_xml():
    item = paragraph("Item", '<w:listPr><t val="3."/></w:listPr>')
    properties = "<DocumentProperties><Title>Old</Title></DocumentProperties>"
    result = read(f'<w:wordDocument xmlns:w="urn:old">{properties}<w:body>{item}</w:body></w:wordDocument>')
    assert (result.text, result.metadata["dc:title"]) == ("3. Item", ["Old"])


def test_an_emoji_saved_as_a_symbol():
    run = '<w:r><w:t>Ripe</w:t><s:symEx xmlns:s="urn:symex" s:char="1F352"/></w:r>'
    assert read(docx(f"<w:p>{run}</w:p>")).text == "Ripe🍒"


def test_characters_of_the_symbol_font():
    codes = ("F0A3", "F06D", "F0B1", "F0D6", "F0E5", "F057")
    symbols = "".join(f'<w:sym w:font="Symbol" w:char="{code}"/>' for code in codes)
    assert read(docx(f"<w:p><w:r>{symbols}</w:r></w:p>")).text == "≤μ±√∑Ω"
