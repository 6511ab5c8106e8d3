"""What one process learnt of a Neo4j graph, kept on disk to spare the next the work."""

import hashlib
from collections.abc import Callable
from contextlib import suppress

from wngraph._base.home import INDEX_SUFFIX, home
from wngraph.errors import DataError
from wngraph.queries.client import Version
from wngraph.stores.index import FORMAT, Index


class DiskCache:
    """These hold for one version of one database, so any write to it outdates them.

    They are only a saving: a data folder that cannot be read or written does no harm.
    """

    def __init__(self, address: str, version: Version, checksum: str) -> None:
        self._folder = home() / "cache" / "neo4j"
        self._verified = self._folder / _digest(address)
        self._key = _digest(f"{FORMAT} {sorted(version)} {checksum}")

    def is_verified(self) -> bool:
        with suppress(OSError):
            return self._verified.read_bytes() == self._key.encode()
        return False

    def mark_verified(self) -> None:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            self._verified.write_bytes(self._key.encode())

    def index(self, read: Callable[[], Index]) -> Index:
        """The whole graph. Only the last one that was read is kept."""
        path = self._folder / (self._key + INDEX_SUFFIX)
        with suppress(OSError, DataError):
            return Index.load(path)
        index = read()
        with suppress(OSError, DataError):
            for old in self._folder.glob(f"[!.]*{INDEX_SUFFIX}"):
                old.unlink()
            index.save(path)
        return index


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
