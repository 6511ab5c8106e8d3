"""What a measure is, and the ways in which any measure is applied."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from wngraph._base.arrays import Array, Bools, Floats, Ints, ranges, starts_of, starts_run
from wngraph.engine.routes import Hop
from wngraph.stores.base import Store
from wngraph.terms.options import Options
from wngraph.terms.resolved import Resolved

# Fills out[i, j] for row terms i and the columns that it was made for, on this many threads.
MatrixFiller = Callable[[Resolved, Array, int | None], None]
_BLOCK = 1_000_000  # pairs in hand at once


class Scored(NamedTuple):
    """Scores, with the numbers of the synsets that gave them. -1 stands for none."""

    scores: Floats
    left: Ints
    right: Ints
    subsumer: Ints


class Evidence(NamedTuple):
    """What a score was made from."""

    facts: dict[str, float | str]  # the numbers of the formula, by the names that it uses
    left: Sequence[Hop] = ()  # the path from the left synset to where the two meet
    right: Sequence[Hop] = ()


class OneByOne(NamedTuple):
    """Scores single pairs. What ``prepare`` makes of a term is kept, to pass to ``score``."""

    prepare: Callable[[Resolved], Any]
    score: Callable[[Any, Any], float]


class Scorer(ABC):
    """A measure made ready for one graph. A pair with no score gets NaN.

    The terms that it is given hold only senses of the parts of speech that the measure takes.
    """

    # If it stands on a model that can read whole texts: their vectors, on so many threads.
    text_model: Callable[[Sequence[str], int | None], Array] | None = None

    @abstractmethod
    def pairs(self, left: Resolved, right: Resolved, workers: int | None) -> Scored:
        """Score row against row."""

    def scores(self, left: Resolved, right: Resolved, workers: int | None) -> Floats:
        return self.pairs(left, right, workers).scores

    def indexed(
        self, left: Resolved, i: Ints, right: Resolved, j: Ints, workers: int | None
    ) -> Floats:
        """Score each ``left[i]`` against ``right[j]``, where terms come up many times."""
        return self.scores(left[i], right[j], workers)

    def one(self, left: Resolved, right: Resolved) -> float:
        return float(self.scores(left, right, 1)[0])

    def one_by_one(self) -> OneByOne:
        return OneByOne(lambda term: term, self.one)

    def evidence(self, a: int, b: int, subsumer: int) -> Evidence:
        """The path and numbers behind the score of two synsets that ``pairs`` named as winners."""
        return Evidence({})

    def term_facts(self, left: Resolved, right: Resolved) -> dict[str, float | str]:
        """What the score of one pair of terms owes to the terms, and not to one pair of senses."""
        return {}

    def knows(self, terms: Resolved) -> Bools:
        """Whether the measure has anything to go on for each term."""
        return terms.found

    def top_k(
        self, query: Resolved, columns: Resolved, k: int, workers: int | None
    ) -> Floats | None:
        """One term's scores, NaN where sure not to be among the k best; None to score them all."""
        return None

    def against(self, columns: Resolved) -> MatrixFiller:
        """Get ready to score any rows against all of these columns."""
        width = len(columns)

        def fill(rows: Resolved, out: Array, workers: int | None) -> None:
            height = max(1, _BLOCK // max(1, width))
            for first in range(0, len(rows), height):
                block = out[first : first + height]
                i, j = np.indices(block.shape).reshape(2, -1)
                block[:] = self.scores(rows[first + i], columns[j], workers).reshape(block.shape)

        return fill


class SenseScorer(Scorer):
    """A measure defined on two synsets. Two words get the best score of their senses."""

    def __init__(self, store: Store, *, mixed: bool = False) -> None:
        self._info = store.info
        self._mixed = mixed

    @abstractmethod
    def synset_pairs(self, a: Ints, b: Ints, workers: int | None) -> Floats:
        """Score distinct pairs of synsets, which come sorted by ``a``."""

    def pairs(self, left: Resolved, right: Resolved, workers: int | None) -> Scored:
        result = Scored(np.full(len(left), np.nan), *np.full((3, len(left)), -1, np.int32))
        blocks = starts_of(left.senses.lengths() * right.senses.lengths())[:-1] // _BLOCK
        for rows in np.split(np.arange(len(left)), np.flatnonzero(np.diff(blocks)) + 1):
            row, a, b = self._sense_pairs(left[rows], right[rows])
            keys, places = np.unique(a.astype(np.int64) << 32 | b, return_inverse=True)
            scores = self.synset_pairs(keys >> 32, keys & 0xFFFFFFFF, workers)[places]
            order = np.lexsort((-scores, row))  # stable, and NaN goes last
            best = order[starts_run(row[order])]
            best = best[~np.isnan(scores[best])]
            won = rows[row[best]]
            result.scores[won], result.left[won], result.right[won] = scores[best], a[best], b[best]
        return result

    def _sense_pairs(self, left: Resolved, right: Resolved) -> tuple[Ints, Ints, Ints]:
        owners = left.senses.owners()
        partners = right.senses.lengths()[owners]
        row, a = np.repeat(owners, partners), np.repeat(left.senses.values, partners)
        b = right.senses.values[ranges(right.senses.starts[owners], partners)]
        if self._mixed:
            return row, a, b
        alike = self._info.pos_places(a) == self._info.pos_places(b)
        return row[alike], a[alike], b[alike]


@dataclass(frozen=True)
class Measure:
    """A measure's name, what it takes and gives, and how to make it ready for a graph."""

    name: str
    prepare: Callable[[Store, Options], Scorer] = field(repr=False)
    summary: str = ""
    pos: str = "nv"  # the parts of speech that it takes
    mixed: bool = False  # it compares one part of speech with another
    low: float = 0.0
    high: float = 1.0  # infinity, if that depends on the graph
    is_distance: bool = False  # a lower score means closer
    symmetric: bool = True  # the order of the two terms does not matter
    options: tuple[str, ...] = ()  # which it reads of those that not all do: ic, vectors
    needs_wordnet: bool = False  # is-a links alone are not enough
    any_word: bool = False  # it scores words that the graph lacks
    whole_sets: bool = False  # it takes all of a set's senses at once, and not pairs of members

    @property
    def uses_ic(self) -> bool:
        return "ic" in self.options

    @property
    def perfect_score(self) -> float:
        """The score of a text that the graph lacks with itself."""
        return 0.0 if self.is_distance else self.high if np.isfinite(self.high) else 1.0

    def __hash__(self) -> int:
        return hash(self.name)
