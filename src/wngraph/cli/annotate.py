import click

from wngraph.cli.common import database_option
from wngraph.home import say


@click.command("annotate")
@click.option("--graph", metavar="URI", help="The Neo4j address.  [default: that of wngraph serve]")
@database_option
def command(graph: str | None, database: str | None) -> None:
    """Update a Neo4j graph's depths, counts and IC after you edit it."""
    from wngraph.cli.served import address
    from wngraph.ingest.reannotate import annotate

    say(f"Annotated {annotate(address(graph), database=database).size:,} synsets.")
