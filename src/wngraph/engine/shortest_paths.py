"""Exact shortest paths in an undirected network that is mostly trees.

The trees hang off a small core that holds every cycle. A path can only climb out of such a tree, so
the search is confined to the core. A large job is steered by the distances to a few landmarks:
Goldberg and Harrelson (2005), "Computing the shortest path: A* search meets graph theory".
"""

import heapq
import math
from functools import cached_property
from typing import Any

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints, starts_of, starts_run
from wngraph._base.jit import Kernel, in_threads
from wngraph.stores.reach import Steps

_SEARCH_COST = 10_000  # uncompiled microseconds
_CLIMB_COST = 5
_LANDMARKS = 64
_WORTH_LANDMARKS = 1000  # searches
_WORTH_A_SWEEP = 75  # targets of one source, for which it is quicker to reach the whole core
_UNITS = 2**30  # whole numbers in which the longest distance to a landmark is counted


class Network:
    def __init__(self, edges: Steps, size: int) -> None:
        """``edges`` has each in both directions."""
        self._edges, self._size = edges, size
        self._trees, core = _peeled(edges, size)
        nodes = core.rows[starts_run(core.rows)]
        self._core_number = np.full(size, -1)
        self._core_number[nodes] = np.arange(len(nodes))
        starts = starts_of(np.bincount(self._core_number[core.rows]))
        self._core = starts, self._core_number[core.nodes], core.costs
        self._searches = 0

    def distances(self, a: Ints, b: Ints, workers: int | None) -> Floats:
        """From each of ``a`` to its partner in ``b``; infinite if nothing joins them."""
        a, b, total = a.astype(np.int64), b.astype(np.int64), np.zeros(len(a))
        _climb(_CLIMB_COST * len(a), *self._trees, a, b, total)
        x, y = self._core_number[a], self._core_number[b]
        total[(a != b) & ((x < 0) | (y < 0))] = np.inf
        rows = np.flatnonzero((a != b) & (x >= 0) & (y >= 0))
        pairs, places = np.unique(x[rows] << 32 | y[rows], return_inverse=True)
        total[rows] += self._in_core(pairs >> 32, pairs & 0xFFFFFFFF, workers)[places]
        return total

    def path(self, a: int, b: int) -> list[int]:
        """The nodes of a shortest path, which must exist."""
        starts = starts_of(np.bincount(self._edges.rows, minlength=self._size))
        _, toward_b = _sweep(starts, *self._edges[1:], b, return_predecessors=True)
        path = [a]
        while path[-1] != b:
            path.append(int(toward_b[path[-1]]))
        return path

    def _in_core(self, x: Ints, y: Ints, workers: int | None) -> Floats:
        """The distances of pairs that are sorted by ``x``."""
        found = np.full(len(x), np.nan)
        sources, firsts, counts = np.unique(x, return_index=True, return_counts=True)
        for i in np.flatnonzero(counts >= _WORTH_A_SWEEP):
            rows = slice(firsts[i], firsts[i] + counts[i])
            found[rows] = _sweep(*self._core, sources[i])[y[rows]]
        rest = np.flatnonzero(np.isnan(found))
        self._searches += len(rest)
        size = len(self._core[0]) - 1
        unsteered = np.zeros((size, 0), np.int32), 0.0
        landmarks = self._landmarks if self._searches > _WORTH_LANDMARKS else unsteered
        run = _search.chosen_for(_SEARCH_COST * len(rest))

        def search(first: int, last: int) -> None:
            scratch = np.empty((2, size)), np.full((2, size), -1, np.int32)
            run(rest[first:last], x, y, *self._core, *landmarks, *scratch, found)

        in_threads(search, len(rest), workers if len(rest) > 50 else 1)
        return found

    @cached_property
    def _landmarks(self) -> tuple[Array, float]:
        """Each node's distance to each landmark, and its unit.

        Costs are rounded down first, so that no rounding can make a lower bound too high.
        """
        starts, targets, costs = self._core
        chosen = np.linspace(0, len(starts) - 2, _LANDMARKS).astype(int)
        unit = 2.0 ** math.ceil(math.log2(costs.sum() / _UNITS))
        far = _sweep(starts, targets, np.floor(costs / unit), chosen)
        return np.ascontiguousarray(np.nan_to_num(far.T, posinf=0), np.int32), unit


