import click

from wngraph.cli.common import database_option
from wngraph.home import say


@click.command("annotate")
@click.option(
    "--graph",
    metavar="URI",
    default="bolt://localhost:7687",
    show_default=True,
    help="The Neo4j address.",
)
@database_option
def command(graph: str, database: str | None) -> None:
    """Update a Neo4j graph's depths, counts and IC after you edit it."""
    from wngraph.ingest.reannotate import annotate

    say(f"Annotated {annotate(graph, database=database).size:,} synsets.")
