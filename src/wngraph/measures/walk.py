"""walk: how alike two terms' random walks over the whole wordnet are.

After Hughes and Ramage (2007), "Lexical semantic relatedness with random graph walks", EMNLP.
"""

from functools import partial

import numpy as np

from wngraph.arrays import Array, Bools, Floats, Ints
from wngraph.engine.scorer import MatrixFiller, Measure, Scored, Scorer
from wngraph.options import Options
from wngraph.stores.base import Store
from wngraph.terms import Resolved
from wngraph.walks.antonyms import Antonyms
from wngraph.walks.network import network
from wngraph.walks.push import Walker
from wngraph.walks.seeds import Seeds, Weigher

UNRELATED = 0.133  # the score that matches a human rating of zero


class WalkScorer(Scorer):
    def __init__(self, store: Store, _options: Options, *, antonym_rule: bool = True) -> None:
        index = store.index()
        self._weigh = Weigher(index)
        self._walker = store.cached("walker", lambda: Walker(network(index)))
        self._antonyms = store.cached("antonyms", lambda: Antonyms(index)) if antonym_rule else None

    def pairs(self, left: Resolved, right: Resolved, workers: int | None) -> Scored:
        result = Scored(np.full(len(left), np.nan), *np.full((3, len(left)), -1, np.int32))
        rows = np.flatnonzero(left.found & right.found)
        seeds, i, j = self._distinct(left[rows], right[rows])
        cosines = self._walker.cosines(seeds, i, seeds, j, workers)
        opposed = self._antonyms and self._antonyms.pairs(*map(seeds.senses.take, (i, j)))
        result.scores[rows] = _score(cosines, i == j, opposed)
        return result

    def _distinct(self, left: Resolved, right: Resolved) -> tuple[Seeds, Ints, Ints]:
        seeds = self._weigh(left).joined(self._weigh(right))
        distinct, places = seeds.distinct()
        return distinct, places[: len(left)], places[len(left) :]

    def against(self, columns: Resolved) -> MatrixFiller:
        across = np.flatnonzero(columns.found)

        def fill(rows: Resolved, out: Array, workers: int | None) -> None:
            down = np.flatnonzero(rows.found)
            seeds, i, j = self._distinct(rows[down], columns[across])
            a, b = seeds.take(i), seeds.take(j)
            cosines = self._walker.all_cosines(a, b, workers)
            opposed = self._antonyms and self._antonyms.grid(a.senses, b.senses)
            out[:] = np.nan
            out[np.ix_(down, across)] = _score(cosines, i[:, None] == j, opposed)

        return fill


def _score(cosines: Floats, same: Bools, opposed: Bools | None) -> Floats:
    """The fourth root of the cosine. Opposed terms fall halfway to the score of unrelated ones."""
    scores = np.sqrt(np.sqrt(cosines.clip(max=1)))
    if opposed is not None:
        scores[opposed] = np.minimum(scores[opposed], (scores[opposed] + UNRELATED) / 2)
    scores[same] = 1
    return scores


WALK = Measure(
    "walk",
    WalkScorer,
    "Overlap of two random walks over all of WordNet's links, lowered for opposites.",
    pos="nvar",
    mixed=True,
    needs_wordnet=True,
)
WALK_RELATED = Measure(
    "walk_related",
    partial(WalkScorer, antonym_rule=False),
    "walk without its antonym rule: relatedness, in which hot and cold are close.",
    pos="nvar",
    mixed=True,
    needs_wordnet=True,
)
