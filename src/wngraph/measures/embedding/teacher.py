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
from wngraph.measures.embedding.leanings import ONE
from wngraph.measures.embedding.sources import ancestor_vectors, taxonomy_shares
from wngraph.measures.walk.antonyms import Antonyms, opposition
from wngraph.measures.walk.push import Walker, as_matrix
from wngraph.measures.walk.seeds import Seeds
from wngraph.stores.index import Index

TOLERANCE = 5e-5
HEAVY = 0.05  # a node with this value in a walk is always kept
LEAST_LEANING = 0.008
ANCESTOR_SHARE = 0.15
OPPOSITION_WEIGHT = 1.5

_BLOCK = 512  # whole walks in a thread's hands at once
_ENTRY_COST = 4  # uncompiled microseconds


class Lesson(NamedTuple):
    """Some rows, with two square arrays for every two of them."""

    rows: Ints
    related: Array
    targets: Array  # for their cosines: how related they are, less how opposed


class Teacher(NamedTuple):
    """Each row's sampled walk, its leanings on the pairs of antonyms, and its ancestors."""

    walks: csr_array
    leanings: csr_array
    ancestors: csr_array
    shares: Array  # see sources.taxonomy_shares

    def lesson(self, rows: Ints) -> Lesson:
        """For up to 256 rows."""
        cosines = _all_products(self.walks[rows], round(HEAVY * ONE)).clip(max=1)
        # The measure walk, stretched so that walks that never meet get about 0.
        walks = -0.03 + 1.03 / 0.9 * (np.sqrt(np.sqrt(cosines + 1e-4)) - 0.1)
        comparable = self.shares[rows] @ self.shares[rows].T
        ancestors = np.minimum(_all_products(self.ancestors[rows]), comparable)
        related = walks + ANCESTOR_SHARE * (ancestors - comparable * walks)
        opposed = opposition(_all_products(self.leanings[rows]))
        return Lesson(rows, related, related - OPPOSITION_WEIGHT * opposed)


def teacher_for(
    index: Index, network: Index, seeds: Seeds, workers: int | None, done: Callable[[int], object]
) -> Teacher:
    """Walk from every row. ``done`` is told of each so many walks."""
    walker = Walker(network, TOLERANCE)
    width = walker.edges.size
    antonyms = Antonyms(index).matrix()
    least_kept = (HEAVY * np.random.default_rng(0).random(width)).astype(np.float32)
    blocks = np.array_split(np.arange(seeds.size), seeds.size // _BLOCK + 1)
    parts: dict[int, tuple[csr_array, csr_array]] = {}

    def run(first: int, last: int) -> None:
        for number in range(first, last):
            walks = as_matrix(walker.new_walks(seeds.take(blocks[number]), 1), width)
            leanings = (walks @ antonyms).sorted_indices()
            parts[number] = (
                _kept(walks, walks.data >= least_kept[walks.indices]),
                _kept(leanings, np.abs(leanings.data) >= LEAST_LEANING),
            )
            done(len(blocks[number]))

    in_threads(run, len(blocks), workers)
    walks, leanings = zip(*(parts[number] for number in range(len(blocks))), strict=True)
    ancestors, shares = ancestor_vectors(index, seeds), taxonomy_shares(index, seeds)
    ancestors = _kept(ancestors, ancestors.data > 0)
    return Teacher(vstack(walks, "csr"), vstack(leanings, "csr"), ancestors, shares)


def _kept(vectors: csr_array, wanted: Array) -> csr_array:
    places = np.flatnonzero(wanted)
    values = np.rint(vectors.data[places] * ONE).astype(np.int16)
    starts = np.searchsorted(places, vectors.indptr).astype(np.int32)
    return csr_array((values, vectors.indices[places].astype(np.int32), starts), vectors.shape)


def _all_products(batch: csr_array, floor: int = -2 * ONE) -> Array:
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
