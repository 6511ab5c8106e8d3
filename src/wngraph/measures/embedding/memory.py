"""Terms' vectors that are slow to make, kept in int8 for the next time."""

from collections.abc import Callable, Hashable
from threading import Lock

import numpy as np

from wngraph._base.arrays import Array
from wngraph.measures.embedding.products import Located
from wngraph.measures.embedding.table import Quantised
from wngraph.measures.vectors.dense import term_keys
from wngraph.terms.resolved import Resolved

_REMEMBERED = 200_000  # terms, beyond which it starts afresh


class VectorMemory:
    def __init__(self, vectors: Callable[[Resolved, int | None], Array]) -> None:
        self._vectors = vectors
        self._rows: dict[Hashable, int] = {}
        self._kept: Quantised | None = None
        self._lock = Lock()

    def located(self, terms: Resolved, workers: int | None) -> Located:
        """Each term's vector. The rows that it names never change afterwards."""
        keys = term_keys(terms)
        with self._lock:
            if len(self._rows) > _REMEMBERED:
                self._rows, self._kept = {}, None
            new = {key: place for place, key in enumerate(keys) if key not in self._rows}
            if new or self._kept is None:
                vectors = self._vectors(terms[np.array(list(new.values()), int)], workers)
                self._kept = self._extended(Quantised.of(np.nan_to_num(vectors, copy=False)))
                self._rows.update({key: row for row, key in enumerate(new, len(self._rows))})
            return Located(self._kept, np.array([self._rows[key] for key in keys], np.int32))

    def _extended(self, more: Quantised) -> Quantised:
        """The kept vectors and then these, in arrays that double when they are full."""
        kept, first = self._kept or more, len(self._rows)
        if (last := first + len(more.scales)) > len(kept.scales):
            kept = Quantised(*(np.resize(part, (2 * last, *part.shape[1:])) for part in kept))
        kept.vectors[first:last], kept.scales[first:last] = more
        return kept
