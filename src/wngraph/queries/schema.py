"""How a graph is laid out in Neo4j, and the node that tells its state."""

import json
from dataclasses import fields
from typing import Any

from wngraph._base.records import LINK_TYPES, Info
from wngraph._base.tables import InflectionRow
from wngraph.errors import ServerError, StaleGraphError
from wngraph.queries import load
from wngraph.queries.client import Client, Version

FORMAT = 2  # it adds the node WngraphStamps to format 1, which is read as it is
LOADING, ANNOTATING, READY = "loading", "annotating", "ready"
LABELS = {"n": "Noun", "v": "Verb", "a": "Adjective", "s": "Adjective", "r": "Adverb"}
CODES = {name: code for code, name in enumerate([*LINK_TYPES, *LABELS], 1)}  # for checksums
LAST_SENSE = 9999  # the rank of a sense that was added without one


def property_name(column: str) -> str:
    """
    >>> property_name("hyponym_count")
    'hyponymCount'
    """
    first, *rest = column.split("_")
    return first + "".join(map(str.title, rest))


def read_header(client: Client) -> dict[str, Any] | None:
    """The properties of the WngraphInfo node, if there is one."""
    rows = client.read(load("read/info"))
    if rows and rows[0][0]["format"] > FORMAT:
        raise ServerError(f"The graph at {client.place} has a newer format: upgrade wngraph.")
    return rows[0][0] if rows else None


def loaded_header(client: Client) -> dict[str, Any]:
    """The header of a graph that was loaded to the end."""
    header = read_header(client)
    if header is None:
        raise ServerError(
            f"Neo4j at {client.place} holds no wngraph graph. "
            f"Load one with: wngraph ingest --to {client.flags}"
        )
    if header["state"] == LOADING:
        raise StaleGraphError(
            f"The graph at {client.place} is half loaded. If the load is no longer running, "
            f"finish it by running it again: wngraph ingest --to {client.flags}"
        )
    return header


def info_of(header: dict[str, Any]) -> Info:
    return Info(
        **{field.name: header[field.name] for field in fields(Info) if field.name in header}
    )


def read_inflections(client: Client) -> list[InflectionRow]:
    return [InflectionRow(*row) for row in json.loads(client.value(load("read/inflections")))]


def checksum(client: Client, after: Version | None = None) -> str:
    return client.ask(load("read/checksum"), {"codes": CODES}, after=after).rows[0][0]


def as_texts(value: Any) -> tuple[str, ...]:
    """A property that should be a list of texts, but may have been typed as one, or left out."""
    if isinstance(value, list):
        return tuple(map(str, value))
    return () if value is None else (str(value),)
