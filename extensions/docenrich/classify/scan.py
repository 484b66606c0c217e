"""One pass over a document, piece by piece, leaving sums whose size does not grow with its length."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from docenrich.classify.index import Index
from docenrich.classify.lexicon import Kind
from docenrich.classify.matcher import CONCEPT, KIND, LABEL, START, Matches
from docenrich.classify.sparse import Floats, Ints, largest, ranks_within, totals
from docenrich.classify.tokens import chunks

KIND_WEIGHTS = np.array([1.0, 0.9, 0.7, 0.7, 0.3, 0.25, 0.0, 0.0])
"""What one mention of each Kind counts for."""

LEAD_WORDS = 60
"""A document's first words are often its title, or say what it is about."""
_MAX_TERMS = 50_000

STRENGTH, IN_TITLE, EARLY, CAPITALISED, PHRASES, VAGUENESS, ALTERNATIVE, BY_KIND = range(8)
"""The columns of `Scan.sums`. All but the last, which begins a plain count per Kind, are weighted."""
_COLUMNS = BY_KIND + len(Kind)


class Terms(NamedTuple):
    """A document's distinct stems as sorted checksums, with their counts and first places."""

    checksums: Ints
    counts: Floats
    spans: Ints


@dataclass
class Scan:
    """Offsets count through the title, a gap and the body; the body begins at `body_start`."""

    concepts: Ints
    """The concepts that are mentioned in any way, sorted."""
    sums: Floats
    mentions: Ints
    """Each concept's first mentions that count, sorted by concept and place."""
    stem_counts: Ints
    lead_stems: Ints
    terms: Terms | None
    words: int
    body_start: int


def scan(index: Index, title: str, body: str, keep: int, *, with_terms: bool = False) -> Scan:
    """`keep` is how many mentions per concept are kept as evidence."""
    body_start = len(title) + 1 if title else 0

    whole = None
    for shift, texts in ((0, chunks(title) if title else ()), (body_start, chunks(body))):
        for offset, text in texts:
            part = _scan_piece(index, text, shift + offset, body_start, max(keep, 1), with_terms)
            whole = _merge(whole, part, max(keep, 1)) if whole else part
    assert whole is not None
    return whole


def _scan_piece(index: Index, text: str, offset: int, body_start: int, keep: int, with_terms: bool) -> Scan:
    matches = index.matcher.match(text)
    mentions = matches.mentions
    mentions[:, START:] += offset
    labels, kinds = mentions[:, LABEL], mentions[:, KIND]
    weights = KIND_WEIGHTS[kinds] * index.influence[labels]
    values = np.zeros((len(mentions), _COLUMNS))
    values[:, STRENGTH] = 1
    values[:, IN_TITLE] = offset < body_start
    values[:, EARLY] = np.exp(mentions[:, START] / -300)
    values[:, CAPITALISED] = matches.capitalised
    values[:, PHRASES] = index.lengths[labels] > 1
    values[:, VAGUENESS] = index.vagueness[labels]
    values[:, ALTERNATIVE] = index.roles[labels] > 0
    values *= weights[:, None]
    values[np.arange(len(mentions)), BY_KIND + kinds] = index.influence[labels] > 0
    concepts, sums = _add_up(mentions[:, CONCEPT], values)
    return Scan(
        concepts,
        sums,
        _first_of_each(mentions[weights > 0], keep),
        np.bincount(matches.stems, minlength=len(index.lexicon.stem_ids) + 1),
        matches.stems[: LEAD_WORDS if offset <= body_start else 0].copy(),
        _terms(matches, offset) if with_terms else None,
        len(matches.stems),
        body_start,
    )


def _merge(one: Scan, other: Scan, keep: int) -> Scan:
    concepts, sums = _add_up(np.append(one.concepts, other.concepts), np.vstack((one.sums, other.sums)))
    terms = None
    if one.terms and other.terms:
        terms = _distinct(*(np.concatenate(pair) for pair in zip(one.terms, other.terms, strict=True)))
    return Scan(
        concepts,
        sums,
        _first_of_each(np.vstack((one.mentions, other.mentions)), keep),
        one.stem_counts + other.stem_counts,
        np.append(one.lead_stems, other.lead_stems),
        terms,
        one.words + other.words,
        one.body_start,
    )


def _add_up(concepts: Ints, values: Floats) -> tuple[Ints, Floats]:
    order = concepts.argsort(kind="stable")
    concepts = concepts[order]
    firsts = np.append(True, concepts[1:] != concepts[:-1])[: len(concepts)].nonzero()[0]
    return concepts[firsts], np.add.reduceat(values[order], firsts)


def _first_of_each(mentions: Ints, keep: int) -> Ints:
    order = mentions[:, CONCEPT].argsort(kind="stable")
    return mentions[order[ranks_within(mentions[order, CONCEPT]) < keep]]


def _terms(matches: Matches, offset: int) -> Terms:
    places = matches.terms.nonzero()[0]
    spans = np.column_stack((matches.tokens.starts[places], matches.tokens.ends[places])) + offset
    return _distinct(matches.terms[places], None, spans)


def _distinct(checksums: Ints, counts: Floats | None, spans: Ints) -> Terms:
    distinct, firsts, groups = np.unique(checksums, return_index=True, return_inverse=True)
    terms = Terms(distinct, totals(groups, counts, len(distinct)), spans[firsts])
    if len(distinct) <= _MAX_TERMS:
        return terms
    commonest = np.sort(largest(terms.counts, _MAX_TERMS))
    return Terms(terms.checksums[commonest], terms.counts[commonest], terms.spans[commonest])
