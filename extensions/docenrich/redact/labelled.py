"""Carries findings from markup to the text extracted from it, which has lost labels such as `<dob>`."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator

from docenrich.redact.policy.filters import Finding

_LONGEST = 100
_REST_OF_VALUE = re.compile(rf'[^<>"\n]{{0,{_LONGEST}}}')
_CELL = re.compile(r"\S[^\n\t]*")


def carried_over(markup: str, findings: Iterable[Finding], text: str) -> Iterator[Finding]:
    """A finding for each line or cell of `text` that repeats a value in which `markup` had one."""
    known: dict[str, dict[str, Finding]] = {}
    for finding in findings:
        start, end = finding[:2]
        before = _rest(markup[max(0, start - _LONGEST) : start][::-1])[::-1]
        value = before + markup[start:end] + _rest(markup[end : end + _LONGEST])
        known.setdefault(_plain(value), {})[_plain(markup[start:end])] = finding
    for cell in _CELL.finditer(text) if known else ():
        for part, finding in known.get(cell[0].rstrip(), {}).items():
            if part and (start := text.find(part, *cell.span())) >= 0:
                yield start, start + len(part), *finding[2:]


def _rest(text: str) -> str:
    match = _REST_OF_VALUE.match(text)
    return match[0] if match else ""


def _plain(value: str) -> str:
    return html.unescape(value).strip()
