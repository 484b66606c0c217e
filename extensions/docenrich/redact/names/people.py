"""Joins the words that the model scores into whole names."""

import re
from dataclasses import dataclass

import numpy as np

from docenrich.redact.names import features
from docenrich.redact.names.model import shipped_model
from docenrich.redact.names.tokens import UPPER, Array, tokenize
from docenrich.redact.names.windows import Found

THRESHOLD = 0.4
"""A name needs one word this likely."""
BESIDE = 0.15
"""A word next to that one joins the name from this chance on: half a name left readable is a leak."""
_SURE, _REPEATED = 0.85, 0.05
_JOINT = re.compile(r"[ \xa0]{0,2}|[-‐‑'’_.]")


@dataclass(frozen=True)
class Words:
    """The words of a window that may belong to names, in order."""

    starts: list[int]
    ends: list[int]
    chances: list[float]


def likely_words(window: str) -> Words:
    model, tokens = shipped_model(), tokenize(window)
    keys = tokens.keys()
    rows = model.index.find(keys)
    positions = features.candidates(tokens, model.flags.take(rows))
    if not len(positions):
        return Words([], [], [])
    chances = model.score(tokens, rows, positions)
    likely = chances >= _REPEATED
    positions, chances = positions[likely], chances[likely]
    starts, ends = tokens.starts[positions] - 1, tokens.ends[positions] - 1
    if len(positions) > 1:
        _spread(chances, keys[positions], (tokens.first[positions] == UPPER) & (ends - starts > 2))
    kept = chances >= BESIDE
    return Words(starts[kept].tolist(), ends[kept].tolist(), chances[kept].tolist())


def _spread(chances: Array, keys: Array, capitalised: Array) -> None:
    """A word that is surely a name in one place is taken as one where the context says less."""
    sure = np.sort(keys[capitalised & (chances >= _SURE)])
    if len(sure):
        repeated = capitalised & (sure.take(sure.searchsorted(keys), mode="clip") == keys)
        np.maximum(chances, 0.5, out=chances, where=repeated)


def people(window: str) -> list[Found]:
    words = likely_words(window)
    runs: list[Found] = []
    previous = ""
    for start, end, chance in zip(words.starts, words.ends, words.chances, strict=True):
        gap = window[runs[-1][1] : start] if runs else "\n"
        if _JOINT.fullmatch(gap) or (gap == ". " and (len(previous) == 1 or previous == "St")):
            runs[-1] = (runs[-1][0], end, max(chance, runs[-1][2]))
        else:
            runs.append((start, end, chance))
        previous = window[start:end]
    return [(*_whole_words(window, start, end), chance) for start, end, chance in runs if chance >= THRESHOLD]


def _whole_words(window: str, start: int, end: int) -> tuple[int, int]:
    """Takes in the Mc of McDonald or the La of LaToya, which the tokenizer cut off."""
    if window[max(start - 1, 0) : start].islower():
        for length in (2, 3):
            if start >= length and window[start - length].isupper():
                return start - length, end
    return start, end
