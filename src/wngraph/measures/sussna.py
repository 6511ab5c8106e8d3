"""Sussna (1993): the cheapest path over is-a, part and antonym links, in any direction.

Most nouns hang in trees off a small core that holds every cycle. A path can only climb out of
such a tree, so the search is confined to the core.
"""

import heapq
import math
from itertools import pairwise

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints, starts_of
from wngraph._base.jit import Kernel, in_threads
from wngraph._base.records import HOLONYM_TYPES
from wngraph.engine.routes import Hop, hops_to, merged
from wngraph.engine.scorer import Evidence, Measure, SenseScorer
from wngraph.stores.base import Store
from wngraph.stores.reach import Leg, Steps, cheapest
from wngraph.terms.options import Options

_LINKS = ("HYPERNYM", *HOLONYM_TYPES, "ANTONYM")
_ANTONYM_WEIGHT = 2.5
_GRAIN = 2.0**-44  # multiples of it add up exactly, so a path costs the same from either end
_SEARCH_COST = 10_000  # uncompiled microseconds


class Sussna(SenseScorer):
    def __init__(self, store: Store, options: Options) -> None:
        super().__init__(store)
        self._store = store
        self._size = store.info.size + 1  # the last is the nouns' virtual root
        self._edges = _edges(store, options["virtual_root"])
        self._trees, core = _peeled(self._edges, self._size)
        starts = starts_of(np.bincount(core.rows, minlength=self._size))
        self._core = (starts, core.nodes, core.costs)

    def synset_pairs(self, a: Ints, b: Ints, workers: int | None) -> Floats:
        distances = np.empty(len(a))
        run = _distances.chosen_for(_SEARCH_COST * len(a))

        def search(first: int, last: int) -> None:
            scratch = np.empty((2, self._size)), np.full((2, self._size), -1, np.int32)
            run(first, last, a, b, *self._trees, *self._core, *scratch, distances)

        in_threads(search, len(a), workers if len(a) > 50 else 1)
        return np.where(distances < np.inf, 1 / (1 + distances), np.nan)

    def evidence(self, a: int, b: int, subsumer: int) -> Evidence:
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import dijkstra

        rows, nodes, costs = self._edges
        graph = csr_array((costs, (rows, nodes)), (self._size, self._size))
        (distances,), (toward_b,) = dijkstra(graph, indices=[b], return_predecessors=True)
        path = [a]
        while path[-1] != b:
            path.append(int(toward_b[path[-1]]))
        return Evidence(
            {"distance": distances[a].item()}, [self._hop(*ends) for ends in pairwise(path)]
        )

    def _hop(self, source: int, target: int) -> Hop:
        if self._size - 1 in (source, target):
            return Hop(source, "HYPERNYM", source > target, target)
        return next(
            h for h in hops_to(self._store, Leg(_LINKS, _LINKS), target) if h.source == source
        )


def _edges(store: Store, virtual_root: bool) -> Steps:
    """Every link between nouns, in both directions, with its cost."""
    index, root, nouns = store.index(), store.info.size, store.info.span("n").stop
    depth = np.append(index["depth"], 1)
    parts = []
    for types in (("HYPERNYM",), HOLONYM_TYPES, ("ANTONYM",)):
        x, y = index.links(types)
        wanted = (x < nouns) & (y < nouns) & (x != y)
        x, y = x[wanted], y[wanted]
        if types == ("HYPERNYM",) and virtual_root and "n" in store.info.rooted:
            tops = np.flatnonzero(depth[:nouns] == 1)
            x, y = np.append(x, tops), np.append(y, np.full(len(tops), root))
        x, y, _ = cheapest(x, y, x)
        both_ways = (2 - 1 / np.bincount(x)[x]) + (2 - 1 / np.bincount(y)[y])
        weight = _ANTONYM_WEIGHT if types == ("ANTONYM",) else both_ways / 2
        cost = np.round(weight / np.maximum(depth[x], depth[y]) / _GRAIN) * _GRAIN
        parts += [Steps(x, y, cost), Steps(y, x, cost)]
    return merged(parts)


def _peeled(edges: Steps, size: int) -> tuple[tuple[Array, ...], Steps]:
    """Strip leaves until only the core is left.

    For each synset this gives its one neighbour toward the core, the cost of that link, and the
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
def _distances(
    first: int,
    last: int,
    a: Ints,
    b: Ints,
    inward: Ints,
    inward_cost: Array,
    rank: Ints,
    starts: Ints,
    targets: Ints,
    costs: Array,
    distance: Array,
    search_of: Ints,
    out: Array,
) -> None:
    """Dijkstra's search from both ends. The one from a goes on where it stopped, if it can."""
    origins, searches, heaps = [-1, -1], [-1, -1], [[(0.0, 0)], [(0.0, 0)]]
    for row in range(first, last):
        x, y, climbed = int(a[row]), int(b[row]), 0.0
        while x != y and (inward[x] >= 0 or inward[y] >= 0):
            if rank[x] < rank[y]:
                climbed, x = climbed + inward_cost[x], inward[x]
            else:
                climbed, y = climbed + inward_cost[y], inward[y]
        if x == y:
            out[row] = climbed
            continue
        for side, origin in enumerate((x, y)):
            if side == 1 or origin != origins[side]:
                origins[side], searches[side], heaps[side] = origin, row, [(0.0, origin)]
                distance[side, origin], search_of[side, origin] = 0.0, row
        best = distance[0, y] if search_of[0, y] == searches[0] else math.inf
        side = 1
        while heaps[0] and heaps[1] and heaps[0][0][0] + heaps[1][0][0] < best:
            side = 1 - side
            heap, search = heaps[side], searches[side]
            reached, node = heapq.heappop(heap)
            if reached > distance[side, node]:
                continue
            for link in range(starts[node], starts[node + 1]):
                target, onward = targets[link] + 0, reached + costs[link]
                if search_of[side, target] != search or onward < distance[side, target]:
                    distance[side, target], search_of[side, target] = onward, search
                    heapq.heappush(heap, (onward, target))
                    if search_of[1 - side, target] == searches[1 - side]:
                        best = min(best, onward + distance[1 - side, target])
        out[row] = climbed + best


SUSSNA = Measure(
    "sussna",
    Sussna,
    "Sussna similarity, 1 / (1 + distance), where links cost less the deeper and rarer they are.",
    pos="n",
)
