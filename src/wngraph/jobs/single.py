"""One pair at a time, where looking the terms up takes longer than scoring them."""

import warnings
from collections.abc import Callable
from typing import Any

from wngraph.errors import UnscoredWarning
from wngraph.jobs.job import Job
from wngraph.terms.options import LEFT, RIGHT
from wngraph.terms.resolved import Resolved, Term, spell

Similarity = Callable[[Term, Term], float]
_REMEMBERED_JOBS = 32
_REMEMBERED_TERMS = 200_000


def remembered_similarity(key: Any, job: Job) -> Similarity:
    """A function that scores one pair. ``Graph.similarity`` finds it again by this key."""
    if job.store.is_editable:  # each call looks its terms up, to confirm them
        return similarity_of(job)
    try:
        hash(key)
    except TypeError:  # an option is a list
        return similarity_of(job)
    return job.store.caches.get("single pairs", _REMEMBERED_JOBS, key, lambda: similarity_of(job))


def similarity_of(job: Job) -> Similarity:
    prepare, score = job.scorer.one_by_one()
    left = _Terms(job, LEFT, prepare)
    right = _Terms(job, RIGHT, prepare) if isinstance(job.options["lang"], tuple) else left
    causes: dict[tuple[bytes, bytes], str] = {}

    def similarity(a: Term, b: Term) -> float:
        if type(a) is not str or type(b) is not str:
            a, b = spell(a), spell(b)
        if (value := score(left[a], right[b])) != value:
            kinds = left.kind(a), right.kind(b)
            if kinds not in causes:
                causes[kinds] = job.cause(job.known(a, LEFT), job.known(b, RIGHT))
            warnings.warn(job.no_score(a, b, causes[kinds]), UnscoredWarning, stacklevel=3)
        return value

    return similarity


class _Terms(dict[str, Any]):
    """Each term as the scorer wants it, looked up when it is first asked for."""

    def __init__(self, job: Job, side: int, prepare: Callable[[Resolved], Any]) -> None:
        self._job, self._side, self._prepare = job, side, prepare
        self._kinds: dict[str, bytes] = {}

    def __missing__(self, text: str) -> Any:
        if len(self) > _REMEMBERED_TERMS:
            self.clear()
            self._kinds.clear()
        prepared = self[text] = self._prepare(self._job.usable(self._job.known(text, self._side)))
        return prepared

    def kind(self, text: str) -> bytes:
        """A term's parts of speech, on which alone it depends why a pair has no score."""
        if (kind := self._kinds.get(text)) is None:
            senses = self._job.known(text, self._side).senses.values
            kind = self._kinds[text] = bytes(set(self._job.store.info.pos_places(senses).tolist()))
        return kind
