"""The corpus of Tika's test documents, and how a text is scored against it."""

import json

from tests.corpora import corpus


def documents():
    """Each file's name, content and expectations."""
    folder = corpus("extract")
    expectations = json.loads((folder / "expectations.json").read_text())
    return [(name, (folder / name).read_bytes(), expected) for name, expected in expectations.items()]


def missing(text, expected):
    spaced = " ".join(text.split())
    return [words for words in expected["contains"] if " ".join(words.split()) not in spaced]
