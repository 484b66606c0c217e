"""Request parameters and paths, as users type them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from urllib.parse import parse_qsl, quote

from docenrich.common import codes

Parameters = list[tuple[str, str]]

_NUMBERED = re.compile(r"([\w.]+)\.(\d+)", re.ASCII)


def in_order(names: Iterable[str]) -> list[tuple[str, str]]:
    """Each property name with the parameter it sets: `f`, `f.1`, `f.2` and `f.10` all set `f`, in that order."""
    ranked = []
    for name in names:
        numbered = _NUMBERED.fullmatch(name.strip())
        ranked.append((numbered[1], int(numbered[2]), name) if numbered else (name.strip(), -1, name))
    return [(name, parameter) for parameter, _, name in sorted(ranked)]


def first(parameters: Parameters, name: str) -> str | None:
    """The value that Solr uses for a parameter that takes only one."""
    return next((value for key, value in parameters if key == name), None)


def is_on(parameters: Parameters, name: str) -> bool:
    return (first(parameters, name) or "").lower() in ("true", "on", "yes")


def overriding(parameters: Parameters, **fixed: object) -> Parameters:
    """The parameters with these replaced, or removed where the new value is None."""
    kept = [(name, value) for name, value in parameters if name not in fixed]
    return kept + [(name, str(value)) for name, value in fixed.items() if value is not None]


def split_path(typed: str | None, label: str) -> tuple[str, Parameters]:
    """A path below a collection, escaped, and any parameters typed after it."""
    path, _, query = (typed or "").partition("?")
    segments = [segment for segment in path.strip().split("/") if segment]
    if not segments or not all(map(_stays_in_place, segments)):
        raise codes.INVALID_SETTING(
            f"{label} must be a path below the collection, such as /update or /select."
        )
    return "".join(f"/{quote(segment, safe='')}" for segment in segments), parse_qsl(query)


def collection_segment(name: str | None) -> str:
    if not name:
        raise codes.INVALID_SETTING("Collection is empty. Set it, or the attribute that it reads.")
    if not _stays_in_place(name):
        raise codes.INVALID_SETTING("Collection must be the name of a collection or alias, not a path.")
    return quote(name, safe=",")


def _stays_in_place(segment: str) -> bool:
    # Servers decode a path before they split it, so escaping does not tame these.
    return bool(segment.strip(".")) and not re.search(r"[/\\;]", segment)


def comma_list(typed: str | None) -> list[str]:
    return [item.strip() for item in re.split(r"[,\n]", typed or "") if item.strip()]
