"""Helpers for the tests of the name and place detectors."""

import gzip
import json
import re

from tests.corpora import corpus


def found(detector, text):
    return [text[start:end] for start, end, _ in detector(text)]


def assert_finds_marked(detector, marked):
    """`marked` has «» around all that must be found, and around nothing else."""
    assert found(detector, re.sub("[«»]", "", marked)) == re.findall("«(.*?)»", marked, re.DOTALL)


def recall_and_precision(detector, corpus_name, label):
    """A span is recalled if all its letters and digits are covered; a finding is right if it overlaps one."""
    recalled, right = [], []
    with gzip.open(corpus(f"redact/{corpus_name}.jsonl.gz"), "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            text = record["text"]
            labelled = [range(start, end) for start, end, kind in record["spans"] if kind == label]
            findings = [set(range(start, end)) for start, end, _ in detector(text)]
            covered = set().union(*findings)
            recalled += [all(at in covered for at in span if text[at].isalnum()) for span in labelled]
            right += [any(finding.intersection(span) for span in labelled) for finding in findings]
    return sum(recalled) / len(recalled), sum(right) / len(right)
