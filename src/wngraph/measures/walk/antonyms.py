"""Opposition: how far two terms' walks lean to opposite ends of antonym links.

A walk's *leaning* on the antonyms u and v is walk[u] - walk[v]. A rare sense has little of the
walk, so its antonyms count for little.
"""

from typing import Any

import numpy as np

from wngraph._base.arrays import Array, Ragged
from wngraph.measures.walk.push import Walk
from wngraph.stores.index import Index


class Antonyms:
    def __init__(self, index: Index) -> None:
        size, (a, b) = index.info.size, index.links(("ANTONYM",))
        keys = np.sort(np.minimum(a, b).astype(np.int64) * size + np.maximum(a, b))
        self._ends = np.column_stack(np.divmod(keys[np.diff(keys, prepend=-1) > 0], size))
        nodes = size + index.ragged("senses").size
        self._opposites = Ragged.from_pairs(self._ends.ravel(), self._ends[:, ::-1].ravel(), nodes)
        self._has_opposite = self._opposites.lengths() > 0

    def matrix(self) -> Any:
        """A sparse matrix that turns walks into leanings, with a column for each pair."""
        from scipy.sparse import csr_array

        pairs = len(self._ends)
        places = self._ends.ravel().astype(np.int32), np.arange(2 * pairs, dtype=np.int32) // 2
        return csr_array(
            (np.tile(np.array([1, -1], np.float32), pairs), places), (self._opposites.size, pairs)
        )

    def leaning(self, walk: Walk) -> Walk:
        """At each synset, how much more of a walk lies on it than on its antonyms.

        Its product with another walk is the sum of the two walks' products of leanings.
        """
        some = self._has_opposite.take(walk.nodes)
        ends = self._opposites.take(walk.nodes[some])
        nodes, values = (np.repeat(part[some], ends.lengths()) for part in walk)
        return Walk(np.append(nodes, ends.values.view(np.uint32)), np.append(values, -values))


def opposition(agreement: Array) -> Array:
    """From the sum of the products of two terms' leanings. It is 0 unless that is negative."""
    return np.sqrt(np.abs(np.minimum(agreement, 0)))
