"""Files in the cache folder that are made from a wordnet's words, links and definitions."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from wngraph._base.caches import per_graph
from wngraph._base.home import home
from wngraph._base.records import LINK_TYPES
from wngraph.errors import DataError
from wngraph.stores.base import Store
from wngraph.stores.index import Index

_SOURCES = (
    *("word.data", "inflection.data", "definition.data"),
    *("senses.starts", "senses.values", "sense_number", "sense_tag_count"),
)
_WORTH_SAVING = 20_000  # synsets
_FILES_KEPT = 6  # of each kind


def kept(store: Store, kind: str, version: int, build: Callable[[], Index]) -> Index:
    """What ``build`` makes. For a large graph it is made once, and then read from its file."""
    if store.info.size < _WORTH_SAVING:
        return build()
    path = cache_path(store, kind, version)
    with suppress(OSError, DataError):
        return Index.load(path)
    built = build()
    with suppress(OSError, DataError):  # a read-only data folder only costs time
        save(built, path)
    return built


def cache_path(store: Store, kind: str, version: int) -> Path:
    """Where such a file belongs. Its name is the same for one wordnet in any store or machine."""
    return home() / "cache" / f"{kind}-{version}-{_digest(store)}.bin"


def save(arrays: Index, path: Path) -> None:
    """Write the file whole or not at all, and delete the oldest of its kind."""
    path.parent.mkdir(parents=True, exist_ok=True)
    arrays.save(path)
    kind = path.name.partition("-")[0]
    files = sorted(path.parent.glob(f"{kind}*.bin"), key=lambda file: file.stat().st_mtime)
    for stale in files[:-_FILES_KEPT]:
        stale.unlink(missing_ok=True)


@per_graph()
def _digest(store: Store) -> str:
    index = store.index()
    arrays = [index[name] for name in _SOURCES]
    arrays += [ends for kind in LINK_TYPES for ends in index.links((kind,))]
    shapes = index.info.language, index.info.sizes, [len(array) for array in arrays]
    digest = hashlib.sha256(repr(shapes).encode())
    for array in arrays:
        digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()[:32]
