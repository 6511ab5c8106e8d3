"""Scores with their reasons: the winning senses, where they meet, and each row's status."""

from collections.abc import Sequence

import numpy as np

from wngraph._base.arrays import Array, Ints
from wngraph.errors import InputError
from wngraph.jobs.job import STATUSES, Job
from wngraph.stores.base import Store
from wngraph.terms.resolved import Terms
from wngraph.terms.selection import select_pairs

VIRTUAL_ROOT = "(virtual root)"


def comparison(jobs: Sequence[Job], left: Terms, right: Terms) -> dict[str, Array]:
    """The columns of ``Graph.compare``. The status is that of the first measure with no score."""
    if not jobs:
        raise InputError("Name at least one measure.")
    store, options = jobs[0].store, jobs[0].options
    if len({job.measure for job in jobs}) > len({job.measure.name for job in jobs}):
        raise InputError("Two of these measures have one name, so their columns would clash.")
    a, b = select_pairs(store, left, right, options)
    columns: dict[str, Array] = {"left": a.terms, "right": b.terms}
    status = np.zeros(len(a), np.int8)
    for job in jobs:
        name = job.measure.name
        scored = job.scorer.pairs(job.usable(a), job.usable(b), options["workers"])
        columns[name] = scored.scores
        for part in ("left", "right", "subsumer"):
            columns[f"{name}_{part}"] = synset_names(store, getattr(scored, part))
        status = np.where(status, status, job.statuses(a, b, scored.scores))
    columns["status"] = np.array(STATUSES, object)[status]
    return columns


def synset_names(store: Store, numbers: Ints) -> Array:
    """The name of each synset, or None for -1."""
    distinct, places = np.unique(numbers, return_inverse=True)
    names = np.where(distinct < 0, np.array(None), VIRTUAL_ROOT)
    real = (distinct >= 0) & (distinct < store.info.size)
    names[real] = store.texts("name", distinct[real])
    return names[places]
