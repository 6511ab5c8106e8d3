"""Reads a graph back from Neo4j, with the user's edits."""

from typing import Any, NamedTuple

import networkx as nx

from wngraph._base.tables import LinkRow, SenseRow, SynsetRow, Tables
from wngraph.errors import SourceError
from wngraph.ingestion.build import build
from wngraph.queries import load, schema
from wngraph.queries.client import Client, Target
from wngraph.stores.index import Index


class Contents(NamedTuple):
    tables: Tables
    elements: dict[str, str]  # Neo4j's element id for each synset's id


def read(target: Target, *, auth: Any = None, database: str | None = None) -> Tables:
    """The graph's tables as they are now, annotated or not. Nothing is written."""
    with Client(target, auth=auth, database=database) as client:
        return read_contents(client).tables


def read_index(client: Client) -> Index:
    """The whole graph as arrays."""
    return build(read_contents(client).tables)


def read_contents(client: Client) -> Contents:
    info = schema.info_of(schema.loaded_header(client))
    newcomers = _newcomers(client)
    rows = client.value(load("read/senses"), newcomers=newcomers, lastSense=schema.LAST_SENSE)
    senses = [SenseRow(*row) for row in rows]
    links = [LinkRow(*row) for row in client.value(load("read/links"), newcomers=newcomers)]
    synsets, elements = [], {}
    for element, id_, name, pos, lemmas, definition, examples, count, *details in client.value(
        load("read/synsets"), newcomers=newcomers
    ):
        if id_ is None:
            raise SourceError(
                "A synset has neither an id nor a name. Find it with: "
                f"MATCH (s) WHERE elementId(s) = '{element}' RETURN s"
            )
        if not 0 <= count < float("inf"):
            raise SourceError(f"The ownCount of {id_} is {count}. A count is 0 or more.")
        texts = schema.as_texts(lemmas), str(definition or ""), schema.as_texts(examples)
        supersense, frames = details[0] or "", schema.as_texts(details[1])
        synsets.append(
            SynsetRow(id_, name or id_, pos or "", *texts, count, "", supersense, frames)
        )
        elements[id_] = element
    tables = Tables(
        info,
        sorted(_with_parts_of_speech(_with_lemmas(synsets, senses), links)),
        sorted(senses),
        sorted(links),
        schema.read_inflections(client),
    )
    return Contents(tables, elements)


def _newcomers(client: Client) -> list[str]:
    """The element ids of the user's synsets that some chain of links joins to the graph."""
    found: set[str] = set()
    edge = set(client.value(load("read/newcomers")))
    while edge:
        found |= edge
        edge = set(client.value(load("read/linked_newcomers"), elements=list(edge))) - found
    return list(found)


def _with_lemmas(synsets: list[SynsetRow], senses: list[SenseRow]) -> list[SynsetRow]:
    """A synset that lists no lemmas takes its words."""
    words: dict[str, set[str]] = {row.id: set() for row in synsets if not row.lemmas}
    for sense in senses:
        if sense.synset in words:
            words[sense.synset].add(sense.word)
    return [
        row if row.lemmas else row._replace(lemmas=tuple(sorted(words[row.id]))) for row in synsets
    ]


def _with_parts_of_speech(synsets: list[SynsetRow], links: list[LinkRow]) -> list[SynsetRow]:
    """A synset that states none takes that of the tree it is in, or else is a noun."""
    pos = {row.id: row.pos for row in synsets}
    trees = nx.Graph(
        (link.source, link.target)
        for link in links
        if link.type == "HYPERNYM" and not (pos.get(link.source) and pos.get(link.target))
    )
    for tree in nx.connected_components(trees):
        stated = min(filter(None, map(pos.get, tree)), default="")
        pos.update({id_: stated for id_ in tree if not pos.get(id_)})
    return [row if row.pos else row._replace(pos=pos[row.id] or "n") for row in synsets]
