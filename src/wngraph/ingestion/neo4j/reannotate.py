"""Brings the annotations of a Neo4j graph up to date with the user's edits."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from wngraph._base.home import say
from wngraph._base.princeton import supersense_of_key
from wngraph._base.records import Info, word_key
from wngraph._base.tables import Tables
from wngraph.errors import StaleGraphError
from wngraph.ingestion.build import build
from wngraph.ingestion.collector import no_collector
from wngraph.ingestion.neo4j import faults
from wngraph.ingestion.neo4j.read import Contents, Source, read_contents
from wngraph.ingestion.neo4j.rows import synset_columns
from wngraph.ingestion.neo4j.writer import BATCH, Writer
from wngraph.queries import load, schema, stamps
from wngraph.queries.client import Client, Target
from wngraph.stores.index import Index

Jobs = list[tuple[str, list[Any]]]
_EDITABLE = ("id", "name", "pos", "lemmas", "definition", "examples", "ownCount")
_DETAILS = ("supersense", "frames")


def annotate(target: Target, *, auth: Any = None, database: str | None = None) -> Info:
    """Check an edited Neo4j graph, and work out its depths, counts and IC again.

    The arguments are those of :func:`wngraph.open`. The user's own properties are kept.
    What has changed since the last time is reported on standard error.

    Raises
    ------
    SourceError
        If an edit made a cycle or another fault. Nothing is then written, and the message has
        the Cypher that finds or mends the fault.
    """
    with (
        Client(target, auth=auth, database=database) as client,
        ThreadPoolExecutor() as meanwhile,  # the server reads while this process computes
        no_collector(),
    ):
        header = schema.loaded_header(client)
        changes = meanwhile.submit(stamps.changes, client)
        with faults.with_advice():
            contents = read_contents(client, texts=False)
            faults.check_names(contents.tables, contents.newcomers)
            index = build(contents.tables)
        jobs = _jobs(client, index, contents)
        if header["state"] == schema.READY and changes.result():
            say(f"The graph was edited. {changes.result()}")
        writer = Writer(client, schema.ANNOTATING)
        writer.run_batches("Annotating", jobs)
        taking = meanwhile.submit(stamps.Stamps.taken, client, index.info.size)
        checksum, taken = schema.checksum(client), taking.result()
        typed = client.value(load("read/spellings"))
        # The checksum must not vouch for an edit that came too late to be annotated.
        if not _is_as_read(client, contents.tables):
            raise StaleGraphError("The graph was edited meanwhile. Run annotate again.")
        # This index lacks most words and links, so its own fingerprint would miss their edits.
        digest = hashlib.sha256(f"{checksum} {sorted(contents.elements)}".encode()).hexdigest()
        is_same = checksum == header["checksum"] and not contents.newcomers
        writer.finish(
            index,
            checksum,
            taken,
            fingerprint=header["fingerprint"] if is_same else digest[:32],
            # The user's words are left as typed, so a look-up has to know how they differ.
            spellings=sorted({text for text in typed if text != word_key(text)}),
        )
        return schema.info_of(schema.loaded_header(client))


def _is_as_read(client: Client, tables: Tables) -> bool:
    """Whether all that the annotations were worked out from is still the same."""
    now = Source.read(client, texts=False)
    synsets = Counter((id_, pos, count) for _, _, id_, _, pos, count, _ in now.synsets)
    links = {(source, target) for source, _, target, *_ in now.links}
    return links == {(link.source, link.target) for link in tables.links} and synsets == Counter(
        (row.id, row.pos, row.own_count) for row in tables.synsets
    )


def _jobs(client: Client, index: Index, contents: Contents) -> Jobs:
    columns = synset_columns(index)
    elements = [contents.elements[id_] for id_ in columns["id"]]
    numbers = {element: number for number, element in enumerate(elements)}
    updates: dict[str, dict[str, Any]] = defaultdict(dict)
    derived = [key for key in columns if key not in (*_EDITABLE, *_DETAILS)]
    for element, values in _stored(client, elements, derived):
        number = numbers[element]
        for key, old in zip(derived, values, strict=True):
            if (new := columns[key][number]) != old:
                updates[element][key] = new
    relabelled = defaultdict(list)
    for element, values in _stored(client, contents.untidy, _EDITABLE):
        number = numbers[element]
        for key, old in zip(_EDITABLE, values, strict=True):
            # What a user may edit is only filled in, or given its proper type.
            if type(new := columns[key][number]) is not type(old):
                updates[element][key] = new
        relabelled[schema.LABELS[columns["pos"][number]]].append(element)
    if index.info.is_wordnet:  # 0.1.0 stored no supersenses
        for element, key in client.value(load("read/keys")):
            if supersense := supersense_of_key(key):
                updates[element]["supersense"] = supersense
    return [
        (load("load/update"), list(updates.items())),
        *((load("load/relabel", label=label), nodes) for label, nodes in relabelled.items()),
    ]


def _stored(client: Client, elements: list[str], keys: Sequence[str]) -> Iterator[list[Any]]:
    for first in range(0, len(elements), BATCH):
        batch = elements[first : first + BATCH]
        yield from client.value(load("read/properties"), elements=batch, keys=keys)
