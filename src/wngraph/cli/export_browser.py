from pathlib import Path

import click

from wngraph.server import browser


@click.command("export-browser")
@click.argument(
    "folder", type=click.Path(file_okay=False, path_type=Path), default="wngraph-browser"
)
def command(folder: Path) -> None:
    """Write the style and the favourite queries for Neo4j Browser on a server of your own.

    They go in FOLDER, which is wngraph-browser by default.
    """
    style, favourites = browser.export(folder)
    click.echo(f"Drop each of these on Neo4j Browser's page:\n  {style}\n  {favourites}")
