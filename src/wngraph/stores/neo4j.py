"""The store that asks a Neo4j server."""

import threading
from collections.abc import Callable, Sequence, Sized
from dataclasses import fields
from functools import partial
from typing import Any, Literal

import numpy as np

from wngraph._base.arrays import Array, Ints, Ragged
from wngraph._base.caches import per_graph
from wngraph._base.records import Info, Synset, word_key
from wngraph.errors import InputError, StaleGraphError
from wngraph.queries import load, schema
from wngraph.queries.client import Client, Target
from wngraph.stores.base import Inflections, Lookups, Store
from wngraph.stores.embedded import EmbeddedStore
from wngraph.stores.index import COLUMNS, SEPARATOR, Index
from wngraph.stores.neo4j_disk_cache import DiskCache, LocalCopy
from wngraph.stores.neo4j_terms import TermMemory
from wngraph.stores.neo4j_watch import MOST_TOUCHED, Watch
from wngraph.stores.reach import ANCESTORS, LazyReach, Leg, Steps, cheapest, spread

_BATCH = 20_000
_LARGE = 500  # a request of this size goes to the local copy, if there is one
_HUGE = 50_000  # so many words to look up are worth making one
_MOST_PATH_QUERIES = 2_000  # more synsets than this share most of their ancestors' links
_RECORD = [schema.property_name(field.name) for field in fields(Synset) if field.compare]


