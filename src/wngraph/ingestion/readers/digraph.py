"""Reads a networkx DiGraph."""

from collections import Counter
from typing import Any

from wngraph._base.home import say
from wngraph._base.tables import Tables
from wngraph.errors import InputError, SourceError
from wngraph.ingestion.hints import Hints
from wngraph.ingestion.readers.concepts import Concept, lead_down, taxonomy


def read(graph: Any, hints: Hints) -> Tables:
    """Nodes may have the attributes label or name, synonyms, and definition."""
    if not graph.is_directed():
        raise SourceError("An undirected graph does not tell parent from child. Use a DiGraph.")
    if hints.edges not in (None, "up", "down"):
        raise InputError(f"edges is 'up' (child to parent) or 'down', not {hints.edges!r}.")
    # obonet keeps every relation in one graph, with its name as the edge's key.
    keyed = graph.edges(keys=True) if graph.is_multigraph() else ()
    is_a = [(a, b) for a, b, key in keyed if key == "is_a"]
    edges = [(str(a), str(b)) for a, b in is_a or graph.edges() if a != b]
    if hints.edges or is_a:
        is_down = hints.edges == "down"
    else:
        is_down = lead_down((a for a, _ in edges), (b for _, b in edges))
        taken, other = ("parent to child", "up") if is_down else ("child to parent", "down")
        say(f"Took the edges to lead from {taken}. Otherwise: edges={other!r}.")
    parents: dict[str, list[str]] = {}
    for a, b in edges:
        parents.setdefault(b if is_down else a, []).append(a if is_down else b)
    concepts = (
        Concept(
            str(node),
            str(data.get("label") or data.get("name") or ""),
            parents.get(str(node), ()),
            synonyms=_texts(data.get("synonyms") or ()),
            definition=str(data.get("definition") or ""),
        )
        for node, data in graph.nodes(data=True)
    )
    left_out = Counter(str(key) for _, _, key in keyed if is_a and key != "is_a")
    return taxonomy(str(graph.name or "the DiGraph"), concepts, left_out)


def _texts(value: Any) -> list[str]:
    return [value] if isinstance(value, str) else sorted(map(str, value))
