"""Scores with their reasons: the winning senses, where they meet, and each row's status."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from wngraph._base.arrays import Array, Bools, Ints
from wngraph.errors import InputError
from wngraph.jobs.job import STATUSES, Job
from wngraph.jobs.sets import SetJob
from wngraph.stores.base import Store
from wngraph.terms.resolved import Resolved, Terms
from wngraph.terms.sets import Sets

VIRTUAL_ROOT = "(virtual root)"


def comparison(jobs: Sequence[Job], left: Terms, right: Terms) -> dict[str, Array]:
    """The columns of ``Graph.compare``. The status is that of the first measure with no score."""
    if not jobs:
        raise InputError("Name at least one measure.")
    if len({job.measure for job in jobs}) > len({job.measure.name for job in jobs}):
        raise InputError("Two of these measures have one name, so their columns would clash.")
    a, b = jobs[0].select_pairs(left, right)
    size = len(b) if len(a) == 1 else len(a)
    columns: dict[str, Array] = {"left": jobs[0].names(a), "right": jobs[0].names(b)}
    status = np.zeros(size, np.int8)
    for job in jobs:
        columns |= _of_sets(job, a, b) if isinstance(job, SetJob) else _of_terms(job, a, b)
        status = np.where(status, status, job.statuses(a, b, columns[job.measure.name]))
    columns["status"] = np.array(STATUSES, object)[status]
    # One set may stand against many.
    left_heads, right_heads = (np.broadcast_to(side.by_head, size) for side in (a, b))
    note_heads(columns["status"], left_heads, right_heads, ("left", "right"))
    return {name: c if len(c) == size else c.repeat(size) for name, c in columns.items()}


def _of_terms(job: Job, a: Resolved, b: Resolved) -> dict[str, Array]:
    name, store = job.measure.name, job.store
    scored = job.scorer.pairs(job.usable(a), job.usable(b), job.options["workers"])
    parts = {f"{name}_{part}": getattr(scored, part) for part in ("left", "right", "subsumer")}
    columns = {part: synset_names(store, numbers) for part, numbers in parts.items()}
    if not store.info.is_wordnet:  # a taxonomy's labels need not be unique
        columns |= {f"{part}_id": synset_ids(store, numbers) for part, numbers in parts.items()}
    return {name: scored.scores} | columns


def _of_sets(job: SetJob, a: Sets, b: Sets) -> dict[str, Array]:
    name, sides = job.measure.name, (("left", a), ("right", b))
    return (
        {f"{side}_label": sets.labels for side, sets in sides if sets.labels is not None}
        | {name: job.scores(a, b)}
        | {
            f"{name}_{side}_unknown": job.unknown_members(sets)
            for side, sets in sides
            if not sets.literal
        }
    )


def note_heads(statuses: Array, left: Bools, right: Bools, sides: tuple[str, str]) -> None:
    """Where a pair has a score only by the head word of a phrase, make its status say so."""
    rows = np.flatnonzero(left | right)
    rows = rows[statuses[rows] == "ok"]
    notes = np.array([f"ok, {side} by head word" for side in (*sides, "both")], object)
    statuses[rows] = notes[left[rows] + 2 * right[rows] - 1]


def synset_names(store: Store, numbers: Ints) -> Array:
    """The name of each synset, or None for -1."""
    return _texts(store, "name", numbers, VIRTUAL_ROOT)


def synset_ids(store: Store, numbers: Ints) -> Array:
    """The id of each synset, or None for -1 and for a virtual root."""
    return _texts(store, "id", numbers, None)


def _texts(store: Store, field: Literal["id", "name"], numbers: Ints, root: Any) -> Array:
    distinct, places = np.unique(numbers, return_inverse=True)
    texts = np.where(distinct < 0, np.array(None), root)
    real = (distinct >= 0) & (distinct < store.info.size)
    texts[real] = store.texts(field, distinct[real])
    return texts[places]
