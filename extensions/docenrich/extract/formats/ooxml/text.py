"""The text of WordprocessingML, DrawingML and charts."""

from __future__ import annotations

from docenrich.extract.formats import xml
from docenrich.extract.reading import lines

# Word and DrawingML give these the same names, in namespaces that differ between versions.
_NAMES = (
    "t",
    "p",
    "tr",
    "tc",
    "tab",
    "ptab",
    "br",
    "cr",
    "noBreakHyphen",
    "textpath",
    "sym",
    "symEx",
    "text",
)
_TAGS = tuple(f"{{*}}{name}" for name in _NAMES)
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011"}
_PRIVATE_USE = range(0xE000, 0xF900)
_SYMBOL_FONT = {
    **dict(enumerate("!∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_", 0x21)),
    **dict(enumerate("αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", 0x61)),
    **dict(enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…", 0xA0)),
    **dict(enumerate("↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑", 0xBF)),
}


def drop_unseen(root: xml.Element) -> None:
    """Second copies kept for older programs, deleted text, earlier formatting, and tab stops."""
    xml.remove(root, "Fallback", "del", "moveFrom", "pPrChange", "tabs", "tabLst")


def flow_text(root: xml.Element) -> str:
    """A paragraph a line; in tables a row a line, with tabs between the cells."""
    pieces: list[str] = []
    add = pieces.append
    names: dict[str, str] = {}
    before = ""
    for element in root.iter(*_TAGS):
        tag = element.tag
        name = names.get(tag) or names.setdefault(tag, tag.rpartition("}")[2])
        if name == "t":
            add(element.text or "")
        elif name == "p":
            if before != "tc":
                add("\n")
        elif name == "tc":
            add("\n" if before == "tr" else "\t")
        elif name in _CHARACTERS:
            add(_CHARACTERS[name])
        elif name == "textpath":
            add(f"\n{element.get('string', '')}\n")
        elif name == "text":
            add(f"\n{element.text or ''}")
        elif name in ("sym", "symEx"):
            add(_symbol(element))
        before = name
    return "".join(pieces).strip()


def _symbol(element: xml.Element) -> str:
    """A character given by its place in a font. Those of picture fonts, such as Wingdings, become spaces."""
    code = int(xml.attribute(element, "char") or "F000", 16)
    if xml.attribute(element, "font") == "Symbol":
        return _SYMBOL_FONT.get(code & 0xFF, " ")
    return " " if code in _PRIVATE_USE else chr(code)


def drawing_text(root: xml.Element) -> str:
    drop_unseen(root)
    return flow_text(root)


def chart_text(root: xml.Element) -> str:
    """Titles and labels, then each series' name, categories and values as the chart last showed them."""
    rows = [drawing_text(root)]
    for series in root.iter("{*}strCache", "{*}numCache", "{*}strLit", "{*}numLit", "{*}lvl", "{*}txData"):
        points = series.iter("{*}v") if series.find(".//{*}v") is not None else series.iter("{*}pt")
        rows.append("\t".join(point.text or "" for point in points))
    rows += [name.text or "" for name in root.iterfind(".//{*}tx/{*}v")]
    return lines(*dict.fromkeys(rows))
