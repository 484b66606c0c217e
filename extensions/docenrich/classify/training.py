"""Learns a model from tagged documents."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from docenrich.classify import codes, network
from docenrich.classify.corpus import Tagged
from docenrich.classify.experience import Candidates, Example, Experience, example
from docenrich.classify.index import Index
from docenrich.classify.model import Model
from docenrich.classify.scan import scan
from docenrich.classify.sparse import Floats

MIN_DOCUMENTS = 20
_FOLDS = 8
_RANKED_DOCUMENTS = 10_000
"""The ranker has learnt what it can from this many. The rest still add to the model's experience."""


@dataclass(frozen=True)
class Trained:
    model: Model
    documents: int
    skipped: int
    """Documents without text, or without a concept of the taxonomy."""
    unknown_uris: frozenset[str]


def train(index: Index, documents: Iterable[Tagged]) -> Trained:
    taxonomy = index.taxonomy
    examples, skipped = [], 0
    unknown: set[str] = set()
    for document in documents:
        tags = sorted(taxonomy.numbers[uri] for uri in document.uris if uri in taxonomy.numbers)
        unknown.update(uri for uri in document.uris if uri not in taxonomy.numbers)
        found = scan(index, document.title, document.text, 1, with_terms=True)
        if tags and found.terms and len(found.terms.checksums):
            examples.append(example(index, found, np.array(tags)))
        else:
            skipped += 1
    if len(examples) < MIN_DOCUMENTS:
        hint = (
            f" {len(unknown)} labels are no URIs of the taxonomy, such as '{min(unknown)[:100]}'."
            if unknown
            else ""
        )
        raise codes.BAD_CORPUS(
            f"Too little data: training needs at least {MIN_DOCUMENTS} documents that have text and a concept of "
            f"the taxonomy, and found {len(examples)}.{hint}"
        )

    cases = list(_unseen_candidates(index, examples))
    features = np.vstack([candidates.features for candidates, _ in cases])
    correct = np.concatenate([np.isin(candidates.concepts, one.tags) for candidates, one in cases])
    if not correct.any():
        raise codes.BAD_CORPUS(
            "Too little data: no document names one of its concepts or shares one with a similar document. "
            "Check the language, or add documents."
        )
    ranker = network.fit(features, correct)
    cut = _best_cut(ranker.odds(features), correct, sum(len(one.tags) for _, one in cases))
    ranker = ranker._replace(bias=ranker.bias - cut)
    model = Model(index.code, taxonomy.sha256, taxonomy.uris, Experience.of(examples, index.size), ranker)
    return Trained(model, len(examples), skipped, frozenset(unknown))


def _unseen_candidates(index: Index, examples: list[Example]) -> Iterable[tuple[Candidates, Example]]:
    """Each document's candidates by the experience of the others, which is how a new document will meet them."""
    every = 1 + len(examples) // _RANKED_DOCUMENTS
    for fold in range(_FOLDS):
        others = Experience.of([one for n, one in enumerate(examples) if n % _FOLDS != fold], index.size)
        for one in examples[fold::_FOLDS][::every]:
            yield others.candidates(index, one.scan), one


def _best_cut(odds: Floats, correct: Floats, tag_count: int) -> float:
    """The odds above which reporting concepts gives the best F1. They become a score of one half."""
    order = odds.argsort()[::-1]
    last = int((correct[order].cumsum() / (np.arange(1, len(odds) + 1) + tag_count)).argmax())
    # Midway to the next, and never above even odds, as in a corpus that is easy to learn by heart.
    return min(float(odds[order[last : last + 2]].mean()), 0.0)
