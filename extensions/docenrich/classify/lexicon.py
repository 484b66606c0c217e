"""A taxonomy's labels in one language, and the question of which of them some words stand for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from docenrich.classify.languages import Language, plain
from docenrich.classify.taxonomy import Label, Rules
from docenrich.classify.tokens import tokenize

MAX_LABEL_WORDS = 24
MAX_WORD_LENGTH = 64
_SHORTEST_PART = 4


class Kind(IntEnum):
    """How well the words fit a label."""

    NAMED = 0
    """The same words, perhaps inflected."""
    REORDERED = 1
    """ "Management of forests" for Forest management."""
    DERIVED = 2
    """The same stem: "irrigated" for Irrigation."""
    HEAD = 3
    """The end of a compound: "Mietvertrag" for Vertrag."""
    MODIFIER = 4
    """The start of a compound: "Mietvertrag" for Miete."""
    FAINT = 5
    """The same stem, but often another meaning: "market" for Marketing."""
    OUTRANKED = 6
    """Another label fits the same words better. This and the next kind count only for a trained model."""
    NESTED = 7
    """Inside a longer label."""


class Pattern(NamedTuple):
    """One way to write a label."""

    label: int
    words: Sequence[str]
    breaks: bytes
    """1 before each word that the label itself sets off, as in "St. Louis"; empty if there is none."""
    reordered: bool = False
    shortened: bool = False


class Sense(NamedTuple):
    label: int
    kind: Kind


class Lexicon:
    def __init__(self, labels: Sequence[Label], language: Language) -> None:
        self.labels = labels
        self.language = language
        self.stem_ids: dict[str, int] = {}
        """Numbered from 1, which leaves 0 for words that no label has."""
        self.patterns: dict[tuple[int, ...], list[Pattern]] = defaultdict(list)
        self.wordings: list[tuple[int, ...]] = [()] * len(labels)
        """The stems of each label as it is usually written."""
        self._label_words: dict[int, list[str]] = defaultdict(list)
        self._known: dict[str, int] = {}
        # Where the taxonomy is all in capitals, capitals are no sign of an acronym.
        long_labels = [label.text for label in labels[:2000] if len(label.text) > 5]
        self._longest_acronym = 3 if 2 * sum(map(str.isupper, long_labels)) > len(long_labels) else 5
        # Where most labels are in lower case, the others are names: turkey is not Turkey.
        self._capitals_mark_names = 2 * sum(label.text.islower() for label in labels) > len(labels) > 50
        for pattern in self._patterns():
            stems = tuple(map(self._stem_id, pattern.words))
            self.patterns[stems].append(pattern)
            self.wordings[pattern.label] = self.wordings[pattern.label] or stems
        self.patterns = dict(self.patterns)
        self._known.clear()

    def senses(self, stem_ids: tuple[int, ...], words: Sequence[str], breaks: bytes = b"") -> list[Sense]:
        """The labels that the words stand for, one per concept."""
        fits = []
        for pattern in self.patterns.get(stem_ids, ()):
            crosses = any(breaks) and not (pattern.breaks and all(map(int.__le__, breaks, pattern.breaks)))
            if not crosses and (fit := self._fit(pattern, words)):
                fits.append((*fit, pattern.label))
        fits.sort()
        senses: dict[int, Sense] = {}
        for kind, closeness, label in fits:
            best = (kind, closeness) == fits[0][:2]
            senses.setdefault(self.labels[label].concept, Sense(label, kind if best else Kind.OUTRANKED))
        return list(senses.values())

    def identify(self, folded: str, stems: list[str]) -> int:
        """The number of the stem, of those that a word may have, that fits a label best; or 0."""
        known = [self.stem_ids[stem] for stem in stems if stem in self.stem_ids]
        if len(known) > 1:
            for stem_id in known:
                if any(self.language.same_word(folded, word) for word in self._label_words[stem_id]):
                    return stem_id
        return known[0] if known else 0

    def compound_senses(self, stems: list[str]) -> list[Sense]:
        """The longest labels that begin and end a compound, such as Daten and Schutz in Datenschutz."""
        ids = self.stem_ids
        cuts = range(_SHORTEST_PART, len(stems[0]) - _SHORTEST_PART + 1)
        endings = [stem[cut:] for cut in cuts for stem in stems if stem[cut:] in ids]
        endings = [ending for ending in endings if len(ending) >= _SHORTEST_PART]
        openings = [stems[0][:cut] for cut in reversed(cuts) if stems[0][:cut] in ids]
        senses = []
        for parts, kind in ((endings, Kind.HEAD), (openings, Kind.MODIFIER)):
            patterns = next(filter(None, (self.patterns.get((ids[part],)) for part in parts)), [])
            senses += [Sense(p.label, kind) for p in patterns if self._may_be_part(p)]
        return senses

    def _may_be_part(self, pattern: Pattern) -> bool:
        rules = self._rules(pattern)
        return rules.stemming and not rules.case_sensitive and not self._is_acronym(pattern.words[0])

    def _rules(self, pattern: Pattern) -> Rules:
        rules = self.labels[pattern.label].rules
        assert rules is not None
        return rules

    def _fit(self, pattern: Pattern, words: Sequence[str]) -> tuple[Kind, int] | None:
        """The kind of match and, to choose between labels, how far the spelling is from the label's."""
        language, rules = self.language, self._rules(pattern)
        alone = len(words) == 1
        kind, distance = Kind.REORDERED if pattern.reordered else Kind.NAMED, 1
        for wanted, word in zip(pattern.words, words, strict=True):
            folded, wanted_folded = language.fold(word), language.fold(wanted)
            if rules.case_sensitive is None and self._is_acronym(wanted, pattern.words):
                if not _same_acronym(plain(word), plain(wanted)):
                    return None
                distance = 0
            elif rules.case_sensitive and not _same_case(plain(word), plain(wanted)):
                return None
            elif folded in language.function_words and rules.case_sensitive is None:
                if alone and (
                    folded != wanted_folded or not word.istitle() or len(word) < 3 or word != wanted
                ):
                    return None
                if alone or (len(wanted) == 1 and wanted.isupper() and word.islower()):
                    kind = Kind.FAINT  # "Will" may open a sentence, and "vitamin a day" is not vitamin A.
            if folded != wanted_folded:
                if not rules.stemming:
                    return None
                if not language.same_word(folded, wanted_folded):
                    faint = alone and language.strays_from(folded, wanted_folded)
                    kind = max(kind, Kind.FAINT if faint else Kind.DERIVED)
                distance = distance and 2
        if alone and self._capitals_mark_names and words[0].islower() and pattern.words[0][0].isupper():
            kind = Kind.FAINT
        return kind, 2 * distance + pattern.shortened

    def _is_acronym(self, word: str, phrase: Sequence[str] = ()) -> bool:
        if len(word) > 6 or word[1:] == word[1:].lower():
            return False
        letters = word.removesuffix("s")
        if not letters.isupper():
            return len(word) <= 3  # pH and IoT, but not iPhone.
        if len(phrase) > 1 and any(len(other) > 3 for other in phrase if other != word):
            # A longer word beside it leaves no doubt: "dna sequencing". Not so in "it security".
            return len(letters) <= 2 and self._longest_acronym > 3
        return len(letters) <= self._longest_acronym

    def _stem_id(self, word: str) -> int:
        if word not in self._known:
            folded = self.language.fold(word)
            self._known[word] = self.stem_ids.setdefault(self.language.stem(folded), len(self.stem_ids) + 1)
            self._label_words[self._known[word]].append(folded)
        return self._known[word]

    def _patterns(self) -> Iterator[Pattern]:
        spellings = [
            (number, text, label)
            for number, label in enumerate(self.labels)
            if label.rules
            for text in _spellings(label.text)
        ]
        # One pass over all labels is many times faster than a pass over each.
        tokens = tokenize("".join(f"{text} " for _, text, _ in spellings))
        limits = tokens.starts.searchsorted(np.cumsum([len(text) + 1 for _, text, _ in spellings])).tolist()
        all_breaks = tokens.breaks.tobytes()
        for (number, text, label), start, end in zip(spellings, [0, *limits], limits, strict=False):
            if 0 < end - start <= MAX_LABEL_WORDS:
                words, breaks = tokens.words[start:end], all_breaks[start + 1 : end]
                yield Pattern(number, words, breaks if 1 in breaks else b"", False, text is not label.text)
                loose = breaks and label.rules and not label.rules.exact_phrase
                if loose and (other := self.language.reorder(words)):
                    yield Pattern(number, other, b"", reordered=True)


def _spellings(label: str) -> list[str]:
    """How the label is written, likeliest first: with and without its qualifier or its hyphen."""
    spellings = [label]
    if label.endswith(")") and " (" in label:
        name, _, qualifier = label[:-1].rpartition(" (")
        spellings.insert(0, name)
        if (
            qualifier.isupper()
            and qualifier[0] == name[0].upper()
            and 1 < len(qualifier) <= len(name.split()) + 1
        ):
            spellings.append(qualifier)  # "Value added tax (VAT)"
    if label.count("-") == 1:
        spellings.append(label.replace("-", ""))
    return spellings


def _same_acronym(word: str, wanted: str) -> bool:
    return word.removesuffix("s") == wanted.removesuffix("s")


def _same_case(word: str, wanted: str) -> bool:
    """Whether the words agree in case as far as they agree in letters; an ending may differ."""
    return all(a == b or a.lower() != b.lower() for a, b in zip(word, wanted, strict=False))
