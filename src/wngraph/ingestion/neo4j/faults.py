"""Refusals of an edited graph, each with the Cypher that finds or mends the fault."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from wngraph._base.tables import Tables
from wngraph.errors import SourceError

_PLACE = re.compile(r"\ANode (\S+): | \(first at Node \S+\)")


def place_of(element: str) -> str:
    """Where a row comes from. A fault that ``build`` finds in the row starts with this."""
    return f"Node {element}"


@contextmanager
def with_advice() -> Iterator[None]:
    """Turn the place at the start of a fault into Cypher."""
    try:
        yield
    except SourceError as error:
        if not (placed := _PLACE.match(str(error))):
            raise
        fault = _PLACE.sub("", str(error))
        advice = _advice(fault, f"MATCH (s) WHERE elementId(s) = '{placed[1]}'")
        raise SourceError(f"{fault[0].upper()}{fault[1:]} Nothing was written. {advice}") from None


def check_names(tables: Tables, newcomers: Collection[str]) -> None:
    """Refuse a repeated name, unless the graph's source has them, as a taxonomy's labels may."""
    own = [row for row in tables.synsets if row.id not in newcomers]
    if len({row.name for row in own}) < len(own) and not tables.info.version:
        return
    first: dict[str, str] = {}
    for row in [*own, *(row for row in tables.synsets if row.id in newcomers)]:
        if (other := first.setdefault(row.name, row.id)) != row.id:
            raise SourceError(f"{row.place}: the name {row.name!r} is repeated: {other} has it.")


def _advice(fault: str, match: str) -> str:
    if fault.startswith("the is-a links form a cycle"):
        return (
            "To see it, and then DELETE the link that is wrong:\n"
            f"  {match} MATCH cycle = (s)-[:HYPERNYM*]->(s) RETURN cycle LIMIT 1"
        )
    if repeated := re.match("the (id|name) .* is repeated", fault):
        key = repeated[1]
        return (
            f"If this synset was made twice, delete the copy:\n  {match} DETACH DELETE s\n"
            f"If it is a different one, tell them apart:\n  {match} SET s.{key} = s.{key} + '-2'"
        )
    return (
        "To see the synset and its parents:\n"
        f"  {match} RETURN s, [(s)-[link:HYPERNYM]->(parent) | [link, parent]] AS parents"
    )
