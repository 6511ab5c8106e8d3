"""Sussna (1993): the cheapest path over is-a, part and antonym links, in any direction.

The score is 1 / (1 + its cost). From "Word sense disambiguation for free-text indexing using a
massive semantic network".

>>> import wngraph
>>> round(wngraph.open().similarity("dog.n.01", "cat.n.01", measure="sussna"), 2)
0.75
"""

from itertools import pairwise

import numpy as np

from wngraph._base.arrays import Floats, Ints
from wngraph._base.records import HOLONYM_TYPES
from wngraph.engine.routes import Hop, hops_to, joined
from wngraph.engine.scorer import Evidence, Measure, SenseScorer
from wngraph.engine.shortest_paths import Network
from wngraph.stores.base import Store
from wngraph.stores.reach import Leg, Steps, cheapest
from wngraph.terms.options import Options

_LINKS = ("HYPERNYM", *HOLONYM_TYPES, "ANTONYM")
_ANTONYM_WEIGHT = 2.5
_GRAIN = 2.0**-44  # multiples of it add up exactly, so a path costs the same from either end


class Sussna(SenseScorer):
    def __init__(self, store: Store, options: Options) -> None:
        super().__init__(store)
        self._store = store
        self._size = store.info.size + 1  # the last is the nouns' virtual root
        self._network = Network(_edges(store, options["virtual_root"]), self._size)

    def synset_pairs(self, a: Ints, b: Ints, workers: int | None) -> Floats:
        distances = self._network.distances(a, b, workers)
        return np.where(distances < np.inf, 1 / (1 + distances), np.nan)

    def evidence(self, a: int, b: int, subsumer: int) -> Evidence:
        distance = self._network.distances(np.array([a]), np.array([b]), 1).item()
        hops = [self._hop(*ends) for ends in pairwise(self._network.path(a, b))]
        return Evidence({"distance": distance}, hops)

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
    return cheapest(*joined(parts))


SUSSNA = Measure(
    "sussna",
    Sussna,
    "Sussna similarity, 1 / (1 + distance), where links cost less the deeper and rarer they are.",
    pos="n",
)
