"""Picks the concepts to report, and gives each its evidence and its place in the hierarchy."""

from __future__ import annotations

import dataclasses

import numpy as np

from docenrich.classify.experience import Experience
from docenrich.classify.index import Index
from docenrich.classify.lexicon import Kind
from docenrich.classify.matcher import CONCEPT
from docenrich.classify.options import ClassifyOptions
from docenrich.classify.result import Ancestor, Concept, Evidence
from docenrich.classify.scan import BY_KIND, Scan
from docenrich.classify.sparse import Floats, Ints

ANCESTOR_SHARE = 0.6
"""What a parent gets of its child's score, as in Semaphore's answers."""
_HINTS = 3


def select(
    index: Index,
    scan: Scan,
    concepts: Ints,
    scores: Floats,
    fields: tuple[str, str],
    options: ClassifyOptions,
    experience: Experience | None,
) -> tuple[Concept, ...]:
    best = np.argsort(-scores, kind="stable")[: options.max_concepts]
    chosen = {}
    for concept, exact in zip(concepts[best].tolist(), scores[best].tolist(), strict=True):
        score = round(exact, 4)
        if score >= options.threshold / 100:
            evidence, mentions = _evidence(index, scan, concept, fields, options.max_evidence, experience)
            chosen[concept] = _concept(index, concept, score, mentions, evidence, options)
    if options.include_ancestors:
        _add_ancestors(index, chosen, options)
    return tuple(sorted(chosen.values(), key=lambda concept: -concept.score)[: options.max_concepts])


def _add_ancestors(index: Index, chosen: dict[int, Concept], options: ClassifyOptions) -> None:
    """An ancestor that the text does not support itself shows the evidence of its descendant."""
    for concept, found in list(chosen.items()):
        for ancestor, distance in index.taxonomy.ancestors(concept).items():
            score = round(found.score * ANCESTOR_SHARE**distance, 4)
            if ancestor not in chosen:
                chosen[ancestor] = _concept(index, ancestor, score, 0, found.evidence, options)
            elif chosen[ancestor].score < score:
                chosen[ancestor] = dataclasses.replace(chosen[ancestor], score=score)


def _concept(
    index: Index,
    concept: int,
    score: float,
    mentions: int,
    evidence: tuple[Evidence, ...],
    options: ClassifyOptions,
) -> Concept:
    taxonomy = index.taxonomy
    tag = (options.language or "").strip().lower().replace("_", "-")
    paths = tuple(tuple(index.name(step, tag) for step in path) for path in taxonomy.paths(concept))
    return Concept(
        uri=taxonomy.uris[concept],
        label=paths[0][-1],
        score=score,
        scheme=paths[0][0],
        id=taxonomy.guids.get(concept),
        mentions=mentions,
        evidence=evidence,
        paths=paths,
        ancestors=tuple(
            Ancestor(taxonomy.uris[up], index.name(up, tag)) for up in taxonomy.ancestors(concept)
        ),
    )


def _evidence(
    index: Index, scan: Scan, concept: int, fields: tuple[str, str], limit: int, experience: Experience | None
) -> tuple[tuple[Evidence, ...], int]:
    """The first places that speak for the concept, and how many mentions there are in all."""
    first, last = scan.mentions[:, CONCEPT].searchsorted((concept, concept + 1))
    places: list[tuple[int, int, str | None]] = [
        (start, end, index.labels[label].text)
        for _, label, _, start, end in scan.mentions[first:last].tolist()
    ]
    mentions = 0
    if places:
        mentions = int(
            scan.sums[scan.concepts.searchsorted(concept), BY_KIND : BY_KIND + Kind.OUTRANKED].sum()
        )
    elif experience:
        places = [
            (start, end, None) for start, end in sorted(experience.hints(scan, concept, _HINTS).tolist())
        ]
    evidence = []
    for start, end, label in places[:limit]:
        in_body = start >= scan.body_start
        start, end = start - in_body * scan.body_start, end - in_body * scan.body_start
        evidence.append(
            Evidence(fields[in_body][start:end], "body" if in_body else "title", start, end, label)
        )
    return tuple(evidence), mentions
