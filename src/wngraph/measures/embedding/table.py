"""The table of vectors: trained once for a wordnet, kept on disk, and read from a memory map."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints, Ragged
from wngraph._base.home import locked, say
from wngraph.errors import DataError
from wngraph.measures.embedding.leanings import Leanings
from wngraph.measures.embedding.rows import all_rows, find_rows, rows_by_first_sense
from wngraph.measures.walk.network import network
from wngraph.measures.walk.saved import cache_path, save
from wngraph.stores.base import Store
from wngraph.stores.index import Index

_VERSION = 3  # of the file: raise it whenever the training or the layout changes
_WORTH_SAVING = 200  # synsets
_WORTH_TELLING = 5000


class Quantised(NamedTuple):
    """Vectors in int8, whose products are exact. Times its scale, each has unit length."""

    vectors: Array
    scales: Floats  # NaN for a row of zeros, which stands for no vector

    @classmethod
    def of(cls, vectors: Array) -> "Quantised":
        largest = np.maximum(vectors.max(axis=1), -vectors.min(axis=1))
        scaled = vectors * (127 / np.where(largest > 0, largest, 1))[:, None]
        whole = np.rint(scaled, out=scaled).astype(np.int8)
        squares = np.einsum("ij,ij->i", whole, whole, dtype=np.int32)
        return cls(whole, 1 / np.sqrt(np.where(squares > 0, squares, np.nan)))

    def take(self, rows: Ints) -> "Quantised":
        return Quantised(self.vectors.take(rows, axis=0), self.scales[rows])


class Table:
    """A vector for each of ``rows.all_rows``, and then an empty one, so that row -1 scores NaN."""

    def __init__(self, arrays: Index) -> None:
        self.quantised = Quantised(arrays["vectors"], arrays["scales"])
        starts, columns, values, width = (arrays[f"leanings.{part}"] for part in Leanings._fields)
        self.leanings = Leanings(starts, columns, values, int(width[0]))
        self._senses, self._by_first_sense = arrays.ragged("senses"), arrays["by_first_sense"]

    def rows(self, senses: Ragged) -> Ints:
        """The row of each list of senses, or -1."""
        return find_rows(senses, self._senses, self._by_first_sense)


def table(store: Store, workers: int | None = None) -> Table:
    """A wordnet's table. If it has to be trained, that is done on this many threads."""
    return store.caches.get("embedding table", 1, None, lambda: Table(_saved(store, workers)))


def _saved(store: Store, workers: int | None) -> Index:
    if store.info.size < _WORTH_SAVING:
        return _trained(store, workers)
    path = cache_path(store, "embedding", _VERSION)
    if arrays := _read(path):
        return arrays
    if store.info.size >= _WORTH_TELLING:
        say(f"Training the embedding of {store.info.title}. This is done once, and kept in {path}.")
    with locked(path):
        if not _read(path):  # another process may have trained it meanwhile
            for left_by_a_kill in path.parent.glob(f".{path.stem}.*.partial*"):
                left_by_a_kill.unlink()
            save(_trained(store, workers), path)
    return Index.load(path)


def _read(path: Path) -> Index | None:
    with suppress(OSError, DataError):
        return Index.load(path)
    return None


def _trained(store: Store, workers: int | None) -> Index:
    from wngraph.measures.embedding.training import train

    index = store.index()
    rows, quiet = all_rows(index), index.info.size < _WORTH_TELLING
    vectors, leanings = train(index, network(store), rows, workers, quiet=quiet)
    quantised = Quantised.of(np.pad(vectors, ((0, 1), (0, 0))))
    arrays = Index(index.info, quantised._asdict())
    arrays.put("senses", rows.seeds.senses)
    arrays.arrays["by_first_sense"] = rows_by_first_sense(rows.seeds.senses, index.info.size)
    for part, array in Leanings.of(leanings)._asdict().items():
        arrays.arrays[f"leanings.{part}"] = np.atleast_1d(array)
    return arrays
