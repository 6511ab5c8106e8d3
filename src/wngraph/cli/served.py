"""Finds the Neo4j server that a command means."""

from wngraph._base.home import DEFAULT_GRAPH
from wngraph.errors import InputError
from wngraph.queries import registry


def find_address(graph: str | None) -> str | None:
    """The address that was given, or that of the ``wngraph serve`` of the named graph."""
    if graph and "://" in graph:
        return graph
    running = registry.serving(graph or DEFAULT_GRAPH)
    return running.uri if running else None


def address(graph: str | None) -> str:
    if uri := find_address(graph):
        return uri
    start = f"wngraph serve --graph {graph}" if graph else "wngraph serve"
    raise InputError(
        f"This needs Neo4j. Run `{start}` in another terminal, or name a server with "
        "--graph bolt://HOST:7687."
    )
