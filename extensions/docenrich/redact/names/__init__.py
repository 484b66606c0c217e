"""Finds people's names, by their titles and capitals."""

import re

Found = tuple[int, int, float]
_NAME = re.compile(r"\b(?:(?<=Mr\. )|(?<=Dr\. )|[A-Z][a-z]{1,20} )[A-Z][a-z]{1,20}\b")


def find_people(text: str) -> list[Found]:
    return [(*match.span(), 0.6) for match in _NAME.finditer(text)]


def find_first_names(text: str) -> list[Found]:
    return [(s, s + len(text[s:e].split()[0]), c) for s, e, c in find_people(text)]


def find_surnames(text: str) -> list[Found]:
    return [(e - len(text[s:e].split()[-1]), e, c) for s, e, c in find_people(text)]


def find_physicians(text: str) -> list[Found]:
    return [found for found in find_people(text) if text.endswith("Dr. ", 0, found[0])]


def first_names() -> frozenset[str]:
    return frozenset({"george", "john", "mary"})


def surnames() -> frozenset[str]:
    return frozenset({"jones", "smith", "washington"})
