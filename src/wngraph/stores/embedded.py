"""The store that needs no server: an index, read from a memory map."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal

import numpy as np

from wngraph._base.arrays import Array, Ints, Ragged
from wngraph._base.caches import per_graph
from wngraph._base.home import index_path
from wngraph._base.records import Synset
from wngraph.errors import DataError
from wngraph.stores.base import Inflections, Lookups, Store
from wngraph.stores.index import SEPARATOR, Index
from wngraph.stores.reach import Leg, Lists, Reach, Steps, spread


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

    @cached_property
    def _index(self) -> Index:
        """The file is mapped again if the graph is used after ``close``."""
        assert self.path is not None
        return _load_again(self.path, self.info.fingerprint)[0]

    def close(self) -> None:
        super().close()
        if self.path is not None:  # the map ends with the last array that uses it
            vars(self).pop("_index", None)

    def ready_lookups(self, terms: Sequence[str]) -> Lookups:
        # In a taxonomy, a text with spaces may be an id, which comes before a word.
        words = self._index.strings("word").find(terms, "_" if self.info.is_wordnet else " ")
        senses = self._index.ragged("shortcut").take(words)
        return Lookups(senses, self._index["shortcut_is_word"][words])

    def find(self, field: Literal["id", "name", "key"], values: Sequence[str]) -> Ints:
        found = self._index.strings(field).find(values)
        if field == "key":
            found[found >= 0] = self._index.ragged("senses").values[found[found >= 0]]
        return found

    def senses(self, words: Sequence[str]) -> Ragged:
        return self._index.ragged("senses").take(self._index.strings("word").find(words))

    def tag_counts(self, words: Sequence[str]) -> Ragged:
        counts = Ragged(self._index["senses.starts"], self._index["sense_tag_count"])
        return counts.take(self._index.strings("word").find(words))

    @per_graph()
    def words(self) -> list[str]:
        return self._index.strings("word").tolist()

    @per_graph()
    def inflections(self) -> Inflections:
        inflections: Inflections = {}
        for row in self._index.strings("inflection").tolist():
            pos, form, base = row.split(SEPARATOR)
            inflections.setdefault(pos, {}).setdefault(form, []).append(base)
        return inflections

    def column(self, name: str) -> Array:
        return self._index[name]

    def texts(self, field: str, numbers: Ints) -> list[str]:
        return self._index.strings(field).take(numbers)

    def synsets(self, numbers: Ints) -> list[Synset]:
        counts = ("depth", "min_depth", "hyponym_count", "leaf_count", "frequency")
        return list(
            map(
                Synset,
                self.texts("id", numbers),
                self.texts("name", numbers),
                self.column("pos")[numbers].tobytes().decode(),
                self._lists("lemmas", numbers),
                self.texts("definition", numbers),
                self._lists("examples", numbers),
                *(
                    self.column(n)[numbers].tolist()
                    for n in (*counts, f"ic_{self.info.default_ic}")
                ),
                *(self._details(numbers) if self.info.is_wordnet else ()),
            )
        )

    def follow(self, leg: Leg, numbers: Ints) -> Steps:
        links = self._neighbours(leg.forward, leg.backward)
        weights = 1 / self.column("depth") if leg.by_depth else None
        return spread(links, np.asarray(numbers), limit=leg.limit, weights=weights)

    def index(self) -> Index:
        return self._index

    def ancestors(self) -> Reach:
        return Reach(Lists(*(self._index[f"ancestor_{part}"] for part in Lists._fields)))

    def _lists(self, field: str, numbers: Ints) -> list[tuple[str, ...]]:
        return [tuple(t.split(SEPARATOR)) if t else () for t in self.texts(field, numbers)]

    def _details(self, numbers: Ints) -> tuple[list[Any], ...]:
        """The supersenses, frames, sense keys and tag counts."""
        senses = self._lemma_senses().take(numbers)
        known = senses.values >= 0
        keys, counts = np.full(len(known), "", object), np.zeros(len(known), int)
        keys[known] = self._index.strings("key").take(senses.values[known])
        counts[known] = self._index["sense_tag_count"][senses.values[known]]
        is_old = not self._index.has("supersense")
        return (
            [""] * len(numbers) if is_old else self.texts("supersense", numbers),
            [()] * len(numbers) if is_old else self._lists("frames", numbers),
            *(list(map(tuple, Ragged(senses.starts, values).lists())) for values in (keys, counts)),
        )

    @per_graph()
    def _lemma_senses(self) -> Ragged:
        return self._index.lemma_senses()

    @per_graph(size=64)
    def _neighbours(self, forward: tuple[str, ...], backward: tuple[str, ...]) -> Ragged:
        return self._index.neighbours(forward, backward)


@per_graph()
def embedded(store: Store) -> EmbeddedStore:
    """The whole graph in memory, for work that would take Neo4j too many round trips."""
    return store if isinstance(store, EmbeddedStore) else EmbeddedStore(store.index())


# Unpickling happens once for each task of a process pool, and a store keeps valuable caches.
@lru_cache(maxsize=8)
def _reopen(path: Path, fingerprint: str) -> EmbeddedStore:
    return EmbeddedStore(*_load_again(path, fingerprint))


def _load_again(path: Path, fingerprint: str) -> tuple[Index, Path]:
    """Find the same index again, where it was or in this machine's data folder."""
    for place in (path, index_path(path.stem)):
        if place.is_file() and (index := Index.load(place)).info.fingerprint == fingerprint:
            return index, place
    raise DataError(f"The index {path} is missing here, or has changed since it was opened.")
