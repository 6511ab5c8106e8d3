"""Notices edits of a Neo4j graph, in a database where other data is written all the time.

While nothing is written, the database's version says so. After any write, each job checks the
counts of our nodes and links and the stamps of the synsets that it scores. The checksum of the
whole graph is taken if one of those differs, and otherwise once a minute.
"""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from wngraph._base.arrays import Ints
from wngraph.errors import ServerError, StaleGraphError
from wngraph.queries import load, schema, stamps
from wngraph.queries.client import Client, Version
from wngraph.queries.stamps import PLACE, REST, Stamps
from wngraph.stores.neo4j_disk_cache import DiskCache

RENEW_SECONDS = 45.0  # after this a full check starts, and calls go on meanwhile
TRUST_SECONDS = 60.0  # after this a call waits for one
MOST_TOUCHED = 20_000  # the stamps of more synsets take longer than the checksum


class Check(NamedTuple):
    """A full check that the graph has passed."""

    began: float
    version: Version
    state: list[Any]  # with the counts, the answer of watch/pulse.cypher
    counts: dict[str, int]
    header: dict[str, Any]
    wording: str | None  # worked out only where it is needed


class Watch:
    """Raises StaleGraphError for an edited graph, and calls ``changed`` if caches are outdated."""

    def __init__(self, client: Client, changed: Callable[[dict[str, Any]], None]) -> None:
        self._client, self._changed = client, changed
        self._lock = threading.RLock()
        self._renewing = threading.Lock()
        self._renewed: Check | None = None
        self._failure: tuple[Version, str] | None = None
        self._stamps: Stamps | None = None
        self.passed = self._check(with_wording=False)
        self.is_busy = False  # something was written since then
        changed(self.passed.header)

    def confirm(self, numbers: Ints) -> None:
        """Make sure, with one query as a rule, that these synsets are as they were annotated."""
        asked_at = time.monotonic()
        touched = numbers.tolist() if self.is_busy else []
        query = load("watch/touched" if touched else "watch/pulse")
        answer = self._client.ask(query, {"numbers": touched, "codes": schema.CODES})
        state, counts, *found = answer.rows[0]
        with self._lock:
            if renewed := self._renewed:
                self._renewed = None
                self._accept(renewed)
            passed = self.passed
            self.is_busy = answer.version != passed.version
            if not self.is_busy:
                self.passed = passed._replace(began=asked_at)
                return
            age = asked_at - passed.began
            is_alike = (state, counts) == (passed.state, passed.counts) and not self._failure
            if not (is_alike and age < TRUST_SECONDS and self._has_stamps()):
                self.check_all()
            elif len(numbers) and not touched:
                self.confirm(numbers)
            elif touched and not self._are_as_stamped(touched, *found):
                self.check_all()
                self._restamp(*found)  # the edit was of a text, and needs no annotating
            elif age > RENEW_SECONDS and self._renewing.acquire(blocking=False):
                threading.Thread(target=self._renew, daemon=True).start()

    def check_all(self) -> None:
        """Make a full check now, which costs little if nothing was written since the last."""
        with self._lock:
            self._accept(self._check(with_wording=self.passed.wording is not None))

    def confirm_all(self) -> None:
        """Like ``confirm`` for every synset, after reading or before scoring most of them."""
        if (check := self._check(with_wording=False)).header != self.passed.header:
            with self._lock:
                self._accept(check)

    def note(self, version: Version, state: list[Any]) -> None:
        """Take note of what came with the answer to some other query."""
        if version != self.passed.version:
            self.is_busy = True
            if state != self.passed.state:
                self.check_all()

    def wording(self) -> str:
        """The hash of the texts, which from now on is part of each full check."""
        with self._lock:
            if self.passed.wording is not None:
                return self.passed.wording
            wording = stamps.wording(self._client)
            self.passed = passed = self.passed._replace(wording=wording)
            DiskCache(self._client.flags, passed.header).mark_verified(passed.version, wording)
            return wording

    def stale(self, fault: str, changes: str = "") -> StaleGraphError:
        client = self._client
        advice = f"To score it as it is now, run: wngraph annotate --graph {client.flags}"
        sentences = f"The graph at {client.place} {fault}.", changes, advice
        return StaleGraphError(" ".join(filter(None, sentences)))

    def _check(self, with_wording: bool) -> Check:
        client, began = self._client, time.monotonic()
        answer = client.ask(load("watch/pulse"))
        version, header = answer.version, schema.loaded_header(client)
        if header["state"] != schema.READY:
            raise self.stale("is half annotated")
        disk = DiskCache(client.flags, header)
        is_verified, wording = disk.verified(version)
        if not is_verified:
            if (failure := self._failure) and failure[0] == version:
                raise StaleGraphError(failure[1])
            if schema.checksum(client, after=version) != header["checksum"]:
                error = self.stale("was edited since it was annotated", stamps.changes(client))
                self._failure = version, str(error)
                raise error
        if with_wording and wording is None:
            wording = stamps.wording(client)
        disk.mark_verified(version, wording)
        return Check(began, version, *answer.rows[0], header, wording)  # type: ignore[call-arg]

    def _accept(self, check: Check) -> None:
        before = self.passed
        if check.began < before.began:
            return
        is_reworded = check.wording is None or check.wording != before.wording
        is_outdated = check.header != before.header or is_reworded or bool(self._failure)
        if check.version == before.version:
            check, is_outdated = check._replace(wording=before.wording or check.wording), False
        if check.header != before.header:
            self._stamps = None
        self.passed, self._failure = check, None
        if is_outdated:
            self._changed(check.header)

    def _renew(self) -> None:
        try:
            with suppress(ServerError):  # the next call that needs a full check will raise it
                self._renewed = self._check(with_wording=True)
        finally:
            self._renewing.release()

    def _has_stamps(self) -> bool:
        self._stamps = self._stamps or Stamps.stored(self._client)
        return self._stamps is not None

    def _are_as_stamped(self, numbers: list[int], places: list[Any], rests: list[Any]) -> bool:
        assert self._stamps is not None
        stamped, size = self._stamps.synsets, self._stamps.synsets.shape[1]
        try:
            rows = [np.array(pairs, np.int64).reshape(-1, 2).T for pairs in (places, rests)]
        except (TypeError, ValueError):  # someone has overwritten a number
            return False
        return len(rests) == len(numbers) and all(
            np.array_equal(stamped[kind, at % size], values.astype(np.uint32))
            for kind, (at, values) in zip((PLACE, REST), rows, strict=True)
        )

    def _restamp(self, _places: list[Any], rests: list[Any]) -> None:
        if self._stamps is not None and rests:
            numbers, values = np.array(rests, np.int64).T
            self._stamps.synsets[REST, numbers] = values
