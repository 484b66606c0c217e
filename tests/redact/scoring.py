"""Recall and precision against the labelled corpora, for the tests and the benchmark."""

import gzip
import json

from tests.corpora import corpus

STRUCTURED = {
    "CREDIT_CARD": "credit-card",
    "PHONE_NUMBER": "phone-number",
    "EMAIL_ADDRESS": "email-address",
    "DOMAIN_NAME": "url",
    "IBAN_CODE": "iban-code",
    "IP_ADDRESS": "ip-address",
    "US_SSN": "ssn",
}
PEOPLE = {"PERSON": "person", "PER": "person"}
STREETS = {"STREET_ADDRESS": "street-address"}


def records(name):
    with gzip.open(corpus(f"redact/{name}.jsonl.gz"), "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def conformance_cases():
    return [json.loads(line) for line in corpus("redact/conformance-subset.jsonl").read_text().splitlines()]


def score(labelled, predictions, types):
    """A span is recalled if its own type covers all its letters and digits; a prediction is right if it overlaps."""
    recalled = spans = right = predicted = 0
    for record, found in zip(labelled, predictions, strict=True):
        truth = [(start, end, types[kind]) for start, end, kind in record["spans"] if kind in types]
        found = [span for span in found if span[2] in types.values()]
        for start, end, kind in truth:
            covered = {i for first, last, other in found if other == kind for i in range(first, last)}
            recalled += all(i in covered for i in range(start, end) if record["text"][i].isalnum())
        right += sum(
            any(a < end and start < b and k == kind for a, b, k in truth) for start, end, kind in found
        )
        spans += len(truth)
        predicted += len(found)
    return recalled / spans, right / max(1, predicted)
