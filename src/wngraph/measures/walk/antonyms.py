"""Terms of opposite meaning, which share most of their neighbours and are yet unlike."""

from typing import Any

import numpy as np

from wngraph._base.arrays import Bools, Ints, Ragged
from wngraph.measures.walk.push import Walk
from wngraph.stores.index import Index

_BLOCK = 50_000  # pairs in hand at once


class Antonyms:
    """Two terms are opposed if an antonym link joins their senses.

    If they share no sense, it is enough that one does after a step from either or both: to a
    hypernym, a verb of the same group, a derived form, or a satellite's head.
    """

    def __init__(self, index: Index) -> None:
        size = self._size = index.info.size
        a, b = index.links(("ANTONYM",), ("ANTONYM",))
        self._opposite = Ragged.from_pairs(*np.divmod(np.unique(self._keys(a, b)), size), size)
        self._has_opposite = np.zeros(size + index.ragged("senses").size, bool)
        self._has_opposite[a] = True
        sideways = ("VERB_GROUP", "DERIVATION")
        a, b = index.links(("SIMILAR_TO",), ("SIMILAR_TO",))
        to_head = index["pos"][a] == ord("s")
        steps = [
            (np.arange(size), np.arange(size)),
            index.links(("HYPERNYM", *sideways), sideways),
            (a[to_head], b[to_head]),
        ]
        a, b = np.concatenate(steps, axis=1)
        self._step = Ragged.from_pairs(a, b, size)

    def pairs(self, left: Ragged, right: Ragged) -> Bools:
        """Whether each row is opposed to its partner."""
        met = np.zeros((3, left.size), bool)
        for rows in np.array_split(np.arange(left.size), left.size // _BLOCK + 1):
            for out, sides in zip(met, self._tests(left.take(rows), right.take(rows)), strict=True):
                a, b = (self._keys(side.owners(), side.values) for side in sides)
                out[rows[a[np.isin(a, b, kind="sort")] // self._size]] = True
        return _opposed(*met)

    def grid(self, rows: Ragged, columns: Ragged) -> Bools:
        """Whether each row is opposed to each column."""
        tests = self._tests(rows, columns)
        return _opposed(*((self._matrix(a) @ self._matrix(b).T).toarray() for a, b in tests))

    def leaning(self, walk: Walk) -> Walk:
        """Which way a walk leans: at each synset, how much more lies on it than on its antonyms.

        Its product with another walk is the sum of (a[u] - a[v]) (b[u] - b[v]) over antonym links.
        """
        some = self._has_opposite.take(walk.nodes)
        ends = self._opposite.take(walk.nodes[some])
        nodes, values = (np.repeat(part[some], ends.lengths()) for part in walk)
        return Walk(np.append(nodes, ends.values.view(np.uint32)), np.append(values, -values))

    def _tests(self, a: Ragged, b: Ragged) -> list[tuple[Ragged, Ragged]]:
        wide_a, wide_b = _through(self._step, a), _through(self._step, b)
        return [
            (a, b),
            (_through(self._opposite, a), b),
            (_through(self._opposite, wide_a), wide_b),
        ]

    def _keys(self, rows: Ints, synsets: Ints) -> Ints:
        return rows.astype(np.int64) * self._size + synsets

    def _matrix(self, synsets: Ragged) -> Any:
        from scipy.sparse import csr_array

        parts = np.ones(len(synsets.values), bool), synsets.values, synsets.starts
        return csr_array(parts, (synsets.size, self._size), copy=True)


def _through(links: Ragged, synsets: Ragged) -> Ragged:
    ends = links.take(synsets.values)
    return Ragged(ends.starts[synsets.starts], ends.values)


def _opposed(shared: Bools, direct: Bools, after_a_step: Bools) -> Bools:
    return direct | (after_a_step & ~shared)
