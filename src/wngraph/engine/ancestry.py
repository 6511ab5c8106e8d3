"""What lies above a whole group of synsets, and the information content that sets give."""

import numpy as np

from wngraph._base.arrays import Floats, Ragged, starts_of, starts_run
from wngraph.errors import InputError
from wngraph.stores.base import Store
from wngraph.stores.embedded import embedded
from wngraph.terms.resolved import resolve
from wngraph.terms.sets import Sets


def ancestors_of(store: Store, synsets: Ragged) -> Ragged:
    """For each row, its synsets and all those above them, once each and in order."""
    steps = store.ancestors().steps(synsets.values)
    real = steps.nodes < store.info.size
    keys = np.sort(synsets.owners()[steps.rows[real]] << 32 | steps.nodes[real])
    keys = keys[starts_run(keys)]
    starts = starts_of(np.bincount(keys >> 32, minlength=synsets.size))
    return Ragged(starts, (keys & 0xFFFFFFFF).astype(np.int32))


def sets_ic(store: Store, sets: Sets) -> Floats:
    """-ln of the share of sets that hold each synset or anything below it, with no smoothing.

    Only sets with a known member count and, where a graph keeps its trees apart, only those that
    reach into the synset's own tree. A synset that no set reaches would have an infinite value. It
    gets the greatest of its ancestors' values, since the sets do not tell it from them.
    """
    resolve(store, sets.vocabulary)  # refuses sets of another graph
    reached = ancestors_of(store, sets.merged().senses)
    size = store.info.size
    counts = np.bincount(reached.values, minlength=size)
    if not counts.any():
        raise InputError(f"No member of the sets for ic is in {store.info.title}.")
    steps = embedded(store).ancestors().steps(np.arange(size))
    rows, above = steps.rows[steps.nodes < size], steps.nodes[steps.nodes < size]
    totals = np.full(size, np.count_nonzero(reached.lengths()))
    if store.info.separate_trees:
        totals[:] = 0
        np.maximum.at(totals, rows, counts[above])
    seen = counts > 0
    own, ic = np.zeros(size), np.zeros(size)
    own[seen] = np.log(totals[seen] / counts[seen])
    np.maximum.at(ic, rows, own[above])
    return ic
