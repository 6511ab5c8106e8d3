"""Brings the annotations of a Neo4j graph up to date with the user's edits."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from wngraph._base.records import Info, word_key
from wngraph.errors import StaleGraphError
from wngraph.ingestion.build import build
from wngraph.ingestion.neo4j.read import read_contents
from wngraph.ingestion.neo4j.rows import synset_columns
from wngraph.ingestion.neo4j.writer import BATCH, Writer
from wngraph.queries import load, schema
from wngraph.queries.client import Client, Target
from wngraph.stores.index import Index

Jobs = list[tuple[str, list[Any]]]
_EDITABLE = frozenset({"id", "name", "pos", "lemmas", "definition", "examples", "ownCount"})


def annotate(target: Target, *, auth: Any = None, database: str | None = None) -> Info:
    """Check an edited Neo4j graph, and work out its depths, counts and IC again.

    The arguments are those of :func:`wngraph.open`. The user's own properties are kept.

    Raises
    ------
    SourceError
        If an edit made a cycle or another fault. Nothing is then written.
    """
    with Client(target, auth=auth, database=database) as client:
        tables, elements = read_contents(client)
        index = build(tables)
        changes = _changes(client, index, elements)
        writer = Writer(client, schema.ANNOTATING)
        writer.run_batches("Annotating", changes)
        checksum = schema.checksum(client)
        # The checksum must not vouch for an edit that came too late to be annotated.
        if read_contents(client).tables != tables:
            raise StaleGraphError("The graph was edited meanwhile. Run annotate again.")
        # The user's words are left as typed, so a look-up has to know how they differ.
        spellings = {sense.word for sense in tables.senses if sense.word != word_key(sense.word)}
        writer.finish(index, checksum, spellings=sorted(spellings))
        return index.info


def _changes(client: Client, index: Index, elements: dict[str, str]) -> Jobs:
    columns = synset_columns(index)
    rows = zip(*columns.values(), strict=True)
    wanted = dict(zip(map(elements.get, columns["id"]), rows, strict=True))
    pos = list(columns).index("pos")
    updates, relabelled = [], defaultdict(list)
    for element, values, labels in _stored(client, list(wanted), list(columns)):
        pairs = zip(columns, wanted[element], values, strict=True)
        if changed := {key: new for key, new, old in pairs if _is_outdated(key, new, old)}:
            updates.append((element, changed))
        label = schema.LABELS[wanted[element][pos]]
        if {"Wngraph", *schema.LABELS.values()}.intersection(labels) != {"Wngraph", label}:
            relabelled[label].append(element)
    return [
        (load("load/update"), updates),
        *((load("load/relabel", label=label), nodes) for label, nodes in relabelled.items()),
    ]


def _stored(client: Client, elements: list[Any], keys: list[str]) -> Iterator[list[Any]]:
    for first in range(0, len(elements), BATCH):
        batch = elements[first : first + BATCH]
        yield from client.value(load("read/properties"), elements=batch, keys=keys)


def _is_outdated(key: str, new: Any, old: Any) -> bool:
    """What a user may edit is only filled in, or given its proper type."""
    return type(new) is not type(old) if key in _EDITABLE else new != old
