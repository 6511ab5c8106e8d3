import click

from wngraph.home import say


@click.command()
@click.argument("name")
def command(name: str) -> None:
    """Delete an ingested graph. Its source and any copy in Neo4j stay."""
    from wngraph.ingest.pipeline import remove

    remove(name)
    say(f"Removed {name!r}.")
