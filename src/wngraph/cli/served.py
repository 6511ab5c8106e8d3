"""Finds the Neo4j server that a command means."""

import os

import click

from wngraph._base.home import DEFAULT_GRAPH, home, say
from wngraph.errors import InputError

served_option = click.option(
    "--graph",
    metavar="URI|NAME",
    help="A Neo4j address, or a served graph.  [default: $WNGRAPH_GRAPH, or that of wngraph serve]",
)


def find_address(graph: str | None) -> str | None:
    """The address that was given, or that of the ``wngraph serve`` of the named graph."""
    from wngraph.queries import registry  # psutil is slow to import

    graph = graph or os.environ.get("WNGRAPH_GRAPH") or DEFAULT_GRAPH
    if "://" in graph:
        return graph
    running = registry.serving(graph)
    return running.uri if running else None


def warn_if_served_is_edited() -> None:
    """A command with no ``--graph`` scores the embedded index, which lacks edits made in Neo4j."""
    if (home() / "neo4j" / DEFAULT_GRAPH / "edited").exists() and (uri := find_address(None)):
        say(
            "The default graph is the embedded WordNet, which lacks your edits in Neo4j. To score "
            f"those, add --graph {uri} or set WNGRAPH_GRAPH."
        )


def address(graph: str | None) -> str:
    if uri := find_address(graph):
        return uri
    start = f"wngraph serve --graph {graph}" if graph else "wngraph serve"
    raise InputError(
        f"This needs Neo4j. Run `{start}` in another terminal, or name a server with "
        "--graph bolt://HOST:7687."
    )
