"""What the measures share that give each term one vector and take the cosine."""

import re
from abc import abstractmethod
from functools import cache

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
    return distinct(zip(terms.terms, map(tuple, terms.senses.lists()), strict=True))


def spellings(terms: Resolved) -> Array:
    """Each term's text for a model to read: a whole phrase, without a mark such as #n."""
    return np.where(terms.by_head, terms.terms, terms.looked_up)


def spelled_words(terms: Resolved) -> Bools:
    """Which terms are words, as opposed to blanks and synsets, even those that the graph lacks."""
    words = terms.is_word.copy()
    unknown = np.flatnonzero(terms.all_senses.lengths() == 0)
    texts = [text.strip() for text in terms.terms[unknown]]
    words[unknown] = [bool(text) and not _SYNSET.fullmatch(text) for text in texts]
    return words
