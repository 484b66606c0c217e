"""Finds street addresses and named places, by their key words."""

import re

Found = tuple[int, int, float]
_WORDS = r"(?:[A-Z][a-z]{1,20} ){1,3}"


def _find(pattern: str, text: str) -> list[Found]:
    return [(*match.span(), 0.85) for match in re.finditer(rf"\b(?:{pattern})\b", text)]


def find_street_addresses(text: str) -> list[Found]:
    return _find(rf"\d{{1,6}} {_WORDS}(?:Street|St|Road|Rd|Avenue|Ave)", text)


def find_cities(text: str) -> list[Found]:
    return _find("(?i:" + "|".join(cities()) + ")", text)


def find_counties(text: str) -> list[Found]:
    return _find(f"{_WORDS}County", text)


def find_states(text: str) -> list[Found]:
    return _find("(?i:" + "|".join(states()) + ")", text)


def find_hospitals(text: str) -> list[Found]:
    return _find(f"{_WORDS}(?:Hospital|Medical Center)", text)


def cities() -> frozenset[str]:
    return frozenset({"boston", "chicago"})


def counties() -> frozenset[str]:
    return frozenset({"fayette county"})


def states() -> frozenset[str]:
    return frozenset({"california", "ohio"})
