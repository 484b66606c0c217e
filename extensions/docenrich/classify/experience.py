"""What a model remembers of its tagged documents, and the features that this gives to a new one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from docenrich.classify import ranking
from docenrich.classify import scan as columns
from docenrich.classify.index import Index
from docenrich.classify.scan import Scan, Terms
from docenrich.classify.sparse import Floats, Ints, Lists, largest, ranks_within, totals

HISTORY_COLUMNS = 5
TAGGED, SEEN, HITS, EXPECTED, PRESENCE = range(HISTORY_COLUMNS)
"""The columns of `Experience.history`: in how many documents a concept was a tag, was mentioned, and was both;
how often the untrained ranking expected that; and how large it loomed in them, added up."""

FEATURE_COUNT = 35
_TERMS_PER_DOCUMENT = 300
_DOCUMENTS_PER_TERM = 200
_NEIGHBOURS = 40
_MENTIONED_CANDIDATES = 120
_IMPLIED_CANDIDATES = 40


class Example(NamedTuple):
    scan: Scan
    tags: Ints
    history: Floats
    """What the document adds to the history of each concept in `scan.concepts`."""


class Candidates(NamedTuple):
    concepts: Ints
    features: Floats
    """The first column is the untrained score, which a model starts from."""


def example(index: Index, scan: Scan, tags: Ints) -> Example:
    strength = scan.sums[:, columns.STRENGTH]
    merits = ranking.merit(ranking.features(index, scan, scan.concepts, scan.sums))
    history = np.zeros((len(strength), HISTORY_COLUMNS), np.float32)
    history[:, SEEN] = 1
    history[:, HITS] = np.isin(scan.concepts, tags)
    history[:, EXPECTED] = np.minimum(np.exp(_log_shares(merits)) * history[:, HITS].sum(), 1)
    history[:, PRESENCE] = np.sqrt(strength / strength.max(initial=1))
    return Example(scan, tags, history)


@dataclass
class Experience:
    checksums: Ints
    """The known terms, sorted. No word is stored."""
    rarity: Floats
    postings: Lists
    """The documents that have each term."""
    weights: Floats
    """The term's weight in each of those."""
    tags: Lists
    """The concepts of each document."""
    history: Floats

    @classmethod
    def of(cls, examples: Sequence[Example], concept_count: int) -> Experience:
        history = np.zeros((concept_count, HISTORY_COLUMNS), np.float32)
        for one in examples:
            history[one.scan.concepts] += one.history
            history[one.tags, TAGGED] += 1
        terms = [one.scan.terms for one in examples if one.scan.terms]
        checksums, counts = np.unique(np.concatenate([t.checksums for t in terms]), return_counts=True)
        rarity = np.log((len(examples) + 1) / counts)

        vectors = [_vector(t, checksums, rarity)[1:] for t in terms]
        known, weights = map(np.concatenate, zip(*vectors, strict=True))
        documents = np.arange(len(examples)).repeat([len(vector[0]) for vector in vectors])
        # Only a term's heaviest documents are kept, so classifying does not slow down as the corpus grows.
        order = np.lexsort((-weights, known))
        order = order[ranks_within(known[order]) < _DOCUMENTS_PER_TERM]
        postings = Lists.from_pairs(known[order], documents[order], len(checksums))
        owners = np.arange(len(examples)).repeat([len(one.tags) for one in examples])
        tags = Lists.from_pairs(owners, np.concatenate([one.tags for one in examples]), len(examples))
        return cls(checksums, rarity, postings, weights[order], tags, history)

    def candidates(self, index: Index, scan: Scan) -> Candidates:
        """The concepts that the document mentions or that similar documents have, with their features."""
        voted, votes = self._votes(scan)
        concepts = np.union1d(scan.concepts, voted[largest(votes[:, 0], _IMPLIED_CANDIDATES)])
        sums = _spread(scan.concepts, scan.sums, concepts)
        votes = _spread(voted, votes, concepts)
        table = ranking.features(index, scan, concepts, sums)
        merits = ranking.merit(table)
        strength = sums[:, columns.STRENGTH]
        history = self.history[concepts]
        tagged, seen, hits, expected, presence = history.T
        documents = len(self.tags)
        owners, neighbours = index.neighbours.gather(concepts)
        nearby = self.history[neighbours]

        features = np.column_stack((
            np.clip(ranking.odds(scan, sums, table) + 3, 0, 5),
            table,
            _log_shares(merits),
            np.log1p(sums[:, columns.BY_KIND :]),
            np.log1p(sums[:, columns.EARLY]),
            sums[:, (columns.PHRASES, columns.ALTERNATIVE, columns.CAPITALISED)] / (strength[:, None] + 0.1),
            np.full(len(concepts), np.log1p(scan.words)),
            np.sqrt(votes),
            np.sqrt(votes[:, 0] / (tagged + 1)),
            np.log1p(tagged),
            np.log1p(seen),
            np.log(presence / documents + 0.02),
            np.log((hits + 0.5) / (expected + 0.5)),
            np.log((hits + 0.2) / (seen + 2)) * (strength > 0),
            np.log((tagged - hits + 0.5) / (tagged + 1)),
            np.log((totals(owners, nearby[:, HITS], len(concepts)) + 1) / (totals(owners, nearby[:, EXPECTED], len(concepts)) + 1)),
            index.name_lengths[concepts],
        ))  # fmt: skip
        kept = np.sort(
            largest(merits + 20 * np.sqrt(votes[:, 0]), _MENTIONED_CANDIDATES + _IMPLIED_CANDIDATES)
        )
        return Candidates(concepts[kept], features[kept].astype(np.float32))

    def hints(self, scan: Scan, concept: int, count: int) -> Ints:
        """The spans of the words that make the document most like those that were tagged with the concept."""
        assert scan.terms
        places, owners, documents, products = self._overlap(scan.terms)
        tagged = np.zeros(len(self.tags), bool)
        tagged[self.tags.bounds.searchsorted((self.tags.members == concept).nonzero()[0], "right") - 1] = True
        shares = totals(owners, products * tagged[documents], len(places))
        best = largest(shares, count)
        return scan.terms.spans[places[best[shares[best] > 0]]]

    def _overlap(self, terms: Terms) -> tuple[Ints, Ints, Ints, Floats]:
        places, known, weights = _vector(terms, self.checksums, self.rarity)
        owners, entries = self.postings.locate(known)
        return places, owners, self.postings.members[entries], weights[owners] * self.weights[entries]

    def _votes(self, scan: Scan) -> tuple[Ints, Floats]:
        """The tags of the most similar documents, each with three ways of counting those documents."""
        assert scan.terms
        _, _, documents, products = self._overlap(scan.terms)
        similarity = totals(documents, products, len(self.tags))
        nearest = largest(similarity, _NEIGHBOURS)
        nearest = nearest[similarity[nearest] > 0]
        closeness = similarity[nearest]
        owners, tags = self.tags.gather(nearest)
        concepts, groups = np.unique(tags, return_inverse=True)
        ways = (closeness**2 / (closeness**2).sum(), closeness**4 / (closeness**4).sum(), closeness**2)
        return concepts, np.column_stack([totals(groups, way[owners], len(concepts)) for way in ways])


def _vector(terms: Terms, checksums: Ints, rarity: Floats) -> tuple[Ints, Ints, Floats]:
    """A document's heaviest known terms: their places in `terms` and in `checksums`, and their weights."""
    found = checksums.searchsorted(terms.checksums)
    places = (checksums.take(found, mode="clip") == terms.checksums).nonzero()[0]
    weights = np.sqrt(terms.counts[places]) * rarity[found[places]]
    heaviest = largest(weights, _TERMS_PER_DOCUMENT)
    places, weights = places[heaviest], weights[heaviest]
    return places, found[places], weights / (np.sqrt(weights @ weights) or 1)


def _spread(concepts: Ints, rows: Floats, wanted: Ints) -> Floats:
    """The rows for the sorted `wanted` concepts; zeros for those that have none."""
    table = np.zeros((len(wanted), rows.shape[1]))
    places = wanted.searchsorted(concepts)
    present = wanted.take(places, mode="clip") == concepts if len(wanted) else places < 0
    table[places[present]] = rows[present]
    return table


def _log_shares(merits: Floats) -> Floats:
    shares: Floats = merits - np.log(np.exp(merits).sum() + 1e-9)
    return shares
