"""Personalised PageRank from a term's senses, as a sparse vector, and cosines of such vectors."""

from collections import OrderedDict
from collections.abc import Hashable
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wngraph.arrays import Array, Floats, Ints, starts_of
from wngraph.engine.jit import Kernel, in_threads
from wngraph.stores.index import Index
from wngraph.walks.seeds import Seeds

if TYPE_CHECKING:
    from scipy.sparse import csr_array

DAMPING = 0.85
TOLERANCE = 1e-5  # a node passes its mass on once it holds this much for each neighbour
SMALLEST = 2e-6  # probabilities below this are dropped

# Entries are whole multiples of 1 / _GRID. Sums of their products are then exact in float64, so
# a cosine is the same to the last bit whichever way round, and by whichever route, it is taken.
_GRID = 2.0**24
_BLOCK = 1024  # walks in hand on each side
_REMEMBERED = 4096  # walks, of about 45 kB each
_WALK_COST = 30_000  # uncompiled microseconds
_PRODUCT_COST = 100


class Walk(NamedTuple):
    """A sparse vector of unit length."""

    nodes: Array
    values: Array


class Walker:
    def __init__(self, network: Index) -> None:
        self._edges, self._share = network.ragged("edges"), network["share"]
        self._limits = TOLERANCE * self._edges.lengths()
        self._scale = (1 + network["degree"]) ** -0.5  # hubs say little about a term
        self._recent: OrderedDict[Hashable, Walk] = OrderedDict()
        self._lock = Lock()

    def cosines(self, left: Seeds, i: Ints, right: Seeds, j: Ints, workers: int | None) -> Floats:
        """The cosine of each ``left[i]`` and ``right[j]``."""
        cosines, dense = np.empty(len(i)), np.zeros(self._edges.size)
        tiles = i // _BLOCK * (right.size // _BLOCK + 1) + j // _BLOCK
        order = np.lexsort((i, tiles))
        for tile in np.split(order, np.flatnonzero(np.diff(tiles[order])) + 1):
            a, b = self._some(left, i[tile], workers), self._some(right, j[tile], workers)
            for pairs in np.split(tile, np.flatnonzero(np.diff(i[tile])) + 1) if a else ():
                nodes, values = a[i[pairs[0]]]
                dense[nodes] = values
                partners = map(b.__getitem__, j[pairs].tolist())
                cosines[pairs] = [dense.take(walk.nodes) @ walk.values for walk in partners]
                dense[nodes] = 0
        return cosines

    def all_cosines(self, rows: Seeds, columns: Seeds, workers: int | None) -> Floats:
        """The cosine of every row with every column."""
        cosines = np.empty((rows.size, columns.size))
        for left in range(0, columns.size, _BLOCK):
            across = np.arange(left, min(left + _BLOCK, columns.size))
            by_node = self._stacked(columns.take(across), workers).tocsc()
            for top in range(0, rows.size, _BLOCK):
                down = np.arange(top, min(top + _BLOCK, rows.size))
                by_row = self._stacked(rows.take(down), workers)
                block = np.zeros((len(down), len(across)))
                sides = [part for m in (by_row, by_node) for part in (m.indptr, m.indices, m.data)]
                _products.over_rows(_PRODUCT_COST * block.size, len(down), workers, *sides, block)
                cosines[top : top + _BLOCK, left : left + _BLOCK] = block
        return cosines

    def walks(self, seeds: Seeds, workers: int | None) -> list[Walk]:
        keys = seeds.keys()
        with self._lock:
            walks = {key: self._recent[key] for key in keys if key in self._recent}
        new = {key: row for row, key in enumerate(keys) if key not in walks}
        if new:
            made = self._walk(seeds.take(np.array(list(new.values()))), workers)
            walks.update(zip(new, made, strict=True))
        with self._lock:
            for key, walk in walks.items():
                self._recent[key] = walk
                self._recent.move_to_end(key)
            while len(self._recent) > _REMEMBERED:
                self._recent.popitem(last=False)
        return [walks[key] for key in keys]

    def _some(self, seeds: Seeds, rows: Ints, workers: int | None) -> dict[int, Walk]:
        rows = np.unique(rows)
        return dict(zip(rows.tolist(), self.walks(seeds.take(rows), workers), strict=True))

    def _stacked(self, seeds: Seeds, workers: int | None) -> "csr_array":
        from scipy.sparse import csr_array

        nodes, values = zip(*self.walks(seeds, workers), strict=True)
        starts = starts_of(np.array([len(row) for row in nodes])).astype(np.int32)
        parts = np.concatenate(values), np.concatenate(nodes), starts
        return csr_array(parts, (seeds.size, self._edges.size))

    def _walk(self, seeds: Seeds, workers: int | None) -> list[Walk]:
        push, size = _push.chosen_for(_WALK_COST * seeds.size), self._edges.size
        walks: dict[int, Walk] = {}

        def run(first: int, last: int) -> None:
            received, due, amounts = np.zeros(size), self._limits.copy(), np.empty(size)
            reached, ready = np.empty((2, size + 1), np.uint32)
            graph = (*self._edges, self._share, self._limits)
            for row in range(first, last):
                senses = slice(*seeds.senses.starts[row : row + 2])
                start = seeds.senses.values[senses].astype(np.uint32), seeds.weights[senses]
                count = push(*start, *graph, received, due, amounts, reached, ready)
                nodes = reached[:count].astype(np.int32)
                squares = amounts[:count] * self._scale.take(nodes)
                values = np.rint(np.sqrt(squares / squares.sum()) * _GRID) / _GRID
                walks[row] = Walk(nodes, values.astype(np.float32))

        in_threads(run, seeds.size, workers if seeds.size > 32 else 1)
        return [walks[row] for row in range(seeds.size)]


