"""Reads a package's licence from its metadata, and refuses those that the NAR may not carry."""

import re
from email.message import Message

from narbuild.errors import BuildError

REFUSED = re.compile(
    r"(?<![a-z])A?GPL|Affero|GNU General Public|Elastic|\bELv2|SSPL|Server Side Public", re.IGNORECASE
)


def licence_of(metadata: Message) -> str:
    """The licence that the package declares. Raises BuildError if it is refused or not stated."""
    declared = _declared(metadata)
    name = f"{metadata['Name']} {metadata['Version']}"
    if not declared:
        raise BuildError(f"{name} states no licence, so it cannot be bundled.")
    for licence in declared:
        if not _acceptable(licence):
            raise BuildError(f"{name} is under {licence}. GPL, AGPL and Elastic code cannot be bundled.")
    return declared[0]


def _declared(metadata: Message) -> list[str]:
    if expression := metadata["License-Expression"]:
        return [expression]
    classifiers = [c for c in metadata.get_all("Classifier", []) if c.startswith("License ::")]
    named = [", ".join(classifier.split(" :: ")[-1] for classifier in classifiers)] if classifiers else []
    lines = metadata.get("License", "").strip().splitlines()
    if not lines or lines == ["UNKNOWN"]:
        return named
    # Some packages put the whole text in the field, with those of what they bundle. Its title comes first.
    return [lines[0], *named] if len(lines) == 1 else [*named, lines[0].strip()]


def _acceptable(licence: str) -> bool:
    """Whether some choice that an SPDX expression offers is free of refused licences."""
    while group := re.search(r"\(([^()]*)\)", licence):
        licence = licence.replace(group[0], "permitted" if _acceptable(group[1]) else "GPL")
    return any(not REFUSED.search(choice) for choice in licence.split(" OR "))
