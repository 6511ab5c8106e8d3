"""What one process learnt of a Neo4j graph, kept on disk to spare the next the work."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

from wngraph._base.home import INDEX_SUFFIX, home
from wngraph.errors import DataError
from wngraph.queries.client import Version
from wngraph.stores.embedded import EmbeddedStore
from wngraph.stores.index import FORMAT, Index

LEAST_SYNSETS = 5_000  # a smaller graph is read from the server in no time
_MOST_COPIES = 3


class DiskCache:
    """It is only a saving: a data folder that cannot be read or written does no harm."""

    def __init__(self, address: str, header: dict[str, Any]) -> None:
        self._folder = home() / "cache" / "neo4j"
        self._verified = self._folder / _digest(address)
        self._graph = _digest(f"{FORMAT} {header['fingerprint']} {header['checksum']}")

    def verified(self, version: Version) -> tuple[bool, str | None]:
        """Whether this very version of the database has passed a full check, and its wording."""
        with suppress(OSError, ValueError):
            key, _, wording = self._verified.read_text("ascii").partition(" ")
            if key == self._key(version):
                return True, wording if len(wording) == len(key) else None
        return False, None

    def mark_verified(self, version: Version, wording: str | None) -> None:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            self._verified.write_text(f"{self._key(version)} {wording or ''}", "ascii")

    def copy(self, wording: str = "*") -> Index | None:
        """The whole graph, if it was kept. With no ``wording``, its texts may be out of date."""
        with suppress(OSError, DataError):
            for path in self._folder.glob(f"{self._graph}-{wording}{INDEX_SUFFIX}"):
                return Index.load(path)
        return None

    def keep(self, index: Index, wording: str) -> None:
        if index.info.size < LEAST_SYNSETS:
            return
        with suppress(OSError, DataError):
            self._folder.mkdir(parents=True, exist_ok=True)
            index.save(self._folder / f"{self._graph}-{wording}{INDEX_SUFFIX}")
            copies = self._folder.glob(f"[!.]*{INDEX_SUFFIX}")
            for old in sorted(copies, key=lambda path: path.stat().st_mtime)[:-_MOST_COPIES]:
                old.unlink()

    def _key(self, version: Version) -> str:
        return _digest(f"{self._graph} {sorted(version)}")


class LocalCopy:
    """The whole graph on this computer, which answers large requests sooner than the server."""

    def __init__(self, disk: DiskCache, wording: Callable[[], str]) -> None:
        self._disk, self._wording = disk, wording

    @cached_property
    def links(self) -> EmbeddedStore | None:
        """A copy whose links and annotations are current, whatever its texts."""
        index = self._disk.copy()
        return EmbeddedStore(index) if index else None

    @cached_property
    def whole(self) -> EmbeddedStore | None:
        """A copy that is current in every way."""
        index = self._disk.copy(self._wording()) if self.links else None
        return EmbeddedStore(index) if index else None

    def made(self, read: Callable[[], Index]) -> EmbeddedStore:
        """The whole copy, which is read from the server if there is none."""
        if self.whole is None:
            wording, index = self._wording(), read()
            self._disk.keep(index, wording)
            self.links = self.whole = EmbeddedStore(index)
        return self.whole


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
