"""Finds terms of opposite meaning, which share most of their neighbours and are yet unlike."""

import numpy as np
from scipy.sparse import csr_array, eye_array

from wngraph.arrays import Bools, Ints, Ragged
from wngraph.stores.index import Index

_SATELLITE = ord("s")


class Antonyms:
    """Two terms are opposed if an antonym link joins their senses.

    If they share no sense, it is enough that one does after a step from either or both: to a
    hypernym, a verb of the same group, a derived form, or a satellite's head.
    """

    def __init__(self, index: Index) -> None:
        size = self._size = index.info.size
        self._opposite = _links(size, *index.links(("ANTONYM",), ("ANTONYM",)))
        sideways = ("VERB_GROUP", "DERIVATION")
        a, b = index.links(("SIMILAR_TO",), ("SIMILAR_TO",))
        to_head = index["pos"][a] == _SATELLITE
        self._step = (
            eye_array(size, dtype=bool, format="csr")
            + _links(size, *index.links(("HYPERNYM", *sideways), sideways))
            + _links(size, a[to_head], b[to_head])
        )

    def pairs(self, left: Ragged, right: Ragged) -> Bools:
        """Row against row."""
        shared, direct, wide = (np.diff((a * b).indptr) > 0 for a, b in self._meetings(left, right))
        return direct | (wide & ~shared)

    def grid(self, rows: Ragged, columns: Ragged) -> Bools:
        """Every row against every column."""
        shared, direct, wide = ((a @ b.T).toarray() for a, b in self._meetings(rows, columns))
        return direct | (wide & ~shared)

    def _meetings(self, left: Ragged, right: Ragged) -> list[tuple[csr_array, csr_array]]:
        a, b = (
            csr_array(
                (np.ones(len(side.values), bool), side.values.copy(), side.starts.copy()),
                (side.size, self._size),
            )
            for side in (left, right)
        )
        return [(a, b), (a @ self._opposite, b), (a @ self._step @ self._opposite, b @ self._step)]


def _links(size: int, sources: Ints, targets: Ints) -> csr_array:
    return csr_array((np.ones(len(sources), bool), (sources, targets)), (size, size))
