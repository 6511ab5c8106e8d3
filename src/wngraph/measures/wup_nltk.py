"""Wu-Palmer exactly as NLTK 3 computes it, for reproducing published numbers.

It is not symmetric, not always 1 on itself, and gives any two synsets a score.
"""

import numpy as np

from wngraph._base.arrays import Bools, Floats, Ints
from wngraph.engine.routes import trace
from wngraph.engine.scorer import Evidence, Measure, SenseScorer
from wngraph.stores.base import Store
from wngraph.stores.reach import ANCESTORS, Steps
from wngraph.terms.options import Options

_ROOT = -1


class NltkWuPalmer(SenseScorer):
    def __init__(self, store: Store, options: Options) -> None:
        super().__init__(store, mixed=True)
        self._store = store
        self._virtual_root = options["virtual_root"]

    def synset_pairs(self, a: Ints, b: Ints, workers: int | None) -> Floats:
        _, depth, length = self._facts(a, b)
        return 2 * depth / (2 * depth + length)

    def evidence(self, a: int, b: int, subsumer: int) -> Evidence:
        top, depth, length = (int(fact[0]) for fact in self._facts(np.array([a]), np.array([b])))
        paths = (
            [] if top == _ROOT else [trace(self._store, [ANCESTORS], end, top) for end in (a, b)]
        )
        return Evidence({"depth": depth, "length": length}, *paths)

    def _facts(self, a: Ints, b: Ints) -> tuple[Ints, Ints, Floats]:
        """NLTK's subsumer, its depth, and the length of the path through it."""
        info = self._store.info
        has_root = (np.maximum(a, b) >= info.span("n").stop) | ("n" in info.rooted)
        has_root &= self._virtual_root
        above_a, above_b = self._ancestors(a), self._ancestors(b)
        top = self._subsumers(a, above_a, above_b, has_root)
        real = top != _ROOT
        above_top = self._ancestors(np.where(real, top, 0))
        length = np.zeros(len(a))
        for above in (above_a, above_b):
            shortest, farthest = np.full(len(a), np.inf), np.zeros(len(a))
            i, j = _shared(above, above_top)
            np.minimum.at(shortest, above.rows[i], above.costs[i] + above_top.costs[j])
            np.maximum.at(farthest, above.rows, above.costs)
            # NLTK hangs its root above a synset's farthest ancestor.
            length += np.where(real, shortest, np.where(has_root, farthest + 1, np.nan))
        return top, np.where(real, self._store.column("depth")[top], 1), length

    def _subsumers(self, a: Ints, above_a: Steps, above_b: Steps, has_root: Bools) -> Ints:
        """Of the common ancestors of greatest least depth: a itself, or else the first by name."""
        shared, _ = _shared(above_a, above_b)
        rows, nodes = above_a.rows[shared], above_a.nodes[shared]
        distinct, places = np.unique(nodes, return_inverse=True)
        by_name = np.argsort(np.argsort(self._store.texts("name", distinct), kind="stable"))[places]
        min_depth, is_a = self._store.column("min_depth")[nodes], nodes == a[rows]
        order = np.lexsort((by_name, ~is_a, -min_depth, rows))
        first = order[np.flatnonzero(np.diff(rows[order], prepend=-1))]
        # The root is as deep as the tops, and its name sorts before theirs.
        first = first[is_a[first] | (min_depth[first] > 1) | ~has_root[rows[first]]]
        top = np.full(len(a), _ROOT)
        top[rows[first]] = nodes[first]
        return top

    def _ancestors(self, numbers: Ints) -> Steps:
        steps = self._store.ancestors().steps(numbers)
        return Steps(*(column[steps.nodes < self._store.info.size] for column in steps))


def _shared(one: Steps, other: Steps) -> tuple[Ints, Ints]:
    """The places in each of the entries that have the same row and node."""
    x, y = [steps.rows.astype(np.int64) << 32 | steps.nodes for steps in (one, other)]
    return np.intersect1d(x, y, assume_unique=True, return_indices=True)[1:]


WUP_NLTK = Measure(
    "wup_nltk",
    NltkWuPalmer,
    "Wu-Palmer as NLTK computes it, 2 depth / (2 depth + length); not symmetric.",
    pos="nvar",
    mixed=True,
    symmetric=False,
)
