"""Runs a library query, or the user's own Cypher, and gives the answer as plain values."""

import warnings
from collections.abc import Mapping
from typing import Any, NamedTuple

from wngraph._base.records import word_key
from wngraph.errors import InputError
from wngraph.queries import library, load
from wngraph.queries.client import Client
from wngraph.stores.base import Store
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
    if (limit := values.get("limit")) is None:
        return _answer(client, named.cypher, values)
    columns, rows = _answer(client, named.cypher, {**values, "limit": limit + 1})
    if len(rows) > limit:
        message = f"These are the first {limit:,} rows. For more, raise limit=."
        warnings.warn(message, stacklevel=3)
    return Answer(columns, rows[:limit])


def pasteable(store: Store | None, query: str, parameters: Mapping[str, Any]) -> str:
    """A library query with its values written in. With no store, words stand as they were typed."""
    named = library.named(query)
    typed = {k: word_key(v) if k in library.TERMS else v for k, v in parameters.items()}
    if store is None:
        if needing := list(only(TermOptions, parameters)):
            raise InputError(f"{needing[0]}= needs a graph. Start wngraph serve, or give --graph.")
        return named.bound(typed)
    client, values = client_of(store), _with_ids(store, named, parameters)
    # Ids are exact, but a word is easier to read and to change, where it means the same senses.
    senses = f"WITH $term AS term {load('fragments/senses')} RETURN collect(sense.id)"
    for name in values.keys() & library.TERMS:
        if sorted(client.value(senses, term=typed[name])) == sorted(values[name]):
            values[name] = typed[name]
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
    options = checked(chosen)
    values = query.values({name: given[name] for name in given if name not in chosen})
    for name in library.TERMS:
        if name in values:
            found = select(store, spell(values[name]), options, RIGHT if name == "b" else LEFT)
            if not len(found.senses.values):
                raise unknown_term(store, found, part_of_speech(options["pos"]))
            values[name] = store.texts("id", found.senses.values)
    return values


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
