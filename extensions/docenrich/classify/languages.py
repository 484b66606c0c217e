"""What differs between languages: stems, function words and compounds."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from importlib.resources import files

import Stemmer

_STEMMERS = {
    "ar": "arabic", "ca": "catalan", "cs": "czech", "da": "danish", "de": "german", "el": "greek",
    "en": "english", "es": "spanish", "et": "estonian", "eu": "basque", "fi": "finnish", "fr": "french",
    "ga": "irish", "hi": "hindi", "hu": "hungarian", "hy": "armenian", "id": "indonesian", "it": "italian",
    "lt": "lithuanian", "nl": "dutch", "no": "norwegian", "pl": "polish", "pt": "portuguese",
    "ro": "romanian", "ru": "russian", "sr": "serbian", "sv": "swedish", "tr": "turkish",
}  # fmt: skip
_ALIASES = {name: code for code, name in _STEMMERS.items()} | {
    "nb": "no", "nn": "no", "eng": "en", "deu": "de", "ger": "de", "fra": "fr", "fre": "fr", "spa": "es",
    "ita": "it", "por": "pt", "nld": "nl", "dut": "nl", "swe": "sv", "dan": "da", "nor": "no", "fin": "fi",
    "pol": "pl", "rus": "ru", "und": "", "zxx": "", "mul": "",
}  # fmt: skip
_COMPOUNDING = {"da", "de", "et", "fi", "hu", "nl", "no", "sv"}
_AND = {"de": "und", "en": "and", "es": "y", "fi": "ja", "fr": "et", "it": "e", "nl": "en", "pt": "e"}
_AND |= {"da": "og", "no": "og", "sv": "och"}

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200c\u200d\u2060"))
_UNACCENTED = str.maketrans("àáâèéêëìíîïòóôùúûç", "aaaeeeeiiiiooouuuc")

_IRREGULAR = {
    "children": "child", "men": "man", "women": "woman", "feet": "foot", "teeth": "tooth", "geese": "goose",
    "mice": "mouse", "lice": "louse", "oxen": "ox", "criteria": "criterion", "phenomena": "phenomenon",
    "bacteria": "bacterium", "curricula": "curriculum", "fungi": "fungus", "cacti": "cactus",
    "nuclei": "nucleus", "stimuli": "stimulus", "larvae": "larva", "algae": "alga", "formulae": "formula",
    "indices": "index", "matrices": "matrix", "appendices": "appendix", "analyses": "analysis",
    "crises": "crisis", "diagnoses": "diagnosis", "hypotheses": "hypothesis", "theses": "thesis",
    "calves": "calf", "halves": "half", "knives": "knife", "loaves": "loaf", "shelves": "shelf",
    "thieves": "thief", "wives": "wife", "wolves": "wolf", "midwives": "midwife", "buses": "bus",
    "gases": "gas", "viruses": "virus", "bonuses": "bonus", "censuses": "census", "statuses": "status",
    "campuses": "campus", "fishermen": "fisherman", "licence": "license", "licences": "license",
    "defence": "defense", "offence": "offense", "offences": "offense", "programme": "program",
    "programmes": "program", "catalogue": "catalog", "catalogues": "catalog",
}  # fmt: skip
_BRITISH = re.compile(r"(?<=\w{3}[iy])s(?=(?:e[drs]?|ers|ing|ations?)$)|(?<=\w{3}o)u(?=r(?:s|al|ed)?$)")
_QUALITIES = ("ant", "ive", "able", "ly", "ous", "ic", "ful", "ness", "ism")
_PEOPLE_AND_CREEDS = ("er", "or", "ant", "ist", "ism")
_PLURAL = re.compile(r"(?:ie|y|e)$")

_VOWELS = "aeiouyäö"
_GRADES = {"nt": "nn", "lt": "ll", "rt": "rr", "nk": "ng", "mp": "mm", "ks": "s"}
_FINNISH_ENDING = re.compile(
    r"(s[st][aä]|l[lt][aä]|lle|ks[ie]|n[aä]|t?t[aä]|t?ten|den|seen|siin|h[aeiouyäö]n|j[aä]|jen|n)?"
    r"(ns[aä]|ni|mme|nne|(?<=a)an|(?<=ä)än|(?<=e)en)?(kin|k[aä][aä]n)?$"
)
_LAST_VOWELS = re.compile(r"[aeiouyäö]+(?=[tn]?$)")
_NEXT_VOWEL = re.compile(r"[aeiouyäö]")
_FINNISH_VOWEL_CHANGES = {"a": "aoi", "ä": "äöi", "e": "eiaä", "i": "ieaä"}


def language_code(tag: str) -> str:
    """`en` for `en-GB`, `EN_us`, `English` or Semaphore's `en1`."""
    primary = re.split(r"[-_\d]", tag.strip().lower())[0]
    return _ALIASES.get(primary, primary)


@cache
def function_words() -> dict[str, frozenset[str]]:
    text = files("docenrich.classify").joinpath("data/function-words.txt").read_text("utf-8")
    lines = [line.split() for line in text.splitlines() if not line.startswith("#")]
    return {code: frozenset(map(str.casefold, words)) for code, *words in lines}


def plain(word: str) -> str:
    """The word without the differences that a reader does not see."""
    return word if word.isascii() else unicodedata.normalize("NFKC", word.translate(_INVISIBLE))


