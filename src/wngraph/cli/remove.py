import click

from wngraph._base.home import say


@click.command()
@click.argument("name")
def command(name: str) -> None:
    """Delete an ingested graph. Its source and any copy in Neo4j stay."""
    from wngraph.ingestion.pipeline import remove

    remove(name)
    say(f"Removed {name!r}.")