@Kernel
def _push(
    senses: Ints,
    weights: Floats,
    starts: Ints,
    targets: Ints,
    share: Floats,
    limits: Floats,
    received: Floats,
    due: Floats,
    amounts: Floats,
    reached: Ints,
    ready: Ints,
) -> int:
    """Forward push, in rounds: all nodes that are over their limit pass their mass on at once.

    A node is ready when all that it has ``received`` exceeds what is ``due``. Both are left as they
    were found. The result is the first so many nodes of ``reached``, with their ``amounts``.
    """
    count = waiting = 0
    for k in range(len(senses)):
        received[senses[k]] = weights[k]
        reached[count] = ready[waiting] = senses[k]
        count += 1
        waiting += weights[k] > limits[senses[k]]
    while waiting:
        pushing = [ready[k] for k in range(waiting)]
        for k, node in enumerate(pushing):
            amounts[k] = DAMPING * (received[node] - (due[node] - limits[node]))
            due[node] = received[node] + limits[node]
        waiting = 0
        for k, node in enumerate(pushing):
            amount = amounts[k]
            for edge in range(starts[node], starts[node + 1]):
                target = targets[edge]
                before = received[target]
                received[target] = after = before + amount * share[edge]
                # Always write, and only sometimes advance: a branch here is unpredictable.
                reached[count] = ready[waiting] = target
                count += before == 0
                waiting += (before <= due[target]) & (due[target] < after)
    kept = 0
    for k in range(count):
        node = reached[k]
        reached[kept], amounts[kept] = node, (1 - DAMPING) * received[node]
        kept += amounts[kept] >= SMALLEST
        received[node], due[node] = 0.0, limits[node]
    return kept


@Kernel
def _products(
    first: int,
    last: int,
    row_starts: Ints,
    row_nodes: Ints,
    row_values: Array,
    node_starts: Ints,
    node_columns: Ints,
    node_values: Array,
    out: Floats,
) -> None:
    for row in range(first, last):
        for entry in range(row_starts[row], row_starts[row + 1]):
            node, value = row_nodes[entry], row_values[entry] * 1.0  # in float64
            for k in range(node_starts[node], node_starts[node + 1]):
                out[row, node_columns[k]] += value * node_values[k]
