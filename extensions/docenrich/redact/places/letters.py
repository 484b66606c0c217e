"""Spells a text with one letter for each token, so that a small grammar can read addresses off it.

Besides the letters in keywords.py:

    N  a number that stands free         v  a number in an amount, a date or a time
    a  letters stuck to a number         I  a single letter
    Q  a state's code                    X  a word such as Hauptstraße
    G  a town or country                 g  the same in small letters
    R  a rare or foreign word            r  the same in small letters
    O  any other word with a capital     o  the same in small letters
    z  S or E in small letters           x  anything else
"""

import numpy as np

from docenrich.redact.names import features
from docenrich.redact.names.model import shipped_model
from docenrich.redact.names.tokens import DIGIT, LOWER, UPPER, Array, KeyIndex, Tokens, key_of
from docenrich.redact.places.keywords import KEYWORDS, STATE_CODES, STREET_ENDINGS

_LONGEST_NUMBER = 6


def _table(letters: str) -> Array:
    table = np.zeros(256, dtype=bool)
    table[list(letters.encode())] = True
    return table


def _plain_letter(kind: int, flags: int) -> str:
    if kind not in (LOWER, UPPER):
        return "N" if kind == DIGIT else "x"
    is_place = flags & features.PLACE and not flags & features.ORDINARY
    letter = "G" if is_place else "O" if flags & features.KNOWN else "R"
    return letter if kind == UPPER else letter.lower()


_LETTER_OF_KEY = {
    key_of(word): letter for letter, words in KEYWORDS.items() for word in words.split() or [words]
}
_INDEX = KeyIndex(np.array(sorted(_LETTER_OF_KEY), dtype=np.uint32))
_KEYWORD_LETTERS = np.array(
    [*(ord(_LETTER_OF_KEY[key]) for key in sorted(_LETTER_OF_KEY)), 0], dtype=np.uint8
)
_PLAIN_LETTERS = np.array(
    [ord(_plain_letter(kind, flags)) for kind in range(6) for flags in range(64)], np.uint8
)
_IN_SMALL_LETTERS = np.frombuffer(bytes.maketrans(b"Ssk", b"zoo"), dtype=np.uint8)
_STATE_CODES = frozenset(STATE_CODES)
_JOINS_DIGITS, _IS_RARE = _table(".,:/"), _table("RrGg")
_N = ord("N")


def spell(tokens: Tokens) -> bytearray:
    model, keys, text = shipped_model(), tokens.keys(), tokens.text
    lengths = tokens.ends - tokens.starts
    letters = _KEYWORD_LETTERS.take(_INDEX.find(keys))
    letters = np.where(tokens.first == LOWER, _IN_SMALL_LETTERS.take(letters), letters)
    plain = _PLAIN_LETTERS.take(tokens.first * np.intp(64) + model.flags.take(model.index.find(keys)))
    plain[(lengths == 1) & (tokens.first == UPPER)] = ord("I")
    letters = np.where(letters, letters, plain)
    letters[(lengths == 1) & (tokens.first == UPPER) & (letters != ord("T"))] = ord("I")

    number, word = tokens.first == DIGIT, tokens.first < DIGIT
    stuck = tokens.gaps[1:] == 0  # each token to the next
    short = word & (lengths <= 2)
    letters[1:][stuck & number[:-1] & short[1:]] = ord("a")
    letters[:-1][stuck & number[1:] & short[:-1]] = ord("a")
    inside = stuck[:-1] & stuck[1:] & number[:-2] & number[2:] & _JOINS_DIGITS.take(letters[1:-1])
    inside &= letters[1:-1] != ord("/")
    letters[:-2][inside] = letters[2:][inside] = ord("v")
    letters[number & (lengths > _LONGEST_NUMBER)] = ord("v")
    # A comma with no space after it parts the fields of a CSV row, which one span must not join.
    letters[:-1][stuck & (letters[:-1] == ord(",")) & (letters[1:] != ord("|"))] = ord("x")

    spelt = bytearray(letters)
    for position in (short & (tokens.last == UPPER) & (lengths == 2)).nonzero()[0].tolist():
        if (
            spelt[position] not in b"as"
            and text[tokens.starts[position] : tokens.ends[position]] in _STATE_CODES
        ):
            spelt[position] = ord("Q")
    before_number = number[1:-1] | (number[2:] & (letters[1:-1] == ord(".")))
    for position in (before_number & _IS_RARE.take(letters[:-2])).nonzero()[0].tolist():
        if text[tokens.starts[position] : tokens.ends[position]].lower().endswith(STREET_ENDINGS):
            spelt[position] = ord("X")
    return spelt
