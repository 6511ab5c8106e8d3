"""Personalised PageRank from a term's senses, as a sparse vector."""

from collections import OrderedDict
from collections.abc import Hashable
from threading import Lock
from typing import Any, NamedTuple

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints, starts_of
from wngraph._base.jit import Kernel, in_threads
from wngraph.engine.cosines import unit
from wngraph.measures.walk.seeds import Seeds
from wngraph.stores.index import Index

DAMPING = 0.85
TOLERANCE = 1e-5  # a node passes its mass on once it holds this much for each neighbour
SMALLEST = 2e-6  # probabilities below this are dropped

_REMEMBERED = 8192  # walks, of about 50 kB each
_WALK_COST = 30_000  # uncompiled microseconds
_WORTH_THREADS = 64  # walks


class Walk(NamedTuple):
    """A sparse vector: uint32 nodes and their float32 values."""

    nodes: Array
    values: Array


def as_matrix(walks: list[Walk], width: int) -> Any:
    """A sparse matrix with a row for each walk."""
    from scipy.sparse import csr_array

    nodes, values = zip(*walks, strict=True)
    starts = starts_of(np.array([len(row) for row in nodes])).astype(np.int32)
    parts = np.concatenate(values), np.concatenate(nodes).view(np.int32), starts
    return csr_array(parts, (len(walks), width))


class Walker:
    def __init__(self, network: Index, tolerance: float = TOLERANCE) -> None:
        self.edges, self.share = network.ragged("edges"), network["share"]
        self.limits = tolerance * self.edges.lengths()
        self.scale = (1 + network["degree"]) ** -0.5  # hubs say little about a term
        self._recent: OrderedDict[Hashable, Walk] = OrderedDict()
        self._lock = Lock()

    def walks(self, seeds: Seeds, workers: int | None) -> list[Walk]:
        """Each term's sqrt(probability * scale), at unit length. Empty if it has no senses."""
        keys = seeds.keys()
        with self._lock:
            walks = {key: self._recent[key] for key in keys if key in self._recent}
        if new := {key: row for row, key in enumerate(keys) if key not in walks}:
            made = self.new_walks(seeds.take(np.array(list(new.values()))), workers)
            walks.update(zip(new, made, strict=True))
        with self._lock:
            for key, walk in walks.items():
                self._recent[key] = walk
                self._recent.move_to_end(key)
            while len(self._recent) > _REMEMBERED:
                self._recent.popitem(last=False)
        return [walks[key] for key in keys]

    def new_walks(self, seeds: Seeds, workers: int | None) -> list[Walk]:
        """The same as ``walks``, but neither looked up nor remembered."""
        push, size = _push.chosen_for(_WALK_COST * seeds.size), self.edges.size
        walks: dict[int, Walk] = {}

        def run(first: int, last: int) -> None:
            received, due, amounts = np.zeros(size), self.limits.copy(), np.empty(size)
            reached, ready = np.empty((2, size + 1), np.uint32)
            graph = (*self.edges, self.share, self.limits)
            for row in range(first, last):
                senses = slice(*seeds.senses.starts[row : row + 2])
                start = seeds.senses.values[senses].astype(np.uint32), seeds.weights[senses]
                count = push(*start, *graph, received, due, amounts, reached, ready)
                nodes = reached[:count].copy()
                walks[row] = Walk(nodes, unit(np.sqrt(amounts[:count] * self.scale.take(nodes))))

        in_threads(run, seeds.size, workers if seeds.size >= _WORTH_THREADS else 1)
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
