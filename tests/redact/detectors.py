"""Helpers for the tests of the name and place detectors."""

import re

from tests.redact.scoring import records, score


def found(detector, text):
    return [text[start:end] for start, end, _ in detector(text)]


def assert_finds_marked(detector, marked):
    """`marked` has «» around all that must be found, and around nothing else."""
    assert found(detector, re.sub("[«»]", "", marked)) == re.findall("«(.*?)»", marked, re.DOTALL)


def recall_and_precision(detector, corpus_name, label):
    labelled = records(corpus_name)
    predictions = [[(start, end, label) for start, end, _ in detector(record["text"])] for record in labelled]
    return score(labelled, predictions, {label: label})
