"""What the rest of the package asks of a store.

Synsets are known here by *number*: 0 to size - 1, by part of speech and then by id. The virtual
root of part of speech p, where there is one, has the number size + p.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from wngraph._base.arrays import Array, Ints, Ragged
from wngraph._base.caches import Caches, per_graph
from wngraph._base.records import Info, Synset
from wngraph.stores.index import Index
from wngraph.stores.reach import ANCESTORS, LazyReach, Leg, Reach, Steps, with_virtual_roots

Inflections = dict[str, dict[str, list[str]]]  # part of speech -> irregular form -> base forms


class Lookups(NamedTuple):
    """What some texts stand for."""

    senses: Ragged  # empty for a text that was not found
    is_word: Array  # False for a spelling of a synset


class Store(ABC):
    info: Info
    is_editable = False  # it may change while it is open, so look-ups must be confirmed

    def __init__(self) -> None:
        self.caches = Caches()

    def refresh(self, *terms: Any) -> None:  # noqa: B027
        """Notice an edit, and drop what it outdates or raise. ``Graph.fresh_store`` calls it.

        Naming the terms that are about to be scored may spare ``confirm`` a round trip.
        """

    def confirm(self, numbers: Ints) -> None:  # noqa: B027
        """Raise if an edit has touched these synsets, which are about to be scored."""

    def close(self) -> None:
        """Free the caches, and let go of files and connections."""
        self.caches.clear()

    @abstractmethod
    def ready_lookups(self, terms: Sequence[str]) -> Lookups:
        """The look-ups that the store has ready. Other terms get no senses here."""

    def remember(self, terms: Sequence[str], found: Lookups) -> None:  # noqa: B027
        """Keep look-ups that were not ready, if working them out again would be slow."""

    @abstractmethod
    def find(self, field: Literal["id", "name", "key"], values: Sequence[str]) -> Ints:
        """The number of the synset with each exact id, name or sense key, or -1."""

    @abstractmethod
    def senses(self, words: Sequence[str]) -> Ragged:
        """Each exact word's synsets, by part of speech, then sense number, then synset number."""

    @abstractmethod
    def tag_counts(self, words: Sequence[str]) -> Ragged:
        """How often each of those senses is tagged in a corpus, in the same order."""

    @abstractmethod
    def words(self) -> list[str]:
        """Every word, sorted."""

    @abstractmethod
    def inflections(self) -> Inflections:
        """The irregular forms."""

    @abstractmethod
    def column(self, name: str) -> Array:
        """One of ``index.COLUMNS``, for every synset."""

    @abstractmethod
    def texts(self, field: Literal["id", "name", "lemmas"], numbers: Ints) -> list[str]:
        """One text of each of these synsets. Lemmas are joined by ``index.SEPARATOR``."""

    @abstractmethod
    def synsets(self, numbers: Ints) -> list[Synset]:
        """The full record of each of these synsets."""

    @abstractmethod
    def follow(self, leg: Leg, numbers: Ints) -> Steps:
        """Where each of these synsets gets to along a leg, itself included, at the least cost."""

    @abstractmethod
    def index(self) -> Index:
        """The whole graph as arrays, for measures that roam all of it."""

    def ancestors(self) -> Reach:
        """Every synset's ancestors, with the fewest links up to each, found as they are needed."""
        return ancestor_reach(self, False)


@per_graph(size=2)
def ancestor_reach(store: Store, by_depth: bool) -> Reach:
    def find(numbers: Ints) -> Steps:
        steps = store.follow(ANCESTORS._replace(by_depth=by_depth), numbers)
        return with_virtual_roots(steps, store.info, store.column("depth"))

    return LazyReach(store.info.size, find, np.float64 if by_depth else np.int32)
