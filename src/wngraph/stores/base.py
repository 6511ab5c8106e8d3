"""What the rest of the package asks of a store.

Synsets are known here by *number*: 0 to size - 1, by part of speech and then by id. The virtual
root of part of speech p, where there is one, has the number size + p.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from threading import RLock
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from wngraph.arrays import Array, Ints, Ragged
from wngraph.engine.reach import Leg, Reach, Steps
from wngraph.records import Info, Synset

if TYPE_CHECKING:
    from wngraph.stores.index import Index

T = TypeVar("T")
Inflections = dict[str, dict[str, list[str]]]  # part of speech -> irregular form -> base forms


class Shortcuts(NamedTuple):
    """Terms that a store has resolved ahead of time."""

    senses: Ragged  # empty for a term that it has not
    is_word: Array


class Store(ABC):
    info: Info

    def __init__(self) -> None:
        self.cache: dict[Hashable, Any] = {}
        self._building = RLock()

    def cached(self, key: Hashable, build: Callable[[], T]) -> T:
        """Build something from the graph once. It is dropped if the graph changes."""
        try:
            return self.cache[key]
        except KeyError:
            with self._building:
                if key not in self.cache:
                    self.cache[key] = build()
                return self.cache[key]

    def refresh(self) -> None:  # noqa: B027
        """Called before each job: notice an edit, and drop what it outdates or raise."""

    def close(self) -> None:  # noqa: B027
        """Let go of connections."""

    @abstractmethod
    def shortcuts(self, terms: Sequence[str]) -> Shortcuts:
        """Those of these terms that the store can resolve at once."""

    def remember(self, terms: Sequence[str], found: Shortcuts) -> None:  # noqa: B027
        """Told what terms came to the long way, in case that is worth keeping."""

    @abstractmethod
    def find(self, field: Literal["id", "name", "key"], values: Sequence[str]) -> Ints:
        """The number of the synset with each exact id, name or sense key, or -1."""

    @abstractmethod
    def senses(self, words: Sequence[str]) -> Ragged:
        """Each exact word's synsets, by part of speech, then sense number, then synset number."""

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
    def index(self) -> "Index":
        """The whole graph as arrays, for measures that roam all of it."""

    def ancestors(self) -> Reach:
        """Every synset's ancestors, with the fewest links up to each, found as they are needed."""
        from wngraph.engine.reach import ancestor_reach

        return self.cached("ancestors", lambda: ancestor_reach(self))
