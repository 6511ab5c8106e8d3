"""The one home of whatever is worked out from a graph and then kept."""

from collections.abc import Callable, Hashable
from functools import wraps
from threading import RLock
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")


class Caches:
    """A store's caches, by name. All are emptied when its graph changes or is closed."""

    def __init__(self) -> None:
        self.named: dict[str, dict[Hashable, Any]] = {}
        self.lock = RLock()

    def get(self, name: str, size: int, key: Hashable, build: Callable[[], T]) -> T:
        """The value for a key, built once however many threads ask. The oldest makes room."""
        try:
            return self.named[name][key]
        except KeyError:
            pass
        with self.lock:
            entries = self.named.setdefault(name, {})
            if key not in entries:
                value = build()
                while len(entries) >= size:
                    del entries[next(iter(entries))]
                entries[key] = value
            return entries[key]

    def clear(self) -> None:
        self.named = {}


def per_graph(size: int = 1) -> Callable[[F], F]:
    """Keep up to ``size`` results of ``function(store, *key)`` in that store's caches."""

    def decorate(function: F) -> F:
        name = f"{function.__module__}.{function.__qualname__}"

        @wraps(function)
        def cached(store: Any, *key: Hashable) -> Any:
            return store.caches.get(name, size, key, lambda: function(store, *key))

        return cast(F, cached)

    return decorate
