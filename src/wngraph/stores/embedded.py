"""The store that needs no server: an index, read from a memory map."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np

from wngraph.arrays import Array, Ints, Ragged
from wngraph.engine.reach import Leg, Lists, Reach, Steps, spread
from wngraph.errors import DataError
from wngraph.home import index_path
from wngraph.records import Synset
from wngraph.stores.base import Inflections, Shortcuts, Store
from wngraph.stores.index import SEPARATOR, Index


class EmbeddedStore(Store):
    def __init__(self, index: Index, path: Path | None = None) -> None:
        super().__init__()
        self._index = index
        self.path = path
        self.info = index.info

    def __reduce__(self) -> tuple[Any, ...]:
        if self.path is None:
            return EmbeddedStore, (self._index,)
        return _reopen, (self.path, self.info.fingerprint)

    def __repr__(self) -> str:
        return str(self.path or "in memory")

    def shortcuts(self, terms: Sequence[str]) -> Shortcuts:
        words = self._index.strings("word").find(terms)
        senses = self._index.ragged("shortcut").take(words)
        return Shortcuts(senses, self._index["shortcut_is_word"][words])

    def find(self, field: Literal["id", "name", "key"], values: Sequence[str]) -> Ints:
        found = self._index.strings(field).find(values)
        if field == "key":
            found[found >= 0] = self._index.ragged("senses").values[found[found >= 0]]
        return found

    def senses(self, words: Sequence[str]) -> Ragged:
        return self._index.ragged("senses").take(self._index.strings("word").find(words))

    def words(self) -> list[str]:
        return self._index.strings("word").tolist()

    def inflections(self) -> Inflections:
        def read() -> Inflections:
            inflections: Inflections = {}
            for row in self._index.strings("inflection").tolist():
                pos, form, base = row.split(SEPARATOR)
                inflections.setdefault(pos, {}).setdefault(form, []).append(base)
            return inflections

        return self.cached("inflections", read)

    def column(self, name: str) -> Array:
        return self._index[name]

    def texts(self, field: str, numbers: Ints) -> list[str]:
        return self._index.strings(field).take(numbers)

    def synsets(self, numbers: Ints) -> list[Synset]:
        def lists(field: str) -> list[tuple[str, ...]]:
            return [tuple(t.split(SEPARATOR)) if t else () for t in self.texts(field, numbers)]

        counts = ("depth", "min_depth", "hyponym_count", "leaf_count", "frequency")
        return list(
            map(
                Synset,
                self.texts("id", numbers),
                self.texts("name", numbers),
                self.column("pos")[numbers].tobytes().decode(),
                lists("lemmas"),
                self.texts("definition", numbers),
                lists("examples"),
                *(
                    self.column(n)[numbers].tolist()
                    for n in (*counts, f"ic_{self.info.default_ic}")
                ),
            )
        )

    def follow(self, leg: Leg, numbers: Ints) -> Steps:
        types = leg.forward, leg.backward
        links = self.cached(("neighbours", types), lambda: self._index.neighbours(*types))
        weights = 1 / self.column("depth") if leg.by_depth else None
        return spread(links, np.asarray(numbers), limit=leg.limit, weights=weights)

    def index(self) -> Index:
        return self._index

    def ancestors(self) -> Reach:
        return Reach(Lists(*(self._index[f"ancestor_{part}"] for part in Lists._fields)))


# Unpickling happens once for each task of a process pool, and a store keeps valuable caches.
_reopened: dict[str, EmbeddedStore] = {}


def _reopen(path: Path, fingerprint: str) -> EmbeddedStore:
    """Find the same index again, where it was or in this machine's data folder."""
    if fingerprint in _reopened:
        return _reopened[fingerprint]
    for place in (path, index_path(path.stem)):
        if place.is_file() and (index := Index.load(place)).info.fingerprint == fingerprint:
            return _reopened.setdefault(fingerprint, EmbeddedStore(index, place))
    raise DataError(f"The index {path} is missing here, or has changed since it was pickled.")
