"""Finds a term's nearest neighbours exactly, while scoring few of the candidates."""

from abc import abstractmethod

import numpy as np

from wngraph._base.arrays import Floats
from wngraph.engine.scorer import Scorer
from wngraph.terms.resolved import Resolved

_FEW = 512  # to score so few takes no longer than to bound their scores


class BoundedScorer(Scorer):
    """A measure whose scores cost much more than upper bounds on them."""

    @abstractmethod
    def upper_bounds(self, query: Resolved, columns: Resolved, workers: int | None) -> Floats:
        """For each column, a number that its score with the one query term does not exceed."""

    def top_k(self, query: Resolved, columns: Resolved, k: int, workers: int | None) -> Floats:
        size = len(columns)
        bounds = (
            self.upper_bounds(query, columns, workers) if size > _FEW else np.full(size, np.inf)
        )
        scores, best = np.full(size, np.nan), np.full(min(k, size), -np.inf)
        order = np.argsort(-bounds)
        for first in range(0, size, _FEW):
            some = order[first : first + _FEW]
            if not len(some := some[bounds[some] >= best[0]]):
                break
            scores[some] = self.scores(query[np.zeros_like(some)], columns[some], workers)
            best = np.sort(np.append(best, np.nan_to_num(scores[some], nan=-np.inf)))[-len(best) :]
        return scores
