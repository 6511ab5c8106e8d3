"""walk: how alike two terms' random walks over the whole wordnet are."""

from dataclasses import replace
from functools import partial

import numpy as np

from wngraph._base.arrays import Array, Bools, Floats
from wngraph.engine.scorer import MatrixFiller, Measure, Scored
from wngraph.engine.top_k import BoundedScorer
from wngraph.measures.walk.antonyms import Antonyms
from wngraph.measures.walk.overlaps import Overlaps
from wngraph.stores.base import Store
from wngraph.terms.options import Options
from wngraph.terms.resolved import Resolved

UNRELATED = 0.133  # the score that matches a human rating of zero


class WalkScorer(BoundedScorer):
    def __init__(self, store: Store, _options: Options, *, antonym_rule: bool = True) -> None:
        self._overlaps = Overlaps(store)
        self._antonyms = Antonyms(store.index()) if antonym_rule else None

    def pairs(self, left: Resolved, right: Resolved, workers: int | None) -> Scored:
        cosines = self._overlaps.pairs(left, right, workers)[0]
        opposed = self._antonyms.pairs(left.senses, right.senses) if self._antonyms else False
        return Scored(_score(cosines, opposed), *np.full((3, len(left)), -1, np.int32))

    def against(self, columns: Resolved) -> MatrixFiller:
        def fill(rows: Resolved, out: Array, workers: int | None) -> None:
            opposed = self._antonyms.grid(rows.senses, columns.senses) if self._antonyms else False
            out[:] = _score(self._overlaps.grid(rows, columns, workers)[0], opposed)

        return fill

    def upper_bounds(self, query: Resolved, columns: Resolved, workers: int | None) -> Floats:
        return _score(self._overlaps.upper_bounds(query, columns), opposed=False)

    def term_facts(self, left: Resolved, right: Resolved) -> dict[str, float | str]:
        cosine = float(self._overlaps.pairs(left, right, 1)[0, 0])
        if not self._antonyms:
            return {"cosine": cosine}
        opposed = cosine < 1 and self._antonyms.pairs(left.senses, right.senses)[0]
        return {"cosine": cosine, "opposites": "yes" if opposed else "no"}


def _score(cosines: Floats, opposed: Bools | bool) -> Floats:
    scores = np.sqrt(np.sqrt(cosines))
    lowered = opposed & (scores > UNRELATED) & (scores < 1)
    scores[lowered] = (scores[lowered] + UNRELATED) / 2
    return scores


WALK = Measure(
    "walk",
    WalkScorer,
    f"The fourth root of the cosine of two random walks. Opposites fall halfway to {UNRELATED}.",
    pos="nvar",
    mixed=True,
    needs_wordnet=True,
)
WALK_RELATED = replace(
    WALK,
    name="walk_related",
    prepare=partial(WalkScorer, antonym_rule=False),
    summary="The fourth root of the cosine of two random walks, for relatedness.",
)
