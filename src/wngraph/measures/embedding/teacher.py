"""The scores that the vectors are trained to imitate, from a short walk for every row."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array, vstack

from wngraph._base.arrays import Array, Ints, starts_of
from wngraph._base.jit import Kernel
from wngraph.measures.walk.push import Walk, Walker
from wngraph.measures.walk.seeds import Seeds
from wngraph.stores.index import Index

TOLERANCE = 1e-4
NODES_KEPT = 600  # of each walk
LEAST_LEANING = 0.004
ONE = 2**14  # walks and leanings are held as whole numbers, in units of 1 / ONE

_BLOCK = 4096  # walks in hand at once
_ENTRY_COST = 2  # uncompiled microseconds


class Teacher:
    """Each row's walk, and its leaning to one end or the other of each pair of antonyms."""

    def __init__(self, walks: csr_array, leanings: csr_array) -> None:
        self.walks, self.leanings = walks, leanings

    def scores(self, rows: Ints) -> tuple[Array, Array]:
        """The relatedness and the opposition of every two of these rows."""
        cosines, agreement = _all_products(self.walks, rows), _all_products(self.leanings, rows)
        related = -0.03 + 1.03 / 0.9 * (np.sqrt(np.sqrt(cosines + 1e-4)) - 0.1)
        return related, np.sqrt(np.maximum(-agreement, 0))


def teacher_for(
    index: Index, network: Index, seeds: Seeds, workers: int | None, done: Callable[[int], object]
) -> Teacher:
    walker = Walker(network, TOLERANCE)
    width = walker.edges.size
    ends = np.unique(np.sort(np.column_stack(index.links(("ANTONYM",)))), axis=0)
    signs = np.tile(np.array([1, -1], np.int16), len(ends))
    sides = csr_array((signs, (ends.ravel(), np.arange(ends.size) // 2)), (width, len(ends)))
    # Filled in place, since these are most of the memory that training takes.
    nodes = np.empty(seeds.size * min(NODES_KEPT, width), np.int32)
    values = np.empty(len(nodes), np.int16)
    lengths, leanings, end = np.zeros(seeds.size, int), [], 0
    for first in range(0, seeds.size, _BLOCK):
        rows, start = np.arange(first, min(first + _BLOCK, seeds.size)), end
        for row, walk in zip(rows, walker.new_walks(seeds.take(rows), workers), strict=True):
            walk = _shortened(walk)
            lengths[row] = len(walk.nodes)
            place = slice(end, end := end + len(walk.nodes))
            nodes[place], values[place] = walk
        leaning = _matrix(lengths[rows], nodes[start:end], values[start:end], width) @ sides
        leaning.data[np.abs(leaning.data) < LEAST_LEANING * ONE] = 0
        leaning.eliminate_zeros()
        leanings.append(leaning.sorted_indices())
        done(len(rows))
    return Teacher(_matrix(lengths, nodes[:end], values[:end], width), vstack(leanings, "csr"))


def _shortened(walk: Walk) -> Walk:
    nodes, values = walk
    if len(nodes) > NODES_KEPT:
        kept = values > np.partition(values, -NODES_KEPT - 1)[-NODES_KEPT - 1]
        if not kept.any():  # they are all equal
            kept[:NODES_KEPT] = True
        nodes, values = nodes[kept], values[kept]
    return Walk(nodes, np.rint(values * (ONE / np.linalg.norm(values))))


def _matrix(lengths: Ints, columns: Ints, values: Array, width: int) -> csr_array:
    return csr_array((values, columns, starts_of(lengths).astype(np.int32)), (len(lengths), width))


def _all_products(vectors: csr_array, rows: Ints) -> Array:
    """The dot product of every two of these rows, and 0 on the diagonal."""
    batch, products = vectors[rows], np.zeros((len(rows), len(rows)), np.int32)
    owners = np.repeat(np.arange(len(rows), dtype=np.uint8), np.diff(batch.indptr))
    entries = owners, batch.indices.astype(np.uint32), batch.data
    scratch = np.zeros(batch.shape[1], np.uint32), *np.empty((3, batch.nnz), np.uint32)
    _add_products(_ENTRY_COST * batch.nnz, *entries, *scratch, products)
    return (products + products.T).astype(np.float32) / ONE**2


@Kernel
def _add_products(
    rows: Ints,
    columns: Ints,
    values: Ints,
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
            out[rows[entry], rows[partner]] += values[entry] * values[partner]
            entries[waiting], partners[waiting] = entry, before[partner]
            waiting += before[partner] > 0
