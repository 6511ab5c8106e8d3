"""The scores that the vectors are trained to imitate, estimated from a sample of each walk.

Whole walks are too large to keep, and their heaviest nodes alone say nothing of distant terms. So
every walk keeps a light node with a chance in proportion to its value, by the same random numbers.
Scaled by those chances, the products of the samples are unbiased estimates of the true ones.

Daliri, Freire, Musco, Santos and Zhang (2024), "Sampling methods for inner product sketching".
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from wngraph._base.arrays import Array, Ints
from wngraph._base.jit import Kernel, in_threads
from wngraph.measures.walk.antonyms import Antonyms, opposition
from wngraph.measures.walk.push import Walker, as_matrix
from wngraph.measures.walk.seeds import Seeds
from wngraph.stores.index import Index

TOLERANCE = 5e-5
HEAVY = 0.05  # a node with this value in a walk is always kept
LEAST_LEANING = 0.008
ONE = 2**14  # walks and leanings are held as whole numbers, in units of 1 / ONE

_BLOCK = 512  # whole walks in a thread's hands at once
_ENTRY_COST = 4  # uncompiled microseconds


class Teacher(NamedTuple):
    """Each row's sampled walk, and its leaning to one end or the other of each pair of antonyms."""

    walks: csr_array
    leanings: csr_array

    def scores(self, rows: Ints) -> tuple[Array, Array]:
        """The walks' cosine and the opposition of every two of up to 256 rows."""
        cosines = _all_products(self.walks[rows], round(HEAVY * ONE))
        agreement = _all_products(self.leanings[rows], -2 * ONE)
        return cosines, opposition(agreement)


def teacher_for(
    index: Index, network: Index, seeds: Seeds, workers: int | None, done: Callable[[int], object]
) -> Teacher:
    """Walk from every row. ``done`` is told of each so many walks."""
    walker = Walker(network, TOLERANCE)
    width = walker.edges.size
    antonyms = Antonyms(index).matrix()
    least_kept = (HEAVY * np.random.default_rng(0).random(width)).astype(np.float32)
    blocks = np.array_split(np.arange(seeds.size), seeds.size // _BLOCK + 1)
    parts: dict[int, Teacher] = {}

    def run(first: int, last: int) -> None:
        for number in range(first, last):
            walks = as_matrix(walker.new_walks(seeds.take(blocks[number]), 1), width)
            leanings = (walks @ antonyms).sorted_indices()
            parts[number] = Teacher(
                _kept(walks, walks.data >= least_kept[walks.indices]),
                _kept(leanings, np.abs(leanings.data) >= LEAST_LEANING),
            )
            done(len(blocks[number]))

    in_threads(run, len(blocks), workers)
    return Teacher(*(vstack(part, "csr") for part in zip(*map(parts.pop, range(len(blocks))))))


def _kept(vectors: csr_array, wanted: Array) -> csr_array:
    places = np.flatnonzero(wanted)
    values = np.rint(vectors.data[places] * ONE).astype(np.int16)
    starts = np.searchsorted(places, vectors.indptr).astype(np.int32)
    return csr_array((values, vectors.indices[places].astype(np.int32), starts), vectors.shape)


def _all_products(batch: csr_array, floor: int) -> Array:
    """The dot product of every two rows, and 0 on the diagonal.

    The lesser of two factors counts as at least ``floor``, which makes up for the sampling.
    """
    size, width = batch.shape
    owners = np.repeat(np.arange(size, dtype=np.uint8), np.diff(batch.indptr))
    entries = owners, batch.indices.astype(np.uint32), batch.data
    scratch = np.zeros(width, np.uint32), *np.empty((3, batch.nnz), np.uint32)
    products = np.zeros((size, size), np.int32)
    _add_products(_ENTRY_COST * batch.nnz, *entries, floor, *scratch, products)
    return (products + products.T).astype(np.float32) / ONE**2


@Kernel
def _add_products(
    rows: Ints,
    columns: Ints,
    values: Ints,
    floor: int,
    latest: Ints,
    before: Ints,
    entries: Ints,
    partners: Ints,
    out: Ints,
) -> None:
    """Multiply each entry by the earlier ones in its column, which form a linked list.

    A link is 1 + an entry's place, or 0 at the end. All lists advance together, a link in each
    round, because a loop for each would end unpredictably and take three times as long.
    """
    waiting = 0
    for entry in range(len(columns)):
        before[entry] = partners[waiting] = link = latest[columns[entry]]
        entries[waiting], latest[columns[entry]] = entry, entry + 1
        waiting += link > 0
    while waiting:
        count, waiting = waiting, 0
        for k in range(count):
            entry, partner = entries[k], partners[k] - 1
            a, b = values[entry], values[partner]
            out[rows[entry], rows[partner]] += max(a, b) * max(min(a, b), floor)
            entries[waiting], partners[waiting] = entry, before[partner]
            waiting += before[partner] > 0
