"""Scores with their reasons: the winning senses, where they meet, and each row's status."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wngraph.arrays import Array, Ints
from wngraph.errors import InputError
from wngraph.job import STATUSES, Job, resolve_pairs
from wngraph.options import Options
from wngraph.stores.base import Store
from wngraph.terms import Terms

VIRTUAL_ROOT = "(virtual root)"


def comparison(
    store: Store, left: Terms, right: Terms, measures: Sequence[Any], options: Options
) -> dict[str, Array]:
    """The columns of ``Graph.compare``. The status is that of the first measure with no score."""
    jobs = [Job(store, measure, options) for measure in measures]
    if len({job.measure for job in jobs}) > len({job.measure.name for job in jobs}):
        raise InputError("Two of these measures have one name, so their columns would clash.")
    a, b = resolve_pairs(store, left, right, options)
    columns: dict[str, Array] = {"left": a.terms, "right": b.terms}
    status = np.zeros(len(a), np.int8)
    for job in jobs:
        name = job.measure.name
        scored = job.scorer.pairs(job.usable(a), job.usable(b), options.workers)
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