class Language:
    """The rules of one language. One without a stemmer matches whole words."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.function_words = function_words().get(code, frozenset())
        self.compounds = code in _COMPOUNDING
        self._and = _AND.get(code, "&")
        self._snowball: Callable[[str], str] = str
        if _STEMMERS.get(code) in Stemmer.algorithms():
            self._snowball = Stemmer.Stemmer(_STEMMERS[code], 0).stemWord

    def fold(self, word: str) -> str:
        return self._and if word == "&" else plain(word).casefold()

    def stem(self, folded: str) -> str:
        return self._snowball(folded)

    def stems(self, folded: str) -> list[str]:
        """What the stem of a word in running text may be, longest first."""
        return [self.stem(folded)]

    def same_word(self, folded: str, label_word: str) -> bool:
        """Whether two words with one stem differ by inflection at most. Most stemmers remove little else."""
        return True

    def strays_from(self, folded: str, label_word: str) -> bool:
        """Whether a word, for all that it shares its stem with the label's, often means something else."""
        return False

    def reorder(self, words: list[str]) -> list[str] | None:
        """Another way to word a phrase."""
        return None


class Romance(Language):
    """Accents are often left out, above all on capitals, and the stemmers need them for some endings."""

    def stem(self, folded: str) -> str:
        return self._snowball(folded).translate(_UNACCENTED)


class English(Language):
    def fold(self, word: str) -> str:
        folded = super().fold(word)
        return folded if folded.isascii() else folded.translate(_UNACCENTED)

    def stem(self, folded: str) -> str:
        return self._snowball(self._regular(folded))

    def same_word(self, folded: str, label_word: str) -> bool:
        return self._singular(folded) == self._singular(label_word)

    def strays_from(self, folded: str, label_word: str) -> bool:
        if label_word.endswith("ing"):  # A market is not marketing, nor an account accounting.
            return not folded.endswith(("ed", "ing"))
        # What is important is no import, and to manage is no manager.
        return folded.endswith(_QUALITIES) or label_word.removesuffix("s").endswith(_PEOPLE_AND_CREEDS)

    def reorder(self, words: list[str]) -> list[str] | None:
        if len(words) == 2:
            return [words[1], "of", words[0]]
        return [words[2], words[0]] if len(words) == 3 and words[1] == "of" else None

    @staticmethod
    def _regular(folded: str) -> str:
        """American spelling, and the singular of an irregular plural."""
        if folded in _IRREGULAR:
            return _IRREGULAR[folded]
        if "is" in folded or "our" in folded or "ys" in folded:
            return _BRITISH.sub(lambda match: "z" if match[0] == "s" else "", folded)
        return folded

    def _singular(self, folded: str) -> str:
        word = self._regular(folded)
        return _PLURAL.sub("", word if word.endswith("ss") else word.removesuffix("s")).rstrip("o")


class Finnish(Language):
    """Snowball gives sota and sodan different stems. Labels are in the nominative or genitive, which are easy to
    take apart, so a word in the text is tried without each ending that it may have until a label's stem remains.
    """

    def stem(self, folded: str) -> str:
        if folded.endswith("nen") and len(folded) > 5:
            return folded[:-3] + "s"
        bare = folded[:-1] if folded.endswith(("t", "n")) and folded[-2:-1] in _VOWELS else folded
        return self._weak_grade(bare)

    def stems(self, folded: str) -> list[str]:
        stems = [self.stem(folded)]
        if ending := _FINNISH_ENDING.search(folded, max(3, len(folded) - 10)):
            # Each part of the ending may belong to the word instead: lista is not li-sta.
            cuts = {ending.start(part) for part in (1, 2, 3) if ending[part]}
            if ending[1] in ("sta", "stä"):
                cuts.add(ending.start() + 1)  # tutkimus-ta
            stems += [self._weak_grade(folded[:cut]) for cut in sorted(cuts, reverse=True)]
        return stems

    def same_word(self, folded: str, label_word: str) -> bool:
        """Whether the vowels that the stem leaves out agree: kirjaa belongs to kirjat, and not to kirjeet."""
        ending = _LAST_VOWELS.search(label_word)
        if not ending or ending.start() < 3:
            return True
        found = _NEXT_VOWEL.search(folded, ending.start() - 1)
        return not found or found[0] in _FINNISH_VOWEL_CHANGES.get(ending[0][0], ending[0][0])

    def strays_from(self, folded: str, label_word: str) -> bool:
        return True

    @staticmethod
    def _weak_grade(word: str) -> str:
        stem = word.rstrip(_VOWELS)
        if len(stem) < 3:
            stem = word[:3]
        if stem.endswith(("kk", "pp", "tt")):
            stem = stem[:-1]
        if stem[-2:] in _GRADES:
            stem = stem[:-2] + _GRADES[stem[-2:]]
        if stem.endswith(("uus", "yys", "eus", "eys")) and len(stem) > 5:
            return stem[:-1] + "t"
        return stem[:-1] + "t" if stem.endswith("d") else stem


def language(code: str) -> Language:
    kinds = {"en": English, "fi": Finnish, "es": Romance, "fr": Romance, "it": Romance, "pt": Romance}
    return kinds.get(code, Language)(code)
