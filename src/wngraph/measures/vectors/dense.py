"""What the measures share that give each term one vector and take the cosine."""

import re
from abc import abstractmethod
from collections.abc import Hashable
from functools import cache
from itertools import repeat

import numpy as np

from wngraph._base.arrays import Array, Bools, Floats, Ints
from wngraph.engine.cosines import all_cosines, distinct, row_cosines
from wngraph.engine.scorer import MatrixFiller, Scored, Scorer
from wngraph.terms.lookup import OFFSET
from wngraph.terms.resolved import Resolved

_SYNSET = re.compile(rf"{OFFSET.pattern}|.+[.#][nvasr][.#]\d+|.+%\d:\d\d:.*", re.IGNORECASE)


class DenseScorer(Scorer):
    @abstractmethod
    def vectors(self, terms: Resolved, workers: int | None) -> Array:
        """A row from ``cosines.unit`` for each term, all NaN for one that has none."""

    def pairs(self, left: Resolved, right: Resolved, workers: int | None) -> Scored:
        return Scored(self.scores(left, right, workers), *np.full((3, len(left)), -1, np.int32))

    def scores(self, left: Resolved, right: Resolved, workers: int | None) -> Floats:
        return row_cosines(*self._distinct(left, workers), *self._distinct(right, workers))

    def indexed(
        self, left: Resolved, i: Ints, right: Resolved, j: Ints, workers: int | None
    ) -> Floats:
        return row_cosines(self.vectors(left, workers), i, self.vectors(right, workers), j)

    def against(self, columns: Resolved) -> MatrixFiller:
        across = cache(lambda workers: self.vectors(columns, workers))

        def fill(rows: Resolved, out: Array, workers: int | None) -> None:
            out[:] = all_cosines(self.vectors(rows, workers), across(workers))

        return fill

    def _distinct(self, terms: Resolved, workers: int | None) -> tuple[Array, Ints]:
        firsts, places = distinct_terms(terms)
        return self.vectors(terms[firsts], workers), places


def distinct_terms(terms: Resolved) -> tuple[Ints, Ints]:
    """Where each distinct term first occurs, and the place among those of every term."""
    _, texts = distinct(terms.terms.tolist())
    keys = _mixed(texts) + _sense_hashes(terms)
    return np.unique(keys, return_index=True, return_inverse=True)[1:]


def term_keys(terms: Resolved) -> list[Hashable]:
    """Equal for terms that have the same text, language and senses."""
    return list(zip(terms.terms, _sense_hashes(terms).tolist(), repeat(terms.lang)))


def _sense_hashes(terms: Resolved) -> Array:
    sums = np.append(np.uint64(0), _mixed(~terms.senses.values).cumsum())
    return np.diff(sums[terms.senses.starts])


def _mixed(numbers: Ints) -> Array:
    """SplitMix64's scrambling, so that different sets of numbers have different sums."""
    mixed = numbers.astype(np.uint64)
    for multiplier in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        mixed *= np.uint64(multiplier)
        mixed ^= mixed >> np.uint64(30)
    return mixed


def spellings(terms: Resolved) -> Array:
    """Each term's text for a model to read: as typed, but without a mark such as #n."""
    marked = np.array(["#" in text for text in terms.terms], bool)
    return np.where(marked & ~terms.by_head, terms.looked_up, terms.terms)


def spelled_words(terms: Resolved) -> Bools:
    """Which terms are words, as opposed to blanks and synsets, even those that the graph lacks."""
    words = terms.is_word.copy()
    unknown = terms.all_senses.empty_rows()
    texts = [text.strip() for text in terms.terms[unknown]]
    words[unknown] = [bool(text) and not _SYNSET.fullmatch(text) for text in texts]
    return words