class Neo4jStore(Store):
    """A ``Watch`` makes sure that all the answers of one job come from one annotated graph."""

    is_editable = True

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
        self._job = _Job()
        self._watch = Watch(self.client, self._start_afresh)
        self._job.info = self.info

    def __reduce__(self) -> tuple[Any, ...]:
        if not isinstance(self.client.target, str):
            raise InputError("A neo4j.Driver cannot be pickled. Open the graph by its address.")
        return self._reopener(), ()

    def __deepcopy__(self, memo: dict[int, Any]) -> "Neo4jStore":
        return self._reopener()()

    def __repr__(self) -> str:
        return f"Neo4j at {self.client.place}"

    def refresh(self, *terms: Any) -> None:
        known = self._terms().synsets_of(terms) if self._watch.is_busy else set()
        self._watch.confirm(np.fromiter(known, int))
        self._job.info, self._job.confirmed = self.info, known

    def confirm(self, numbers: Ints) -> None:
        job = self._job
        if not self._watch.is_busy or job.confirmed is None:
            return
        new = set(np.unique(numbers).tolist()) - job.confirmed
        if len(new) > MOST_TOUCHED:
            self._watch.confirm_all()
            job.confirmed = None
        elif new:
            self._watch.confirm(np.fromiter(new, int))
            job.confirmed |= new
        self._check_same_graph()

    def close(self) -> None:
        super().close()
        self.client.close()

    def ready_lookups(self, terms: Sequence[str]) -> Lookups:
        if len(terms) >= _HUGE and not self._copy().whole and len(set(terms)) >= _HUGE:
            self.index()
        copy = self._copy_for(terms)
        return copy.ready_lookups(terms) if copy else self._terms().recall(terms)

    def remember(self, terms: Sequence[str], found: Lookups) -> None:
        self._terms().add(terms, found)

    def find(self, field: Literal["id", "name", "key"], values: Sequence[str]) -> Ints:
        if copy := self._copy_for(values):
            return copy.find(field, values)
        (pairs,) = self._ask_in_batches(load(f"store/by_{field}"), "values", _sendable(values))
        numbers = dict(sorted(pairs, reverse=True))  # the first synset wins a shared name
        return np.array([numbers.get(value, -1) for value in values], np.int32)

    def senses(self, words: Sequence[str]) -> Ragged:
        if copy := self._copy_for(words):
            return copy.senses(words)
        return Ragged.from_lists([list(senses) for senses in self._tagged_senses(words)])

    def tag_counts(self, words: Sequence[str]) -> Ragged:
        if copy := self._copy_for(words):
            return copy.tag_counts(words)
        return Ragged.from_lists([list(senses.values()) for senses in self._tagged_senses(words)])

    @per_graph()
    def words(self) -> list[str]:
        if copy := self._copy().whole:
            return copy.words()
        return sorted(set(map(word_key, self._ask(load("store/words"))[0])) - {""})

    @per_graph()
    def inflections(self) -> Inflections:
        inflections: Inflections = {}
        for form, pos, base in schema.read_inflections(self.client):
            inflections.setdefault(pos, {}).setdefault(form, []).append(base)
        return inflections

    @per_graph(size=len(COLUMNS))
    def column(self, name: str) -> Array:
        if copy := self._copy().links:
            return copy.column(name)
        numbers, values = self._ask(load("store/column", property=schema.property_name(name)))
        self._confirm_fetched(None)
        if name == "pos":
            column = np.array(list(map(ord, values)), np.uint8)
        else:
            is_whole = name in ("depth", "min_depth", "hyponym_count", "leaf_count")
            column = np.array(values, np.int32 if is_whole else np.float64)
        return column[np.argsort(numbers)]

    def texts(self, field: str, numbers: Ints) -> list[str]:
        if copy := self._copy_for(numbers):
            return copy.texts(field, numbers)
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
            values: list[Any] = [id_, name, pos, lemmas, str(definition or ""), texts(examples)]
            values += counts
            if self.info.is_wordnet:
                own = [senses.get((number, word_key(lemma)), ("", 0)) for lemma in lemmas]
                values += [str(supersense or ""), texts(frames), *zip(*own, strict=True)]
            records.append(Synset(*values))
        return records

    def follow(self, leg: Leg, numbers: Ints) -> Steps:
        if len(numbers) >= _LARGE and (copy := self._copy().links):
            if leg != ANCESTORS:
                return copy.follow(leg, numbers)
            steps = copy.ancestors().steps(numbers)
            return Steps(*(part[steps.nodes < self.info.size] for part in steps))
        if leg != ANCESTORS or len(numbers) > _MOST_PATH_QUERIES:
            return self._follow_by_steps(leg, np.asarray(numbers))
        distinct, rows = np.unique(numbers, return_inverse=True)
        lists = self._ask(load("paths/ancestors"), numbers=distinct.tolist())
        self._confirm_fetched(distinct)
        sources, nodes, links = (np.array(values, np.int32) for values in lists)
        groups = Ragged.from_pairs(
            np.searchsorted(distinct, sources), np.arange(len(nodes)), len(distinct)
        ).take(rows)
        return cheapest(groups.owners(), nodes[groups.values], links[groups.values])

    @per_graph()
    def index(self) -> Index:
        return self._copy().made(self._checked_index).index()

    @per_graph()
    def _copy(self) -> LocalCopy:
        disk = DiskCache(self.client.flags, self._watch.passed.header)
        return LocalCopy(disk, self._watch.wording)

    def _copy_for(self, request: Sized) -> EmbeddedStore | None:
        return self._copy().whole if len(request) >= _LARGE else None

    @per_graph()
    def _terms(self) -> TermMemory:
        return TermMemory()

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
        ids = [id_ for (id_,) in self._properties(np.arange(self.info.size), ["id"])]
        self._confirm_fetched(None)
        if index.strings("id").tolist() != ids:
            raise self._watch.stale("has an edited id")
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
        self._confirm_fetched(numbers)
        rows = np.searchsorted(numbers, sources)
        return cheapest(rows, np.array(nodes, np.int32), np.ones(len(nodes), np.int32))

    def _properties(self, numbers: Ints, keys: Sequence[str]) -> list[list[Any]]:
        distinct = np.unique(numbers).tolist()
        (pairs,) = self._ask_in_batches(load("store/properties"), "numbers", distinct, keys=keys)
        if len(found := dict(pairs)) < len(distinct):
            self._confirm_fetched(None)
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
        answer = self.client.ask(load("store/checked", query=cypher), parameters)
        lists, state = answer.rows[0]
        self._watch.note(answer.version, state)
        self._check_same_graph()
        return list(lists)

    def _confirm_fetched(self, numbers: Ints | None) -> None:
        """What was just fetched of these synsets, or of all, is kept only if it is unedited."""
        if not self._watch.is_busy:
            return
        if numbers is None or len(numbers) > MOST_TOUCHED:
            self._watch.confirm_all()
        else:
            self._watch.confirm(numbers)
        self._check_same_graph()

    def _check_same_graph(self) -> None:
        """Within a job, synset numbers must keep their meaning."""
        if self._job.info not in (None, self.info):
            raise StaleGraphError("The graph changed while it was being scored. Try again.")

    def _start_afresh(self, header: dict[str, Any]) -> None:
        spellings: dict[str, list[str]] = {}
        for text in header["spellings"]:
            spellings.setdefault(word_key(text), []).append(text)
        self.info, self._spellings = schema.info_of(header), spellings
        self.caches.clear()

    def _reopener(self) -> "partial[Neo4jStore]":
        client = self.client
        return partial(
            Neo4jStore, client.target, self._read_index, auth=client.auth, database=client.database
        )


class _Job(threading.local):
    """The graph that this thread's job began on, and the synsets checked since (None for all)."""

    def __init__(self) -> None:
        self.info: Info | None = None
        self.confirmed: set[int] | None = set()


def _sendable(texts: Sequence[str]) -> list[str]:
    """Bolt cannot carry a lone surrogate, and no graph holds one."""
    return [text if text.isascii() else text.encode(errors="replace").decode() for text in texts]
