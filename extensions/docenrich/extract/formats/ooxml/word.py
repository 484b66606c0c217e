"""Word documents: the body, then headers, footers, notes, comments, drawings and embedded documents."""

from __future__ import annotations

from lxml import etree

from docenrich.extract.formats import xml
from docenrich.extract.formats.counting import integer
from docenrich.extract.formats.ooxml.numbering import Numbering
from docenrich.extract.formats.ooxml.parts import Parts
from docenrich.extract.formats.ooxml.text import drop_unseen, flow_text
from docenrich.extract.reading import Reading, lines
from docenrich.extract.source import Source

_STORIES = ("header", "footer", "footnotes", "endnotes", "comments", "glossaryDocument")


def document_text(parts: Parts, main: str, root: xml.Element) -> str:
    links = parts.links(main)
    named = {link.kind: link.part for link in links if link.part in parts.package}
    numbering = None
    if "numbering" in named:
        styles = parts.package.read(named["styles"]) if "styles" in named else b""
        numbered_styles = xml.parse(styles) if b"numPr" in styles else None
        numbering = Numbering(parts.package.xml(named["numbering"]), numbered_styles)

    def story_text(story: xml.Element) -> str:
        drop_unseen(story)
        if numbering:
            numbering.write_labels(story)
        return _story_text(story)

    body = story_text(root)
    # Each section has its own headers and footers, which are mostly the same.
    return lines(body, *dict.fromkeys(parts.texts(links, dict.fromkeys(_STORIES, story_text))))


def read_2003(source: Source, reading: Reading) -> str:
    """Word 2003 XML, where everything is in the body and list labels are written out."""
    root = xml.parse(source.data)
    xml.note_2003_properties(root, reading)
    body = root.find("{*}body")
    drop_unseen(body)
    for label in body.iterfind(".//{*}listPr/{*}t"):
        text = xml.attribute(label, "val") or ""
        label.text = f"{text} " if text.endswith((".", ")")) or text[-1:].isdigit() else ""
    return _story_text(body)


def _story_text(story: xml.Element) -> str:
    names = ("txbxContent", "footnote", "endnote", "hdr", "ftr", "ruby", "ddList")
    for element in reversed(list(story.iter(*(f"{{*}}{name}" for name in names)))):
        name = xml.local_name(element)
        if name == "ruby":
            _write_out_ruby(element)
        elif name == "ddList":
            _write_out_choice(element)
        elif (anchor := next(element.iterancestors("{*}p"), None)) is not None:
            # Left where it is anchored, a text box would cut a sentence in two.
            anchor.addnext(element)
    return flow_text(story)


def _write_out_ruby(ruby: xml.Element) -> None:
    """The word, then its reading in brackets."""
    base, guide = (ruby.find(f"{{*}}{name}") for name in ("rubyBase", "rt"))
    if base is not None and guide is not None:
        text = f"{flow_text(base)} ({flow_text(guide)})"
        ruby.clear()
        etree.SubElement(ruby, "t").text = text


def _write_out_choice(choices: xml.Element) -> None:
    """A drop-down form field holds only the position of what was chosen."""
    result = choices.find("{*}result")
    position = 0 if result is None else integer(xml.attribute(result, "val"), 0)
    for entry in choices.findall("{*}listEntry")[position : position + 1]:
        etree.SubElement(choices, "t").text = xml.attribute(entry, "val")
