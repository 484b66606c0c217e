"""A taxonomy made ready for one language: its matcher, and what ranking needs to know about each concept."""

from __future__ import annotations

from collections import Counter
from functools import cached_property

import numpy as np

from docenrich.classify.languages import language, language_code
from docenrich.classify.lexicon import Lexicon
from docenrich.classify.matcher import Matcher
from docenrich.classify.sparse import Ints, Lists
from docenrich.classify.taxonomy import Label, Taxonomy


class Index:
    def __init__(self, taxonomy: Taxonomy, code: str) -> None:
        self.taxonomy = taxonomy
        self.size = len(taxonomy.uris)
        tags = {tag for tag in taxonomy.label_counts if language_code(tag) in (code, "")}
        self.labels = [label for label in taxonomy.labels if label.language in tags]
        self.lexicon = Lexicon(self.labels, language(code))
        self.matcher = Matcher(self.lexicon)
        self.code = code

        self.influence = np.array(
            [label.rules.influence if label.rules else 0 for label in self.labels], float
        )
        self.roles = np.array([label.role for label in self.labels], np.int64)
        self._describe_wording()
        one, other = self._pairs(self._broader() + taxonomy.related)
        links = np.unique(np.append(one * self.size + other, other * self.size + one))
        self.neighbours = Lists.from_pairs(links // self.size, links % self.size, self.size)
        """Broader, narrower and related concepts."""

    def name(self, concept: int, tag: str = "") -> str:
        """The preferred label: in the regional form `tag`, else in this language, else in any."""
        return min(self._labels_by_concept[concept], key=lambda label: self._remoteness(label, tag)).text

    def _remoteness(self, label: Label, tag: str) -> tuple[bool, int, bool, int]:
        code = language_code(label.language)
        nearness = (self.code, "", "en", code).index(code)
        return bool(label.role), nearness, label.language != (tag or self.code), label.role

    @cached_property
    def _labels_by_concept(self) -> list[list[Label]]:
        grouped: list[list[Label]] = [[] for _ in range(self.size)]
        for label in self.taxonomy.labels:
            grouped[label.concept].append(label)
        return grouped

    def _describe_wording(self) -> None:
        lexicon = self.lexicon
        wordings = lexicon.wordings
        self.lengths = np.array([len(stems) for stems in wordings], np.int64)
        modifiers = Counter(stem for stems in wordings for stem in stems[:-1])
        self.vagueness = np.log1p([modifiers[stems[0]] if len(stems) == 1 else 0 for stems in wordings])
        """A word that begins many longer labels ("water") says little when it stands alone."""

        language = lexicon.language
        functional = {lexicon.stem_ids.get(language.stem(word)) for word in language.function_words}
        # Reversed, so that a concept's first label, the preferred one, is the one that stays.
        main = {
            self.labels[number].concept: wordings[number]
            for number in self.roles.argsort(kind="stable")[::-1].tolist()
        }
        pairs = [
            (concept, stem) for concept, stems in main.items() for stem in stems if stem not in functional
        ]
        self.words = Lists.from_pairs(*self._pairs(pairs), self.size)
        """The stems in each concept's preferred label."""
        self.name_lengths = np.zeros(self.size)
        self.name_lengths[[label.concept for label in self.labels[::-1]]] = np.log(
            [len(label.text) for label in self.labels[::-1]]
        )

    def _broader(self) -> list[tuple[int, int]]:
        return [(child, parent) for child, parents in self.taxonomy.broader.items() for parent in parents]

    @staticmethod
    def _pairs(pairs: list[tuple[int, int]]) -> tuple[Ints, Ints]:
        return np.array([a for a, _ in pairs], np.int64), np.array([b for _, b in pairs], np.int64)
