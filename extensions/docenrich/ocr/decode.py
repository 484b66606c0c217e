"""Turns the recognizer's output into characters."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from docenrich.ocr.networks import Floats, recognizer

CHECK_BOXES = "□☐☑☒■✓✔"
# Most of the alphabet is Chinese, and a smudge or a check box is often nearest to one of those characters.
# Real ones win by far more than this handicap.
_RARE_HANDICAP = 3.0


@dataclass
class Character:
    text: str
    chance: float
    clarity: float
    """The lowest chance of this step and the empty ones beside it."""
    step: float
    """Where it is, counted in the recognizer's steps."""
    space: float
    """How likely it is that a space comes before it."""
    dollar: float
    """How likely it is to be a dollar sign."""


@dataclass(frozen=True)
class _Head:
    alphabet: list[str]
    common: NDArray[np.intp]
    weights: Floats
    biases: Floats
    dollar: int


@cache
def _head() -> _Head:
    network = recognizer()
    common = np.array([_is_common(character) for character in network.alphabet])
    biases = network.biases - np.float32(_RARE_HANDICAP) * ~common
    return _Head(
        network.alphabet, np.flatnonzero(common), network.weights, biases, network.alphabet.index("$")
    )


def _is_common(character: str) -> bool:
    return character < "\u0180" or "\u2010" <= character <= "\u2122" or character in CHECK_BOXES


def decode(features: Floats) -> list[Character]:
    """The characters, spaces aside."""
    head = _head()
    scores = features @ head.weights
    scores += head.biases
    best = scores.argmax(axis=1)
    top = scores[np.arange(len(best)), best]
    # Rare characters other than the winner hold next to none of the sum.
    totals = np.exp(scores[:, head.common] - top[:, None]).sum(axis=1) + ~np.isin(best, head.common)
    chances = 1 / totals
    spaces = np.exp(scores[:, -1] - top) / totals
    dollars = np.exp(scores[:, head.dollar] - top) / totals
    starts = np.flatnonzero(np.diff(best, prepend=-1)).tolist()
    characters: list[Character] = []
    space, clear = 0.0, 1.0
    for start, end in zip(starts, [*starts[1:], len(best)], strict=True):
        text = head.alphabet[best[start]]
        if text.strip():
            chance, dollar = float(chances[start:end].max()), float(dollars[start:end].max())
            characters.append(Character(text, chance, min(chance, clear), (start + end) / 2, space, dollar))
            space, clear = 0.0, 1.0
        elif text:
            space, clear = 1.0, 1.0
        else:
            # A step that was nearly a character is how a lost letter shows.
            clear = min(clear, float((chances + spaces)[start:end].min()))
            if characters and space < 1:
                characters[-1].clarity = min(characters[-1].clarity, clear)
            space = max(space, float(spaces[start:end].max()))
    return characters
