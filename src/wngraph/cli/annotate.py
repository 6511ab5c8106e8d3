import os

import click

from wngraph._base.home import say
from wngraph.cli.common import database_option
from wngraph.cli.served import address, served_option


@click.command("annotate")
@served_option
@database_option
def command(graph: str | None, database: str | None) -> None:
    """Update a Neo4j graph's depths, counts and IC after you edit it."""
    from wngraph.ingestion.neo4j.reannotate import annotate

    uri = address(graph)
    say(f"Annotated {annotate(uri, database=database).size:,} synsets.")
    if os.environ.get("WNGRAPH_GRAPH") != uri:
        say(f"To score this graph, give commands --graph {uri}, or set WNGRAPH_GRAPH to that.")
