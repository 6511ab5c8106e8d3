import signal
from contextlib import suppress

import click

import wngraph
from wngraph._base.home import DEFAULT_GRAPH, say

_PORT = click.IntRange(0, 65535)


@click.command("serve")
@click.option(
    "--graph",
    metavar="NAME",
    default=DEFAULT_GRAPH,
    show_default=True,
    help="The ingested graph to serve. Each has a database of its own.",
)
@click.option(
    "--bolt-port", type=_PORT, default=7687, show_default=True, help="0 picks a free one."
)
@click.option("--http-port", type=_PORT, default=7474, show_default=True, help="Browser's port.")
@click.option("--embedding", is_flag=True, help="Store the vectors of that measure, for Cypher.")
def command(graph: str, bolt_port: int, http_port: int, embedding: bool) -> None:
    """Run Neo4j and Neo4j Browser on this computer, until Ctrl-C."""
    from wngraph.ingestion.neo4j.load import write
    from wngraph.ingestion.neo4j.vectors import store_vectors
    from wngraph.queries import load, schema
    from wngraph.queries.client import Client
    from wngraph.queries.registry import PASSWORD_FILE, USER, folder_of
    from wngraph.server.process import Server

    folder = folder_of(graph)
    if graph != DEFAULT_GRAPH and not folder.exists():
        wngraph.open(graph)  # a mistyped name fails now, before a database is made for it
    for stop in (signal.SIGINT, signal.SIGTERM):  # a script's background job ignores the first
        signal.signal(stop, signal.default_int_handler)
    with Server(folder, bolt_port=bolt_port, http_port=http_port) as server:
        with Client(server.uri, auth=server.auth) as client:
            header, has_nodes = schema.read_header(client), client.value(load("read/any_node"))
        if header["state"] == schema.LOADING if header else not has_nodes:
            write(wngraph.open(graph).store.index(), server.uri, auth=server.auth)
        if embedding:
            with wngraph.open(server.uri, auth=server.auth) as served:
                store_vectors(served.store)
        with suppress(KeyboardInterrupt):
            click.echo(
                f"Neo4j is running. Press Ctrl-C to stop it.\n"
                f"  Address   {server.uri}\n"
                f"  Browser   {server.browser_url}\n"
                f"  User      {USER}\n"
                f"  Password  in {server.folder / PASSWORD_FILE}\n"
                "Commands use this graph only with --graph, or if WNGRAPH_GRAPH is its address:\n  "
                f"wngraph compare car bicycle --graph {server.uri}"
            )
            server.wait()
    say("Neo4j has stopped.")
