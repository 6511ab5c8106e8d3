"""walk: how alike two terms' random walks over the whole wordnet are."""

from dataclasses import replace
from functools import partial

import numpy as np

from wngraph._base.arrays import Array, Floats
from wngraph.engine.scorer import MatrixFiller, Measure, Scored
from wngraph.engine.top_k import BoundedScorer
from wngraph.measures.walk.antonyms import Antonyms, opposition
from wngraph.measures.walk.overlaps import Overlaps, View
from wngraph.stores.base import Store
from wngraph.terms.options import Options
from wngraph.terms.resolved import Resolved

__all__ = ["WALK", "WALK_RELATED", "WalkScorer"]

OPPOSITION_WEIGHT = 4  # of its square, in which the antonyms of rare senses all but vanish


class WalkScorer(BoundedScorer):
    """The fourth root of the cosine of two personalised PageRank vectors, less their opposition.

    Examples
    --------
    >>> import wngraph
    >>> round(wngraph.open().similarity("decide", "decision", measure="walk"), 2)
    0.85

    References
    ----------
    Hughes and Ramage (2007), "Lexical semantic relatedness with random graph walks", EMNLP.
    """

    def __init__(self, store: Store, _options: Options, *, antonyms: bool = True) -> None:
        views: list[View] = [lambda walk: walk]
        if antonyms:
            views.append(Antonyms(store.index()).leaning)
        self._overlaps = Overlaps(store, views)

    def pairs(self, left: Resolved, right: Resolved, workers: int | None) -> Scored:
        scores = _score(*self._overlaps.pairs(left, right, workers))
        return Scored(scores, *np.full((3, len(left)), -1, np.int32))

    def against(self, columns: Resolved) -> MatrixFiller:
        def fill(rows: Resolved, out: Array, workers: int | None) -> None:
            out[:] = _score(*self._overlaps.grid(rows, columns, workers))

        return fill

    def upper_bounds(self, query: Resolved, columns: Resolved, workers: int | None) -> Floats:
        return _score(self._overlaps.upper_bounds(query, columns))

    def term_facts(self, left: Resolved, right: Resolved) -> dict[str, float | str]:
        cosine, *agreement = self._overlaps.pairs(left, right, 1)[:, 0]
        opposed = {"opposition": float(opposition(*agreement))} if agreement else {}
        return {"cosine": float(cosine), **opposed}


def _score(cosines: Floats, agreement: Floats | None = None) -> Floats:
    scores = np.sqrt(np.sqrt(cosines))
    if agreement is None:
        return scores
    return np.maximum(scores - OPPOSITION_WEIGHT * opposition(agreement) ** 2, 0)


WALK = Measure(
    "walk",
    WalkScorer,
    f"The fourth root of the cosine of two random walks, less {OPPOSITION_WEIGHT} opposition².",
    pos="nvar",
    mixed=True,
    needs_wordnet=True,
)
WALK_RELATED = replace(
    WALK,
    name="walk_related",
    prepare=partial(WalkScorer, antonyms=False),
    summary="The fourth root of the cosine of two random walks, for relatedness.",
)
