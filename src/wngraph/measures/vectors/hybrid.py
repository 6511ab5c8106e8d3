"""hybrid: the walk and the text model together, with weights fitted to human ratings."""

from typing import NamedTuple

import numpy as np

from wngraph._base.arrays import Array, Bools, Floats
from wngraph.engine.scorer import MatrixFiller, Measure, Scored
from wngraph.engine.top_k import BoundedScorer
from wngraph.measures.vectors.gloss import GlossScorer
from wngraph.measures.walk.antonyms import Antonyms
from wngraph.measures.walk.overlaps import Overlaps
from wngraph.stores.base import Store
from wngraph.terms.options import Options
from wngraph.terms.resolved import Resolved


class Weights(NamedTuple):
    walk: float  # that of gloss is what is left of 1
    opposition: float
    slope: float  # these two are for a pair with a word that the graph lacks
    offset: float


# From scripts/fit_hybrid.py.
WEIGHTS = Weights(walk=0.654, opposition=0.977, slope=0.846, offset=0.17)


class Parts(NamedTuple):
    walk_related: Floats  # NaN, like the opposition, if a term has no senses
    opposition: Floats  # how far the two walks lean to opposite ends of antonym links
    gloss: Floats


class HybridScorer(BoundedScorer):
    def __init__(self, store: Store, options: Options) -> None:
        self._overlaps = Overlaps(store, [lambda walk: walk, Antonyms(store.index()).leaning])
        self._gloss = GlossScorer(store, options)

    def knows(self, terms: Resolved) -> Bools:
        return self._gloss.knows(terms)

    def parts(self, left: Resolved, right: Resolved, workers: int | None) -> Parts:
        gloss = self._gloss.scores(left, right, workers)
        return _parts(self._overlaps.pairs(left, right, workers), gloss)

    def pairs(self, left: Resolved, right: Resolved, workers: int | None) -> Scored:
        scores = combined(self.parts(left, right, workers))
        return Scored(scores, *np.full((3, len(left)), -1, np.int32))

    def against(self, columns: Resolved) -> MatrixFiller:
        fill_gloss = self._gloss.against(columns)

        def fill(rows: Resolved, out: Array, workers: int | None) -> None:
            fill_gloss(rows, gloss := np.empty(out.shape), workers)
            out[:] = combined(_parts(self._overlaps.grid(rows, columns, workers), gloss))

        return fill

    def upper_bounds(self, query: Resolved, columns: Resolved, workers: int | None) -> Floats:
        self._gloss.against(columns)(query, gloss := np.empty((1, len(columns))), workers)
        cosines = self._overlaps.upper_bounds(query, columns)
        return combined(_parts(np.array([cosines, np.zeros(len(columns))]), gloss[0]))

    def term_facts(self, left: Resolved, right: Resolved) -> dict[str, float | str]:
        parts = self.parts(left, right, 1)
        if np.isnan(parts.walk_related[0]):
            rule = f"a word has no senses, so {WEIGHTS.slope} gloss + {WEIGHTS.offset}"
            return {"gloss": float(parts.gloss[0]), "rule": rule}
        return {name: float(part[0]) for name, part in parts._asdict().items()}


def _parts(overlaps: Floats, gloss: Floats) -> Parts:
    cosines, agreement = overlaps
    return Parts(np.sqrt(np.sqrt(cosines)), np.sqrt(np.abs(agreement.clip(max=0))), gloss)


def combined(parts: Parts, weights: Weights = WEIGHTS) -> Floats:
    walk, opposition, gloss = parts
    scores = weights.walk * walk + (1 - weights.walk) * gloss - weights.opposition * opposition
    lacking = np.isnan(walk)
    scores[lacking] = weights.slope * gloss[lacking] + weights.offset
    scores[(gloss == 1) & (lacking | (walk == 1))] = 1
    return scores.clip(0, 1)


HYBRID = Measure(
    "hybrid",
    HybridScorer,
    f"{WEIGHTS.walk} walk_related + {1 - WEIGHTS.walk:.3f} gloss - {WEIGHTS.opposition} "
    "opposition, kept within [0, 1].",
    pos="nvar",
    mixed=True,
    needs_wordnet=True,
    any_word=True,
)
