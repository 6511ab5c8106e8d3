"""Runs a library query, or the user's own Cypher, and gives the answer as plain values."""

import warnings
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from wngraph._base.arrays import Ragged
from wngraph._base.records import word_key
from wngraph.errors import InputError, UnscoredWarning
from wngraph.queries import library, load, quoted
from wngraph.queries.client import Client
from wngraph.stores.base import Store
from wngraph.terms.morphology import lemmas_of
from wngraph.terms.options import LEFT, RIGHT, TermOptions, checked, only
from wngraph.terms.parts_of_speech import part_of_speech
from wngraph.terms.resolved import spell
from wngraph.terms.selection import select
from wngraph.terms.unknown import unknown_term


class Answer(NamedTuple):
    columns: list[str]
    rows: list[list[Any]]


def run(store: Store, query: str, parameters: Mapping[str, Any]) -> Answer:
    client = client_of(store)
    if len(query.split()) > 1:
        return _answer(client, query, dict(parameters))
    named = library.named(query)
    values = _with_ids(store, named, parameters)
    if named.needs_vectors and not client.value(load("vectors/are_current")):
        raise InputError(
            "This graph has no vectors, or was edited since they were stored. Store them with: "
            f"wngraph ingest --to {client.flags} --embedding"
        )
    cypher, limit = named.runnable(values), values.get("limit")
    columns, rows = _answer(client, cypher, values | ({"limit": limit + 1} if limit else {}))
    if limit and len(rows) > limit:
        message = f"These are the first {limit:,} rows. For more, raise limit=."
        warnings.warn(message, stacklevel=3)
    if "left" in values:  # the query was given ids, and the user knows the terms
        typed = named.values(_without_options(parameters))
        for row, *terms in zip(rows, typed["left"], typed["right"], strict=True):
            row[:3] = *map(spell, terms), float("nan") if row[2] is None else row[2]
        if gaps := sum(row[3] is None for row in rows):
            message = f"{gaps:,} of {len(rows):,} pairs have no score. compare gives the reasons."
            warnings.warn(message, UnscoredWarning, stacklevel=3)
    if "label" in values and not rows:
        _refuse_if_untagged(client, values)
    if named.needs_vectors and not rows:
        raise InputError(
            "No vector is stored for just these senses. Name a word's base form or one synset, "
            "or score in Python with measure='embedding'."
        )
    return Answer(columns, rows[:limit])


def pasteable(store: Store | None, query: str, parameters: Mapping[str, Any]) -> str:
    """A library query with its values written in. With no store, words stand as they were typed."""
    named = library.named(query)
    if store is None:
        if needing := list(only(TermOptions, parameters)):
            raise InputError(f"{needing[0]}= needs a graph. Start wngraph serve, or give --graph.")
        return named.bound(parameters)
    client, values = client_of(store), _with_ids(store, named, parameters)
    typed = named.values(_without_options(parameters))
    senses = f"WITH $term AS term {load('fragments/senses')} RETURN collect(sense.id)"

    def readable(term: Any, ids: list[str]) -> Any:
        """Ids are exact, but a word is easier to read and to change, where it means the same."""
        return spell(term) if set(client.value(senses, term=spell(term))) == set(ids) else ids

    for name in values.keys() & library.TERMS:
        values[name] = readable(typed[name], values[name])
    for name in values.keys() & library.TERM_LISTS:
        values[name] = list(map(readable, typed[name], values[name]))
    return library.bind(named.cypher, values)


def client_of(store: Store) -> Client:
    if (client := getattr(store, "client", None)) is None:
        raise InputError(
            "Cypher needs Neo4j, and this graph is an embedded index. Start a server with "
            "`wngraph serve`, and open its address, such as bolt://localhost:7687."
        )
    return client


def _with_ids(store: Store, query: library.Query, given: Mapping[str, Any]) -> dict[str, Any]:
    """The query's values, with each term looked up as it is for scoring."""
    chosen = only(TermOptions, given)
    options, values = checked(chosen), query.values(_without_options(given))
    if chosen and values.keys().isdisjoint([*library.TERMS, *library.TERM_LISTS]):
        raise InputError(f"The query {query.name} takes no term, so {min(chosen)} does not apply.")
    if values.get("ic") == "brown" and not store.info.has_counts:
        raise InputError(f"{store.info.title} has no Brown counts. Use seco or sanchez.")
    if "besides" in values:  # a word is not its own neighbour
        own = [lemma.text for lemma in lemmas_of(store, [spell(values["word"])])[0]]
        values["besides"] = sorted({*own, *(word_key(spell(word)) for word in values["besides"])})
    for name in values.keys() & library.TERMS:
        found = select(store, spell(values[name]), options, RIGHT if name == "b" else LEFT)
        if not len(found.senses.values):
            raise unknown_term(store, found, part_of_speech(options["pos"]))
        values[name] = store.texts("id", found.senses.values)
    for name in values.keys() & library.TERM_LISTS:
        senses = select(store, values[name], options, RIGHT if name == "right" else LEFT).senses
        ids = np.array(store.texts("id", senses.values), object)
        values[name] = Ragged(senses.starts, ids).lists()
    return values


def _without_options(given: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in given.items() if name not in only(TermOptions, given)}


def _refuse_if_untagged(client: Client, values: Mapping[str, Any]) -> None:
    """An empty answer is most often due to a mistyped name."""
    label, via, key = (values[name] for name in ("label", "via", "key"))
    cypher = load("read/tagged", label=quoted(label), via=quoted(via), key=quoted(key))
    is_tagged, has_value = client.read(cypher, value=values.get("value", []))[0]
    if not is_tagged:
        raise InputError(f"No node with the label {label!r} has a {via!r} link to a synset.")
    if "value" in values and not has_value:
        raise InputError(f"No {label} has the {key} {values['value'][0]!r}. Check key= and value=.")


def _answer(client: Client, cypher: str, parameters: dict[str, Any]) -> Answer:
    from neo4j.graph import Node, Path, Relationship

    def plain(value: Any) -> Any:
        match value:
            case Node():
                return value.get("name") or value.get("text") or dict(value)
            case Relationship():
                return value.type
            case Path():
                return list(map(plain, value.nodes))
            case list():
                return list(map(plain, value))
            case dict():
                return {key: plain(item) for key, item in value.items()}
        return value.to_native() if hasattr(value, "to_native") else value

    answer = client.ask(cypher, parameters)
    return Answer(
        list(answer.columns),
        [list(map(plain, row)) for row in answer.rows],
    )
