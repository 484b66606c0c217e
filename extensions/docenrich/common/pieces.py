"""Long texts, kept in pieces. Whole, one emoji makes a string four times as large."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import orjson

_LENGTH = 1 << 18


def split(text: str) -> list[str]:
    return [text[start : start + _LENGTH] for start in range(0, len(text), _LENGTH)]


def json_string(pieces: Iterable[str]) -> Iterator[bytes]:
    """orjson reserves many times a string's size, which for a whole text would pass a worker's memory limit."""
    yield b'"'
    for piece in pieces:
        yield orjson.dumps(piece)[1:-1]
    yield b'"'


def json_with_text(name: str, pieces: Iterable[str], others: dict[str, object]) -> bytes:
    """A JSON object whose first member is the text. `others` may not be empty."""
    return b"".join([b"{", orjson.dumps(name), b":", *json_string(pieces), b",", orjson.dumps(others)[1:]])
