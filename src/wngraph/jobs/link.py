"""Writes the best matches among the user's own nodes back to Neo4j, as relationships."""

from collections import defaultdict
from typing import Any

from wngraph._base.home import say
from wngraph._base.records import LINK_TYPES
from wngraph.errors import InputError
from wngraph.jobs.match import as_sides, match, ranking_job
from wngraph.jobs.query import client_of
from wngraph.queries import load, quoted
from wngraph.queries.library import checked_name
from wngraph.stores.base import Store
from wngraph.terms.options import Options

__all__ = ["link"]

_BATCH = 20_000  # relationships to a transaction


def link(
    store: Store,
    label: str,
    via: str,
    kind: str,
    k: int,
    at_least: float | None,
    measure: Any,
    options: Options,
) -> int:
    """The work of ``Graph.link``."""
    client = client_of(store)
    given = {"label": label, "via": via, "type": kind}
    names = {name: quoted(checked_name(name, text)) for name, text in given.items()}
    if kind in (*LINK_TYPES, "SENSE", via):
        whose = "your tags" if kind == via else "the graph's own links, which scores are made from"
        raise InputError(f"{kind} is the type of {whose}. Choose another, such as RELATED.")
    nodes = client.value(load("link/tags", **names))
    if not (tags := {element: terms for element, terms in sorted(nodes) if terms}):
        raise InputError(
            f"No node with the label {label!r} has a {via!r} link to a synset or a word."
        )
    if len(tags) < len(nodes):
        say(f"Left out, for having no {via} link: {len(nodes) - len(tags):,} of {len(nodes):,}.")
    sets, _ = as_sides(store, tags, None, options)
    job = ranking_job(store, measure, options, sets, None)
    table = match(job, sets, None, k, at_least)
    matches = defaultdict(list)
    columns = (table[name].tolist() for name in ("term", "match", "score", "rank"))
    for element, other, score, rank in zip(*columns, strict=True):
        if other is not None:
            matches[element].append((other, score, rank))

    now = client.value("RETURN datetime()")
    made = {"wngraphLink": [label, via], "measure": job.measure.name, "madeAt": now}

    def write(name: str, **values: Any) -> int:
        with client.writing() as transaction:
            return transaction.run(load(name, **names), made=made, **values).value()[0]

    rows, step = list(matches.items()), max(1, _BATCH // int(table["rank"].max()))
    count = sum(write("link/replace", rows=rows[i : i + step]) for i in range(0, len(rows), step))
    while write("link/sweep", batch=_BATCH) == _BATCH:
        pass
    return count
