"""Works out the numbers of list items and headings, which Word computes and does not save."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from lxml import etree

from docenrich.extract.formats import xml
from docenrich.extract.formats.counting import integer, spell

_STYLES = {
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
    "decimalZero": "01",
    "ordinal": "1st",
}
_PLACEHOLDER = re.compile(r"%([1-9])")
_LEVELS = 9


@dataclass(frozen=True)
class _Level:
    start: int = 0
    format: str = "decimal"
    pattern: str = ""
    # The count starts again after an item at a level above this one. None means any level above its own.
    restart_after: int | None = None
    legal: bool = False
    paragraph_style: str | None = None


@dataclass
class _List:
    levels: list[_Level]
    # Lists with one definition share their counts, and so continue one another.
    counts: dict[int, int]
    restarts: set[int]


class Numbering:
    def __init__(self, definitions: xml.Element, styles: xml.Element | None) -> None:
        self._w = definitions.tag.rpartition("}")[0] + "}"
        w = self._w
        self._abstract = {e.get(w + "abstractNumId"): e for e in definitions.iterchildren(w + "abstractNum")}
        self._concrete = {e.get(w + "numId"): e for e in definitions.iterchildren(w + "num")}
        self._styles = {} if styles is None else {e.get(w + "styleId"): e for e in styles.iter(w + "style")}
        self._style_lists: dict[str | None, tuple[str | None, str | None]] = {}
        self._lists: dict[str | None, _List | None] = {}
        self._counts: dict[xml.Element, dict[int, int]] = {}

    def write_labels(self, story: xml.Element) -> None:
        """Put each numbered paragraph's label before its text."""
        w = self._w
        marked = story.iter(w + "numPr", w + "pStyle") if self._styles else story.iter(w + "numPr")
        numbered: dict[xml.Element, tuple[str | None, str | None, str | None]] = {}
        for mark in marked:
            if mark.tag == w + "pStyle":
                style = mark.get(w + "val")
                list_id, level = self._style_list(style)
                if list_id:
                    numbered[mark.getparent()] = list_id, level, style
            else:
                properties = mark.getparent()
                list_id, level, style = numbered.get(properties, (None, None, None))
                own = self._values(mark)
                numbered[properties] = own.get("numId", list_id), own.get("ilvl", level), style
        for properties, (list_id, level, style) in numbered.items():
            if label := self._next_label(list_id, level, style):
                etree.SubElement(properties, "t").text = label + " "

    def _next_label(self, list_id: str | None, level_id: str | None, style: str | None) -> str:
        if list_id not in self._lists:
            self._lists[list_id] = self._define(list_id)
        if not (listing := self._lists[list_id]):
            return ""
        levels, counts = listing.levels, listing.counts
        by_style = (n for n, level in enumerate(levels) if style and level.paragraph_style == style)
        depth = min(next(by_style, 0) if level_id is None else integer(level_id, 0), _LEVELS - 1)
        level = levels[depth]

        if depth in listing.restarts:
            listing.restarts.remove(depth)
            counts.pop(depth, None)
        for above in range(depth):
            counts.setdefault(above, levels[above].start)
        counts[depth] = counts.get(depth, level.start - 1) + 1
        for below in [below for below in counts if below > depth]:
            after = levels[below].restart_after
            if after is None or depth < after:
                del counts[below]
        if level.format == "bullet":
            return ""

        def number(placeholder: re.Match[str]) -> str:
            shown = int(placeholder[1]) - 1
            kind = levels[shown].format
            if kind in ("none", "bullet"):
                return ""
            style = "1" if level.legal and kind != "decimalZero" else _STYLES.get(kind, "1")
            return spell(counts.get(shown, levels[shown].start), style)

        return _PLACEHOLDER.sub(number, level.pattern)

    def _define(self, list_id: str | None) -> _List | None:
        w = self._w
        concrete = self._concrete.get(list_id)
        abstract = self._definition(list_id)
        if concrete is None or abstract is None:
            return None
        if link := self._values(abstract).get("numStyleLink"):
            linked = self._definition(self._style_list(link)[0])
            abstract = abstract if linked is None else linked
        levels = [_Level()] * _LEVELS
        for element in (*abstract.iter(w + "lvl"), *concrete.iter(w + "lvl")):
            if (depth := integer(element.get(w + "ilvl"), _LEVELS)) < _LEVELS:
                levels[depth] = self._level(element)
        restarts = set()
        for override in concrete.iterchildren(w + "lvlOverride"):
            depth = integer(override.get(w + "ilvl"), _LEVELS)
            if depth < _LEVELS and (start := self._values(override).get("startOverride")):
                levels[depth] = replace(levels[depth], start=integer(start, 1))
                restarts.add(depth)
        return _List(levels, self._counts.setdefault(abstract, {}), restarts)

    def _definition(self, list_id: str | None) -> xml.Element | None:
        concrete = self._concrete.get(list_id)
        return None if concrete is None else self._abstract.get(self._values(concrete).get("abstractNumId"))

    def _level(self, element: xml.Element) -> _Level:
        values = self._values(element)
        restart = values.get("lvlRestart")
        return _Level(
            start=integer(values.get("start"), 0),
            format=values.get("numFmt") or "decimal",
            pattern=values.get("lvlText") or "",
            restart_after=None if restart is None else integer(restart, 0),
            legal=values.get("isLgl", "0") not in ("0", "false", "off"),
            paragraph_style=values.get("pStyle"),
        )

    def _style_list(self, name: str | None) -> tuple[str | None, str | None]:
        """The list and level that a paragraph style gives, itself or through the one it is based on."""
        if name not in self._style_lists:
            self._style_lists[name] = None, None  # A style may be based on itself.
            if (style := self._styles.get(name)) is not None:
                list_id, level = self._style_list(self._values(style).get("basedOn"))
                for numbered in style.iter(self._w + "numPr"):
                    own = self._values(numbered)
                    list_id, level = own.get("numId", list_id), own.get("ilvl", level)
                self._style_lists[name] = list_id, level
        return self._style_lists[name]

    def _values(self, element: xml.Element) -> dict[str, str | None]:
        """Word writes each setting as a child with a `val`."""
        return {xml.local_name(child): child.get(self._w + "val") for child in element}
