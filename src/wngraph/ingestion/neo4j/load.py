"""Loads an index into Neo4j, beside whatever else the database holds."""

import json
from collections import defaultdict
from typing import Any

from wngraph._base.home import say
from wngraph.errors import InputError
from wngraph.ingestion.neo4j.rows import inflection_rows, link_rows, synset_columns, word_rows
from wngraph.ingestion.neo4j.writer import Writer
from wngraph.queries import load, schema, stamps
from wngraph.queries.client import Client, Target
from wngraph.stores.index import Index
from wngraph.stores.neo4j_disk_cache import LEAST_SYNSETS, DiskCache

_DELETE_BATCH = 50_000

Kept = dict[tuple[str, ...], str]  # a synset's id and name, or a word's text -> its element id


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
        if header is None and not replace and client.value(load("read/any_node")):
            raise InputError(
                f"Neo4j at {client.place} holds a graph that has lost its WngraphInfo node. "
                "To replace it, and lose any edits of it, ingest with --replace."
            )
        say(f"Loading {info.title} into {client.place} ...")
        writer = Writer(client, schema.LOADING)
        _load(writer, index, kept=_clear(writer, index))
        writer.run_schema("load/indexes")
        _finish(writer, index)
        say(f"Loaded {info.size:,} synsets.")
        return True


def _finish(writer: Writer, index: Index) -> None:
    client, info = writer.client, index.info
    checksum, taken = schema.checksum(client), stamps.Stamps.taken(client, info.size)
    if info.size >= LEAST_SYNSETS:  # it would take long to read back
        disk = DiskCache(client.flags, {"fingerprint": info.fingerprint, "checksum": checksum})
        disk.keep(index, stamps.wording(client))
    inflections = json.dumps(inflection_rows(index), ensure_ascii=False)  # Cypher searches it
    writer.finish(
        index, checksum, taken, source=info.fingerprint, spellings=[], inflections=inflections
    )


def _clear(writer: Writer, index: Index) -> Kept:
    """Remove the last graph, but no node that the user made and no relationship of other data.

    Returns the nodes that such data points to and that the new graph has too.
    """
    for name in ("load/delete_links", "load/delete_nodes"):
        while writer.run(load(name), batch=_DELETE_BATCH) == [_DELETE_BATCH]:
            pass
    if not (survivors := writer.client.read(load("load/survivors"))):
        return {}
    ids, names, words = (index.strings(name).tolist() for name in ("id", "name", "word"))
    coming = {*zip(ids, names, strict=True), *zip(words, strict=True)}
    kept, released = {}, []
    for element, adopted, key in survivors:
        if not adopted and tuple(key) in coming:
            kept[tuple(key)] = element
        else:
            released.append(element)
    if released:
        writer.run_batches("Releasing", [(load("load/release"), released)])
        say(f"Nodes that you made or point to stay, outside the graph: {len(released):,}.")
    return kept


def _load(writer: Writer, index: Index, kept: Kept) -> None:
    columns = synset_columns(index)
    jobs: dict[str, list[Any]] = defaultdict(list)
    for values in zip(*columns.values(), strict=True):
        row = dict(zip(columns, values, strict=True))
        label = schema.LABELS[row["pos"]]
        if element := kept.get((row["id"], row["name"])):
            jobs[load("load/update")].append((element, row))
            jobs[load("load/relabel", label=label)].append(element)
        else:
            jobs[load("load/synsets", label=label)].append(row)
    jobs[load("load/words", create="MERGE" if kept else "CREATE")] = word_rows(index)
    jobs.update({load("load/links", type=name): rows for name, rows in link_rows(index).items()})
    writer.run_batches("Loading", list(jobs.items()))
