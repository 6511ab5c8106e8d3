"""The store that asks a Neo4j server, and notices when its graph is edited."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import partial
from typing import Any, Literal

import numpy as np

from wngraph._base.arrays import Array, Ints, Ragged
from wngraph._base.caches import per_graph
from wngraph._base.records import Synset, word_key
from wngraph.errors import InputError, StaleGraphError
from wngraph.queries import load, schema
from wngraph.queries.client import Client, Target, Version
from wngraph.stores.base import Inflections, Lookups, Store
from wngraph.stores.index import COLUMNS, SEPARATOR, Index
from wngraph.stores.neo4j_disk_cache import DiskCache
from wngraph.stores.reach import ANCESTORS, LazyReach, Leg, Steps, cheapest, spread

_BATCH = 20_000
_MOST_TERMS = 500_000
_MOST_PATH_QUERIES = 2_000  # more synsets than this share most of their ancestors' links
_RECORD = [schema.property_name(field.name) for field in fields(Synset) if field.compare]


class Neo4jStore(Store):
    """Every answer tells whether anything was written to the database since the last. If so, the
    graph's checksum is compared with the one that was stored with its annotations."""

    def __init__(
        self,
        target: Target,
        read_index: Callable[[Client], Index],
        *,
        auth: Any = None,
        database: str | None = None,
    ) -> None:
        super().__init__()
        self._read_index = read_index
        self.client = Client(target, auth=auth, database=database)
        self._version: Version | None = None
        self._job = threading.local()  # .info is the graph that this thread's job began on
        self.refresh()

    def __reduce__(self) -> tuple[Any, ...]:
        if not isinstance(self.client.target, str):
            raise InputError("A neo4j.Driver cannot be pickled. Open the graph by its address.")
        return self._reopener(), ()

    def __deepcopy__(self, memo: dict[int, Any]) -> "Neo4jStore":
        return self._reopener()()

    def __repr__(self) -> str:
        return f"Neo4j at {self.client.place}"

    def refresh(self) -> None:
        self._verify(self.client.version())
        self._job.info = self.info

    def close(self) -> None:
        super().close()
        self.client.close()

    def ready_lookups(self, terms: Sequence[str]) -> Lookups:
        return self._terms().recall(terms)

    def remember(self, terms: Sequence[str], found: Lookups) -> None:
        self._terms().add(terms, found)

    def find(self, field: Literal["id", "name", "key"], values: Sequence[str]) -> Ints:
        (pairs,) = self._ask_in_batches(load(f"store/by_{field}"), "values", _sendable(values))
        numbers = dict(sorted(pairs, reverse=True))  # the first synset wins a shared name
        return np.array([numbers.get(value, -1) for value in values], np.int32)

    def senses(self, words: Sequence[str]) -> Ragged:
        return Ragged.from_lists([list(senses) for senses in self._tagged_senses(words)])

    def tag_counts(self, words: Sequence[str]) -> Ragged:
        return Ragged.from_lists([list(senses.values()) for senses in self._tagged_senses(words)])

    @per_graph()
    def words(self) -> list[str]:
        return sorted(set(map(word_key, self._ask(load("store/words"))[0])) - {""})

    @per_graph()
    def inflections(self) -> Inflections:
        inflections: Inflections = {}
        for form, pos, base in schema.read_inflections(self.client):
            inflections.setdefault(pos, {}).setdefault(form, []).append(base)
        return inflections

    @per_graph(size=len(COLUMNS))
    def column(self, name: str) -> Array:
        numbers, values = self._ask(load("store/column", property=schema.property_name(name)))
        if name == "pos":
            column = np.array(list(map(ord, values)), np.uint8)
        else:
            is_whole = name in ("depth", "min_depth", "hyponym_count", "leaf_count")
            column = np.array(values, np.int32 if is_whole else np.float64)
        return column[np.argsort(numbers)]

    def texts(self, field: str, numbers: Ints) -> list[str]:
        values = self._properties(numbers, [field])
        return [SEPARATOR.join(schema.as_texts(value)) for (value,) in values]

    def synsets(self, numbers: Ints) -> list[Synset]:
        texts, distinct = schema.as_texts, np.unique(numbers).tolist()
        senses: dict[tuple[int, str], tuple[str, int]] = {}
        if self.info.is_wordnet:
            (found,) = self._ask_in_batches(load("store/synset_senses"), "numbers", distinct)
            senses = {(n, word_key(text)): (key, count) for n, text, key, count in sorted(found)}
        records, rows = [], self._properties(numbers, [*_RECORD, "supersense", "frames"])
        for number, row in zip(numbers.tolist(), rows, strict=True):
            id_, name, pos, lemmas, definition, examples, *counts, supersense, frames = row
            lemmas = texts(lemmas)
            values = [id_, name, pos, lemmas, str(definition or ""), texts(examples), *counts]
            if self.info.is_wordnet:
                own = [senses.get((number, word_key(lemma)), ("", 0)) for lemma in lemmas]
                values += [str(supersense or ""), texts(frames), *zip(*own, strict=True)]
            records.append(Synset(*values))
        return records

    def follow(self, leg: Leg, numbers: Ints) -> Steps:
        if leg != ANCESTORS or len(numbers) > _MOST_PATH_QUERIES:
            return self._follow_by_steps(leg, np.asarray(numbers))
        distinct, rows = np.unique(numbers, return_inverse=True)
        lists = self._ask(load("paths/ancestors"), numbers=distinct.tolist())
        sources, nodes, links = (np.array(values, np.int32) for values in lists)
        groups = Ragged.from_pairs(
            np.searchsorted(distinct, sources), np.arange(len(nodes)), len(distinct)
        ).take(rows)
        return cheapest(groups.owners(), nodes[groups.values], links[groups.values])

    @per_graph()
    def index(self) -> Index:
        return self._disk.index(self._checked_index)

    @per_graph()
    def _terms(self) -> "_TermMemory":
        return _TermMemory()

    def _tagged_senses(self, words: Sequence[str]) -> list[dict[int, int]]:
        """Each word's synsets in order, with their tag counts."""
        texts = {*words, *(text for word in words for text in self._spellings.get(word, ()))}
        found: dict[str, dict[int, int]] = {}
        if texts:
            spelled, ranks, synsets, tags = self._ask_in_batches(
                load("store/senses"), "words", _sendable(list(texts)), lastSense=schema.LAST_SENSE
            )
            places = self.info.pos_places(np.array(synsets, int)).tolist()
            for *_, synset, count, text in sorted(
                zip(places, ranks, synsets, tags, spelled, strict=True)
            ):
                found.setdefault(word_key(text), {}).setdefault(synset, count)
        return [found.get(word, {}) for word in words]

    def _checked_index(self) -> Index:
        index = self._read_index(self.client)
        # An index numbers its synsets in order of id, and the checksum does not cover texts.
        if index.strings("id").tolist() != self.texts("id", np.arange(self.info.size)):
            raise self._stale("has an edited id")
        return index

    def _follow_by_steps(self, leg: Leg, numbers: Ints) -> Steps:
        """Fetch the links within reach a step at a time, and search those.

        This way each link is fetched once. For a leg that mixes directions or weighs its steps,
        one Cypher pattern would list every path, and near a hub their number is exponential.
        """
        size = self.info.size
        links = self._links(leg._replace(limit=1, by_depth=False))
        seen, edge, steps = np.zeros(size, bool), np.unique(numbers), 0
        if leg._replace(by_depth=False) == ANCESTORS and len(edge) <= _MOST_PATH_QUERIES:
            # One path query spares a deep taxonomy a round trip for each of its levels.
            edge = np.unique(self.follow(ANCESTORS, edge).nodes)
        while len(edge) and steps != leg.limit:
            seen[edge] = True
            onward = links.steps(edge).nodes
            edge, steps = np.unique(onward[~seen[onward]]), steps + 1
        sources = np.flatnonzero(seen)
        near = links.steps(sources)
        weights = 1 / self.column("depth") if leg.by_depth else None
        graph = Ragged.from_pairs(sources[near.rows], near.nodes, size)
        return spread(graph, numbers, limit=leg.limit, weights=weights)

    @per_graph(size=64)
    def _links(self, leg: Leg) -> LazyReach:
        return LazyReach(self.info.size, partial(self._step, leg))

    def _step(self, leg: Leg, numbers: Ints) -> Steps:
        """One link on from each of these synsets, which are sorted and distinct."""
        cypher = load("paths/step", types="|".join(sorted({*leg.forward, *leg.backward})))
        sources, nodes = self._ask(
            cypher, numbers=numbers.tolist(), forward=leg.forward, backward=leg.backward
        )
        rows = np.searchsorted(numbers, sources)
        return cheapest(rows, np.array(nodes, np.int32), np.ones(len(nodes), np.int32))

    def _properties(self, numbers: Ints, keys: Sequence[str]) -> list[list[Any]]:
        distinct = np.unique(numbers).tolist()
        (pairs,) = self._ask_in_batches(load("store/properties"), "numbers", distinct, keys=keys)
        found = dict(pairs)
        return [found[number] for number in numbers.tolist()]

    def _ask_in_batches(
        self, cypher: str, name: str, values: list[Any], **parameters: Any
    ) -> list[list[Any]]:
        """Ask with ``values`` as the parameter ``name``, and join the lists of each batch."""
        answers = [
            self._ask(cypher, **{name: values[first : first + _BATCH]}, **parameters)
            for first in range(0, max(len(values), 1), _BATCH)
        ]
        return [[item for part in parts for item in part] for parts in zip(*answers, strict=True)]

    def _ask(self, cypher: str, **parameters: Any) -> list[list[Any]]:
        """Run a query whose answer is one row of lists, which is much quicker than many rows."""
        answer = self.client.ask(cypher, parameters)
        self._check_unchanged(answer.version)
        return list(answer.rows[0])

    def _check_unchanged(self, version: Version) -> None:
        """Within a job, synset numbers must keep their meaning."""
        info = getattr(self._job, "info", self.info)
        self._verify(version)
        if self.info != info:
            raise StaleGraphError("The graph changed while it was being scored. Try again.")

    def _verify(self, version: Version) -> None:
        if version == self._version:
            return
        with self.caches.lock:
            if version == self._version:
                return
            header = schema.loaded_header(self.client)
            if header["state"] != schema.READY:
                raise self._stale("is half annotated")
            disk = DiskCache(self.client.flags, version, header["checksum"])
            if not disk.is_verified():
                if schema.checksum(self.client, after=version) != header["checksum"]:
                    raise self._stale("was edited, so its annotations are out of date")
                disk.mark_verified()
            self._spellings: dict[str, list[str]] = {}
            for text in header["spellings"]:
                self._spellings.setdefault(word_key(text), []).append(text)
            self.caches.clear()
            self.info, self._disk, self._version = schema.info_of(header), disk, version

    def _stale(self, fault: str) -> StaleGraphError:
        return StaleGraphError(
            f"The graph at {self.client.place} {fault}. "
            f"Run: wngraph annotate --graph {self.client.flags}"
        )

    def _reopener(self) -> "partial[Neo4jStore]":
        client = self.client
        return partial(
            Neo4jStore, client.target, self._read_index, auth=client.auth, database=client.database
        )


class _TermMemory:
    """Terms that were looked up before, since the batches of one table share most of theirs."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[list[int], bool]] = {}

    def recall(self, terms: Sequence[str]) -> Lookups:
        known = [self._known.get(term, ([], True)) for term in terms]
        senses = Ragged.from_lists([synsets for synsets, _ in known])
        return Lookups(senses, np.array([is_word for _, is_word in known], bool))

    def add(self, terms: Sequence[str], found: Lookups) -> None:
        if len(self._known) > _MOST_TERMS:
            self._known = {}
        answers = zip(found.senses.lists(), found.is_word.tolist(), strict=True)
        self._known.update(zip(terms, answers, strict=True))


def _sendable(texts: Sequence[str]) -> list[str]:
    """Bolt cannot carry a lone surrogate, and no graph holds one."""
    return [text if text.isascii() else text.encode(errors="replace").decode() for text in texts]
