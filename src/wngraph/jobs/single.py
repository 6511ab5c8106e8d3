"""One pair at a time, where looking the terms up takes longer than scoring them."""

import math
import warnings

from wngraph.errors import UnscoredWarning
from wngraph.jobs.job import Job
from wngraph.terms.options import LEFT, RIGHT
from wngraph.terms.resolved import Resolved, Term, spell

_REMEMBERED_TERMS = 200_000


class SinglePairs:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._left: dict[str, Resolved] = {}
        self._right = {} if isinstance(job.options["lang"], tuple) else self._left

    def similarity(self, a: Term, b: Term) -> float:
        a, b = a if type(a) is str else spell(a), b if type(b) is str else spell(b)
        try:
            left, right = self._left[a], self._right[b]
        except KeyError:
            left, right = self._remember(self._left, a, LEFT), self._remember(self._right, b, RIGHT)
        job = self._job
        score = job.scorer.one(left, right)
        if math.isnan(score):
            reason = job.why_not(job.known(a, LEFT), job.known(b, RIGHT))
            warnings.warn(reason, UnscoredWarning, stacklevel=3)
        return score

    def _remember(self, memory: dict[str, Resolved], text: str, side: int) -> Resolved:
        if (found := memory.get(text)) is None:
            if len(memory) > _REMEMBERED_TERMS:
                memory.clear()
            found = memory[text] = self._job.usable(self._job.known(text, side))
        return found
