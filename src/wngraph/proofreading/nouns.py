"""A wordnet's common nouns: their plurals, and which are one slip of the keyboard apart."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from wngraph._base.caches import per_graph
from wngraph._base.corpora import stop_words
from wngraph.errors import InputError
from wngraph.proofreading.usage import frequency, is_listed
from wngraph.stores.base import Store
from wngraph.stores.index import SEPARATOR
from wngraph.terms.morphology import SUFFIX_RULES

_SHORTEST = 3  # shorter nouns are nearly all letters and symbols
_UNCHANGING = {"aircraft", "deer", "moose", "offspring", "series", "sheep", "species", "swine"}
_RARER_SINGULAR = 20  # data is a noun of its own, being this many times commoner than datum
_REMEMBERED_WORDS = 1 << 17


class Noun(NamedTuple):
    word: str  # as it stands in a text
    lemma: str
    term: str  # what is scored: glasses has senses of its own, diaries only those of diary


@cache
def function_words() -> frozenset[str]:
    """NLTK's stop words, and the auxiliaries and pronouns that they lack."""
    return stop_words() | {"could", "may", "might", "must", "none", "one", "shall", "would"}


class Nouns:
    """The nouns that are one word in lower case, and are not stop words."""

    def __init__(self, store: Store) -> None:
        if not store.info.is_wordnet or store.info.language != "eng":
            raise InputError(f"Proofreading needs an English wordnet, not {store.info.title}.")
        span = store.info.span("n")
        rows = store.texts("lemmas", np.arange(span.start, span.stop))
        self._synsets: dict[str, list[int]] = {}
        for number, row in enumerate(rows):
            for lemma in row.split(SEPARATOR):
                if lemma.isalpha() and lemma.islower() and len(lemma) >= _SHORTEST:
                    self._synsets.setdefault(lemma, []).append(number)
        for word in function_words():
            self._synsets.pop(word, None)
        self._by_end: dict[tuple[int, str], list[str]] = {}
        for lemma in self._synsets:
            for end in _ends(lemma, len(lemma)):
                self._by_end.setdefault(end, []).append(lemma)
        self._singulars = store.inflections().get("n", {})
        self._plurals: dict[str, list[str]] = {}
        for form, bases in self._singulars.items():
            for base in bases:
                self._plurals.setdefault(base, []).append(form)
        self.read = lru_cache(_REMEMBERED_WORDS)(self._read)
        self.variations = cache(self._variations)

    @staticmethod
    @per_graph()
    def of(store: Store) -> "Nouns":
        return Nouns(store)

    def _read(self, word: str) -> Noun | None:
        """The noun that a word in lower case is a form of."""
        if word in function_words():
            return None
        is_lemma = word in self._synsets
        if is_lemma and is_listed(word + "s"):  # opera is no longer the plural of opus
            return Noun(word, word, word)
        bases = self._singulars.get(word) or [
            word.removesuffix(old) + new for old, new in SUFFIX_RULES["n"] if word.endswith(old)
        ]
        bases = [base for base in bases if base in self._synsets and word in self._forms(base)]
        if bases:
            base = max(bases, key=frequency)
            if not is_lemma or frequency(base) * _RARER_SINGULAR > frequency(word):
                return Noun(word, base, word if is_lemma else base)
        return Noun(word, word, word) if is_lemma else None

    def _variations(self, noun: Noun) -> tuple[Noun, ...]:
        """The other nouns, in the same number, that are one edit away.

        Two spellings of one noun, such as colour and color, are not errors for each other.
        """
        found = []
        synsets = set(self._synsets[noun.lemma])
        for lemma in self._one_edit_from(noun.lemma):
            word = lemma if noun.word == noun.lemma else max(self._forms(lemma), key=frequency)
            if (
                synsets.isdisjoint(self._synsets[lemma])
                and OSA.distance(word, noun.word) == 1
                and (word == lemma or is_listed(word))
                and (other := self.read(word))
                and other.lemma == lemma
            ):
                found.append(other)
        return tuple(found)

    def _one_edit_from(self, lemma: str) -> list[str]:
        """The lemmas within one insertion, deletion, substitution or adjacent swap."""
        alike: list[str] = []
        for length in range(len(lemma) - 1, len(lemma) + 2):
            for end in _ends(lemma, length):
                alike += self._by_end.get(end, ())
        near = process.extract(lemma, alike, scorer=OSA.distance, score_cutoff=1, limit=None)
        return sorted({other for other, _, _ in near})

    def _forms(self, lemma: str) -> list[str]:
        """What the plural might be. Usage decides between them."""
        if lemma in _UNCHANGING:
            return [lemma]
        regular = re.sub("(?<=[^aeiou])y$", "ie", lemma)
        forms = [*self._plurals.get(lemma, ()), regular + "s"]
        if lemma.endswith(("s", "x", "z", "sh")):
            forms[-1] = lemma + "es"
        elif lemma.endswith("ch"):
            forms.insert(0, lemma + "es")
        elif lemma.endswith("man"):
            forms.insert(0, lemma[:-2] + "en")
        return forms


def _ends(word: str, length: int) -> tuple[tuple[int, str], tuple[int, str]]:
    """Keys of a word's two ends. A word of this length that is one edit away shares one of them."""
    kept = 1 if length < 6 else 2 if length < 8 else 3
    return (length, word[:kept]), (-length, word[-kept:])
