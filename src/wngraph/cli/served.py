"""Finds the Neo4j server that a command means."""

from pathlib import Path

from wngraph.errors import InputError
from wngraph.home import DEFAULT_GRAPH, home
from wngraph.server import registry


def find_address(graph: str | None) -> str | None:
    """The address that was given, or that of the ``wngraph serve`` of the named graph."""
    if graph and "://" in graph:
        return graph
    for record in sorted((home() / "running").glob("*.json")):
        uri = f"bolt://{registry.HOST}:{record.stem}"
        if (running := registry.find(uri)) and Path(running.folder).name == (
            graph or DEFAULT_GRAPH
        ):
            return uri
    return None


def address(graph: str | None) -> str:
    if uri := find_address(graph):
        return uri
    start = f"wngraph serve --graph {graph}" if graph else "wngraph serve"
    raise InputError(
        f"This needs Neo4j. Run `{start}` in another terminal, or name a server with "
        "--graph bolt://HOST:7687."
    )
