"""Which attributes are redacted along with the content."""

from __future__ import annotations

import fnmatch
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from docenrich.common import codes
from docenrich.redact.result import Redaction

RedactValue = Callable[[str, str], Redaction]
"""Takes a value and the name that it goes by."""

_REGEX_SIGNS = re.compile(r"[\\|(\[^$+]|^\.\*")
# Custom document properties have names that the document's author chose.
_MAY_IDENTIFY = re.compile(r"@|(?:\d\D?){7}")


@dataclass
class RedactedAttributes:
    changed: dict[str, str] = field(default_factory=dict)
    removed: list[str] = field(default_factory=list)
    findings: int = 0


class AttributeSelection:
    """Names, with `*` for any text, or regular expressions. `spared` names count only when spelt out."""

    def __init__(self, listed: str, spared: Collection[str]) -> None:
        entries = [entry.strip(" \t\r\"'") for entry in re.split(r"[,;\n]", listed)]
        entries += [word for entry in entries if " " in entry for word in entry.split()]
        self._spared = {"uuid", "mime.type", *spared}.difference(entries)
        try:
            self._patterns = [
                re.compile(entry if _REGEX_SIGNS.search(entry) else fnmatch.translate(entry), re.I)
                for entry in entries
                if entry
            ]
        except re.error as error:
            raise codes.INVALID_SETTING(f"Attributes To Redact has a bad pattern: {error}.") from None

    def values(self, attributes: Mapping[str, str]) -> list[tuple[str, str]]:
        """What `redact` will ask for, so that an engine can do it all in one go beforehand."""
        chosen = self._chosen(attributes)
        own_names = [(part, "filename") for name in chosen if (part := _identifying_part(name))]
        return [(value, name) for name, value in chosen.items() if value.strip()] + own_names

    def redact(self, attributes: Mapping[str, str], redact_value: RedactValue) -> RedactedAttributes:
        done = RedactedAttributes()
        for name, value in self._chosen(attributes).items():
            new_name, new_value = name, value
            if value.strip():
                result = redact_value(value, name)
                new_value = result.text
                done.findings += sum(result.counts.values())
            if part := _identifying_part(name):
                new_name = name.removesuffix(part) + redact_value(part, "filename").text
            if new_name != name:
                done.removed.append(name)
                while new_name in done.changed:
                    new_name += "_"
            if (new_name, new_value) != (name, value):
                done.changed[new_name] = new_value
        return done

    def _chosen(self, attributes: Mapping[str, str]) -> dict[str, str]:
        return {
            name: value
            for name, value in attributes.items()
            if name not in self._spared and any(pattern.fullmatch(name) for pattern in self._patterns)
        }


def _identifying_part(name: str) -> str:
    return name.partition(".")[2] if _MAY_IDENTIFY.search(name) else ""
