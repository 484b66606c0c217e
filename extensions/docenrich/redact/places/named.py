"""Finds towns, counties and states in the shipped lists, and hospitals by the shape of their names."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np

from docenrich.redact.names import features
from docenrich.redact.names.model import shipped_model
from docenrich.redact.names.tokens import LOWER, Array, KeyIndex, key_of, tokenize
from docenrich.redact.names.windows import Found

_LONGEST_NAME = 5
_PLACE_BEFORE = re.compile(r"(?i)\b(?:in|at|to|from|near|of|city|town|state)[\s:\"]{1,4}\Z")
_STATE_AFTER = re.compile(r", [A-Z]{2}\b")

_NAME_WORD = r"(?:(?:St|Mt|ST|MT)\.|[A-ZÀ-ÞĀ-Ž][\w'’-]{0,30})"
_HOSPITAL_KIND = re.compile(
    r"(?i)\b(?:hospitals?|clinics?|infirmary|hospice|sanatorium|klinikum|h[oô]pital|ospedale"
    r"|(?:medical|health|cancer|surgery|surgical|rehabilitation|care)\s(?:cent(?:er|re)|institute|system))\b"
)
_HOSPITAL_BEFORE = re.compile(
    rf"(?<![\w'’-])(?!(?i:the|an?|at|in|to|our|this|from|of|and) ){_NAME_WORD} (?:(?:of |and |& )?{_NAME_WORD} ){{0,5}}\Z"
)
_HOSPITAL_AFTER = re.compile(rf"(?: (?:of|for|at|de)(?: the)?(?: {_NAME_WORD}){{1,4}})?")


@cache
def _index(entries: frozenset[str]) -> tuple[KeyIndex, int]:
    keys = np.unique(np.array([key_of(entry) for entry in entries], dtype=np.uint32))
    return KeyIndex(keys), len(keys)


def listed(window: str, entries: frozenset[str]) -> Iterator[Found]:
    """The longest entries, whatever their case and accents, less everyday words used as such."""
    tokens, (index, absent) = tokenize(window), _index(entries)
    ends: Array = np.zeros_like(tokens.ends)
    for extra in range(min(_LONGEST_NAME, len(ends))):
        count = len(ends) - extra
        found = index.find(tokens.hashes(tokens.starts[:count], tokens.ends[extra:])) != absent
        ends[:count][found] = tokens.ends[extra:][found]
    model = shipped_model()
    flags = model.flags.take(model.index.find(tokens.keys()))
    single = ends == tokens.ends
    everyday = single & (flags & features.ORDINARY != 0)
    # A line break adds nothing to a hash, so a match must be made to start and end on a word.
    kept = (ends > 0) & (tokens.first < 3) & ~(everyday & (tokens.first == LOWER))
    done = 0
    for start, end, doubtful in zip(
        *(part[kept].tolist() for part in (tokens.starts - 1, ends - 1, everyday)), strict=True
    ):
        end = start + len(window[start:end].rstrip())
        if start >= done and (not doubtful or _is_used_as_place(window, start, end)):
            done = end
            yield start, end, 0.7 if doubtful else 1.0


def _is_used_as_place(window: str, start: int, end: int) -> bool:
    return bool(_PLACE_BEFORE.search(window, max(start - 10, 0), start) or _STATE_AFTER.match(window, end))


def hospitals(window: str) -> Iterator[Found]:
    for kind in _HOSPITAL_KIND.finditer(window):
        before = _HOSPITAL_BEFORE.search(window, max(kind.start() - 100, 0), kind.start())
        after = _HOSPITAL_AFTER.match(window, kind.end())
        end = after.end() if after and kind[0][0].isupper() else kind.end()
        if (before and (kind[0][0].isupper() or " " in before[0].rstrip())) or end > kind.end():
            yield before.start() if before else kind.start(), end, 0.9
