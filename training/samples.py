"""Training text: the labelled corpora, variations on their sentences, and filled-in templates."""

import gzip
import json
import random
import re
import string
from collections.abc import Iterator
from pathlib import Path

from training.slots import Piece, Slots

Sample = list[Piece]
Labelled = list[tuple[str, str]]
"""Stretches of text, each with its corpus label or an empty string."""

GENERATED = 110_000
_SLOT_FOR_LABEL = {"LOC": "town", "location": "town", "ORG": "org", "corporation": "org"}
_FOR_PRONOUN = {
    **dict.fromkeys(["he", "she", "him", "me", "someone", "anyone"], "{name}"),
    **dict.fromkeys(["his", "my"], "{name}'s"),
    **dict.fromkeys(["we", "us"], "{familiar} [and|and|or] {familiar}"),
    **dict.fromkeys(["i", "you"], "{familiar}"),
    **dict.fromkeys(["they", "them"], "[{org}|{shop}|{thing}]"),
    "it": "[{thing}|{thing} {Word}|the {heading}|{town}|{acronym}]",
    "here": "in {town}",
}
_PRONOUN = re.compile(rf"(?i)\b({'|'.join(_FOR_PRONOUN)})\b(?!['’]| am\b)")
_PERSON_LABELS = ("PER", "person")
_SPLIT_OFF = re.compile(r" (?=n't|'(?:s|m|re|ve|ll|d)\b|[.,!?:;)](?: |$))")


def read_corpus(path: Path) -> list[Labelled]:
    documents = []
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            text, done, pieces = record["text"], 0, []
            for start, end, label in sorted(record["spans"]):
                if label != "O" and start >= done:
                    pieces += [(text[done:start], ""), (text[start:end], label)]
                    done = end
            documents.append([*pieces, (text[done:], "")])
    return documents


def sentences(documents: list[Labelled]) -> Iterator[Labelled]:
    for document in documents:
        sentence: Labelled = []
        for text, label in document:
            first, *others = _SPLIT_OFF.sub("", text).split("\n")
            sentence.append((first, label))
            for line in others:
                yield sentence
                sentence = [(line, label)]
        yield sentence


def plain_sentences(documents: list[Labelled]) -> list[str]:
    """Short sentences with no capital but their first, which can be taken to name nobody."""
    texts = (sentence[0][0] for sentence in sentences(documents) if len(sentence) == 1)
    return [text for text in texts if 20 < len(text) < 70 and text[0].isupper() and text[1:].islower()]


def _as_sample(pieces: Labelled) -> Sample:
    return [(text, label in _PERSON_LABELS) for text, label in pieces]


def _as_paragraphs(document: Labelled, rng: random.Random) -> Sample:
    """The corpus has a sentence a line and splits off clitics; most real text does neither."""
    return [
        (re.sub(r"(?<=[.!?])\n", lambda _: rng.choice("   \n"), _SPLIT_OFF.sub("", text)), is_name)
        for text, is_name in _as_sample(document)
    ]


def _with_other_names(sentence: Labelled, slots: Slots, rng: random.Random) -> Sample:
    sample: Sample = []
    for text, label in sentence:
        if label in _PERSON_LABELS:
            sample += slots.fill("full" if " " in text else rng.choice(["given", "family", "name"]))
        elif label in _SLOT_FOR_LABEL and rng.random() < 0.7:
            sample += slots.fill(_SLOT_FOR_LABEL[label])
        else:
            sample.append((text, False))
    return sample


def _without_pronouns(sentence: Labelled, slots: Slots, rng: random.Random) -> Sample:
    """Puts people and things where pronouns stood, which shows them in far more contexts than the labels do."""
    sample: Sample = []
    for text, label in sentence:
        for index, part in enumerate([text] if label else _PRONOUN.split(text)):
            if index % 2 and rng.random() < 0.6:
                sample += _filled(_FOR_PRONOUN[part.lower()], slots, rng)
            else:
                sample.append((part, label in _PERSON_LABELS))
    return sample


def _restyled(sample: Sample, rng: random.Random) -> Sample:
    """Now and then in one case throughout, in Title Case, or with lines broken anywhere."""
    draw = rng.random()
    if draw < 0.07:
        return [(text.lower(), is_name) for text, is_name in sample]
    if draw < 0.11:
        return [(text.upper(), is_name) for text, is_name in sample]
    if draw < 0.13:
        return [(text.upper() if is_name else text, is_name) for text, is_name in sample]
    if draw < 0.15:
        return [(text if is_name else string.capwords(text, " "), is_name) for text, is_name in sample]
    if draw < 0.19:
        return [(re.sub(" ", lambda _: rng.choice("       \n"), text), is_name) for text, is_name in sample]
    if draw < 0.22:
        mark = rng.choice(["\n> ", "\n>> ", "\n * ", "\n| ", "\n# ", "\n? "])
        return [(text.replace("\n", mark), is_name) for text, is_name in sample]
    return sample


def _templates() -> list[str]:
    templates = []
    for line in Path(__file__).with_name("templates.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            times, text = re.split(r"\* ", line, maxsplit=1) if re.match(r"\d+\* ", line) else ("1", line)
            templates += [text.replace(r"\n", "\n").replace(r"\t", "\t")] * int(times)
    return templates


def _filled(template: str, slots: Slots, rng: random.Random) -> Sample:
    chosen = re.sub(r"\[([^][]*)\]", lambda choice: rng.choice(choice[1].split("|")), template)
    sample: Sample = []
    for index, part in enumerate(re.split(r"\{(\w+)\}", chosen)):
        sample += slots.fill(part) if index % 2 else [(part, False)]
    return sample


def samples(web: list[Labelled], posts: list[Labelled], slots: Slots, rng: random.Random) -> list[Sample]:
    made = [_as_sample(document) for document in web] * 3
    made += [_as_paragraphs(document, rng) for document in web]
    made += [_as_sample(post) for post in sentences(posts)]
    for sentence in sentences(web + posts):
        labels = {label for _, label in sentence}
        copies = 5 if "PER" in labels else 2 if "person" in labels else 1 if labels & {"LOC", "ORG"} else 0
        made += [_restyled(_with_other_names(sentence, slots, rng), rng) for _ in range(copies)]
    for sentence in sentences(web):
        if any(_PRONOUN.search(text) for text, _ in sentence):
            made += [_restyled(_without_pronouns(sentence, slots, rng), rng) for _ in range(2)]
    templates = _templates()
    made += [_restyled(_filled(rng.choice(templates), slots, rng), rng) for _ in range(GENERATED)]
    rng.shuffle(made)
    return made
