import click

from wngraph._base.home import say
from wngraph.cli.common import database_option


@click.command("annotate")
@click.option("--graph", metavar="URI", help="The Neo4j address.  [default: that of wngraph serve]")
@database_option
def command(graph: str | None, database: str | None) -> None:
    """Update a Neo4j graph's depths, counts and IC after you edit it."""
    from wngraph.cli.served import address
    from wngraph.ingestion.neo4j.reannotate import annotate

    say(f"Annotated {annotate(address(graph), database=database).size:,} synsets.")
