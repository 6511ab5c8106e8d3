"""Reads a graph back from Neo4j, with the user's edits."""

from typing import Any, NamedTuple

import networkx as nx

from wngraph._base.records import LINK_TYPES
from wngraph._base.tables import LinkRow, SenseRow, SynsetRow, Tables
from wngraph.errors import SourceError
from wngraph.ingestion.build import build
from wngraph.ingestion.collector import no_collector
from wngraph.ingestion.neo4j.faults import place_of, with_advice
from wngraph.queries import load, schema
from wngraph.queries.client import Client, Target
from wngraph.stores.index import Index


class Source(NamedTuple):
    """Synsets and links as the server sent them."""

    newcomers: list[str]
    synsets: list[list[Any]]
    links: list[list[Any]]

    @classmethod
    def read(cls, client: Client, *, texts: bool) -> "Source":
        newcomers = _newcomers(client)
        links = load("read/links", types="|".join(LINK_TYPES) if texts else "HYPERNYM")
        synsets = client.value(load("read/synsets"), newcomers=newcomers, texts=texts)
        return cls(newcomers, synsets, client.value(links, newcomers=newcomers))


class Contents(NamedTuple):
    tables: Tables
    elements: dict[str, str]  # Neo4j's element id for each synset's id
    newcomers: set[str]  # the ids of the user's synsets that were never annotated
    untidy: list[str]  # the element ids of those whose texts were read


def read(target: Target, *, auth: Any = None, database: str | None = None) -> Tables:
    """The graph's tables as they are now, annotated or not. Nothing is written."""
    with Client(target, auth=auth, database=database) as client, with_advice():
        return read_contents(client).tables


def read_index(client: Client) -> Index:
    """The whole graph as arrays."""
    with no_collector():
        return build(read_contents(client).tables)


def read_contents(client: Client, *, texts: bool = True) -> Contents:
    """With no ``texts``, only what annotating needs: synsets, is-a links and what to fill in."""
    info = schema.info_of(schema.loaded_header(client))
    newcomers, rows, link_rows = Source.read(client, texts=texts)
    synsets = [_synset(*row) for row in rows]
    elements = {row[2]: row[0] for row in rows}
    untidy = [row[0] for row in rows if row[-1] is not None]
    new_ids = {row[2] for row in rows if row[1]}
    is_new = {place_of(row[0]) for row in rows if row[1]}

    chosen = f"{'synset:Wngraph OR ' * texts}elementId(synset) IN $elements"
    values = {"elements": newcomers if texts else untidy, "lastSense": schema.LAST_SENSE}
    senses = [SenseRow(*row) for row in client.value(load("read/senses", chosen=chosen), **values)]
    links = [LinkRow._make([*row, place_of(elements.get(row[0], ""))]) for row in link_rows]
    synsets = _with_parts_of_speech(_with_lemmas(synsets, senses), links)
    # Of two synsets with one id, the user's new one is the one to be refused.
    synsets.sort(key=lambda row: (row.id, row.place in is_new))
    tables = Tables(info, synsets, sorted(senses), sorted(links), schema.read_inflections(client))
    return Contents(tables, elements, new_ids, untidy)


def _synset(
    element: str, _is_new: bool, id_: Any, name: Any, pos: Any, count: float, texts: Any
) -> SynsetRow:
    place = place_of(element)
    if id_ is None:
        raise SourceError(f"{place}: a synset has neither an id nor a name.")
    if not 0 <= count < float("inf"):
        raise SourceError(f"{place}: the ownCount of {id_} is {count}. A count is 0 or more.")
    if texts is None:
        return SynsetRow(id_, name or id_, pos, (id_,), "", (), count, place)
    lemmas, definition, examples, supersense, frames = texts
    shown = schema.as_texts(lemmas), str(definition or ""), schema.as_texts(examples)
    details = supersense or "", schema.as_texts(frames)
    return SynsetRow(id_, name or id_, pos or "", *shown, count, place, *details)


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
