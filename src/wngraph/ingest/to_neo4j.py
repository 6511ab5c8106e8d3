"""Loads an index into Neo4j, beside whatever else the database holds."""

from collections import defaultdict
from typing import Any

from wngraph.errors import InputError
from wngraph.home import say
from wngraph.ingest.neo4j_rows import link_rows, synset_columns, word_rows
from wngraph.ingest.neo4j_writer import Writer
from wngraph.queries import load, schema
from wngraph.queries.client import Client, Target
from wngraph.stores.index import Index

_DELETE_BATCH = 50_000


def write(
    index: Index,
    target: Target,
    *,
    auth: Any = None,
    database: str | None = None,
    replace: bool = False,
) -> bool:
    """Load the graph. Returns False, and changes nothing, if it is already there.

    ``replace`` removes the graph that is there, and so its edits.
    """
    info = index.info
    with Client(target, auth=auth, database=database) as client:
        header = schema.read_header(client)
        if header and header["state"] != schema.LOADING and not replace:
            if info.fingerprint not in (header["source"], header["fingerprint"]):
                raise InputError(
                    f"Neo4j at {client.place} holds another graph ({header['title']}). "
                    "To replace it, and lose any edits of it, add --replace."
                )
            say(f"{info.title} is already at {client.place}. Nothing changed; any edits are kept.")
            return False
        say(f"Loading {info.title} into {client.place} ...")
        writer = Writer(client, schema.LOADING)
        _clear(writer, index)
        _load(writer, index)
        writer.run_schema("load/indexes")
        writer.finish(index, schema.checksum(client), source=info.fingerprint, spellings=[])
        say(f"Loaded {info.size:,} synsets.")
        return True


def _clear(writer: Writer, index: Index) -> None:
    """Remove the last graph, but no node that the user made and no relationship of other data."""
    for name in ("load/delete_links", "load/delete_nodes"):
        while writer.run(load(name), batch=_DELETE_BATCH) == [_DELETE_BATCH]:
            pass
    if not (survivors := writer.client.read(load("load/survivors"))):
        return
    ids, names, words = (index.strings(name).tolist() for name in ("id", "name", "word"))
    coming = {*zip(ids, names, strict=True), *zip(words, strict=True)}
    left = [node for node, adopted, key in survivors if adopted or tuple(key) not in coming]
    writer.run_batches("Releasing", [(load("load/release"), left)])
    if left:
        say(f"{len(left):,} nodes that you made or point to stay, outside the graph.")


def _load(writer: Writer, index: Index) -> None:
    columns = synset_columns(index)
    synsets = defaultdict(list)
    for pos, *values in zip(columns["pos"], *columns.values(), strict=True):
        synsets[schema.LABELS[pos]].append(dict(zip(columns, values, strict=True)))
    writer.run_batches(
        "Loading",
        [
            *((load("load/synsets", label=label), rows) for label, rows in synsets.items()),
            (load("load/words"), word_rows(index)),
            *((load("load/links", type=name), rows) for name, rows in link_rows(index).items()),
        ],
    )