def _sweep(starts: Ints, targets: Ints, costs: Floats, sources: Any, **options: Any) -> Any:
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    graph: Any = csr_array((costs, targets, starts), (len(starts) - 1,) * 2)
    return dijkstra(graph, indices=sources, **options)


def _peeled(edges: Steps, size: int) -> tuple[tuple[Array, ...], Steps]:
    """Strip leaves until only the core is left.

    For each node this gives its one neighbour toward the core, the cost of that link, and the
    round in which it was stripped; the core outlasts every round.
    """
    inward, cost, rank = np.full(size, -1, np.int32), np.zeros(size), np.full(size, size, np.int32)
    for round_ in range(size):
        rows, nodes, costs = edges
        is_leaf = np.bincount(rows, minlength=size) == 1
        stripped = is_leaf[rows] & (~is_leaf[nodes] | (rows > nodes))  # of two leaves, one stays
        if not stripped.any():
            break
        leaves = rows[stripped]
        inward[leaves], cost[leaves], rank[leaves] = nodes[stripped], costs[stripped], round_
        edges = Steps(*(column[(inward[rows] < 0) & (inward[nodes] < 0)] for column in edges))
    return (inward, cost, rank), edges


@Kernel
def _climb(inward: Ints, cost: Array, rank: Ints, a: Ints, b: Ints, climbed: Array) -> None:
    """Move both ends of each pair toward the core, until they meet or are in it."""
    for row in range(len(a)):
        while a[row] != b[row] and (inward[a[row]] >= 0 or inward[b[row]] >= 0):
            end = a if rank[a[row]] < rank[b[row]] else b
            climbed[row] += cost[end[row]]
            end[row] = inward[end[row]]


@Kernel
def _search(
    rows: Ints,
    a: Ints,
    b: Ints,
    starts: Ints,
    targets: Ints,
    costs: Array,
    landmarks: Array,
    unit: float,
    distance: Array,
    search_of: Ints,
    out: Array,
) -> None:
    """A* from both ends. A heap holds a node's priority, its distance and the node."""
    for row in rows:
        x, y, best = a[row], b[row], math.inf
        heaps = [[(-math.inf, 0.0, x)], [(-math.inf, 0.0, y)]]
        distance[0, x] = distance[1, y] = 0.0
        search_of[0, x] = search_of[1, y] = row
        while heaps[0] and heaps[1] and heaps[0][0][0] + heaps[1][0][0] < best:
            side = 0 if len(heaps[0]) <= len(heaps[1]) else 1
            heap = heaps[side]
            _, reached, node = heapq.heappop(heap)
            if reached > distance[side, node]:
                continue
            for link in range(starts[node], starts[node + 1]):
                target, onward = targets[link], reached + costs[link]
                if search_of[side, target] == row and onward >= distance[side, target]:
                    continue
                distance[side, target], search_of[side, target] = onward, row
                if search_of[1 - side, target] == row:
                    best = min(best, onward + distance[1 - side, target])
                to_x = to_y = np.int32(0)
                for k in range(landmarks.shape[1]):
                    to_x = max(to_x, abs(np.int32(landmarks[target, k] - landmarks[x, k])))
                    to_y = max(to_y, abs(np.int32(landmarks[target, k] - landmarks[y, k])))
                ahead, behind = (int(to_x), int(to_y)) if side else (int(to_y), int(to_x))
                if onward + ahead * unit < best:
                    heapq.heappush(heap, (onward + (ahead - behind) * unit / 2, onward, target))
        out[row] = best
