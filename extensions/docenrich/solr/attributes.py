"""Makes one Solr document from a FlowFile's attributes."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass

import orjson


@dataclass(frozen=True)
class AttributeRules:
    """Each pattern must match a whole attribute name."""

    include: re.Pattern[str] | None
    exclude: re.Pattern[str] | None
    multi_valued: re.Pattern[str] | None

    def fields(self, attributes: Mapping[str, str]) -> dict[str, object]:
        return {
            name: _values(value) if _matches(self.multi_valued, name) else value
            for name, value in sorted(attributes.items())
            if value and _matches(self.include, name) and not _matches(self.exclude, name)
        }


def _matches(pattern: re.Pattern[str] | None, name: str) -> bool:
    return bool(pattern and pattern.fullmatch(name))


def _values(text: str) -> object:
    """The items of a JSON array. Solr would take an object among them for a child document or an update."""
    try:
        items = orjson.loads(text)
    except orjson.JSONDecodeError:
        return text
    if not isinstance(items, list):
        return text
    return [orjson.dumps(item).decode() if isinstance(item, dict | list) else item for item in items]
