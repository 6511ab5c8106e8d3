from typing import Any

import click

from wngraph.cli.common import database_option
from wngraph.cli.reading import reading_flags


@click.command()
@click.argument("source", required=False)
@click.option("--name", help="What --graph will know it by.  [default: the source's name]")
@click.option("--to", metavar="URI", help="Load it into this Neo4j server.")
@click.option("--replace", is_flag=True, help="Overwrite a different graph that is there.")
@click.option(
    "--ic",
    type=click.Choice(["brown", "seco", "sanchez"]),
    help="Its default information content.  [default: brown for English wordnets, else seco]",
)
@database_option
@click.option("--break-cycles", is_flag=True, help="Drop one link of each is-a cycle.")
@click.option("--id", "--child", "id", metavar="COLUMN", help="A table's ids, or its children.")
@click.option("--parent", metavar="COLUMN", help="A table's parents.")
@click.option("--label", metavar="COLUMN", help="A table's labels.")
@click.option("--level", "levels", metavar="COLUMN", multiple=True, help="Repeat, from the top.")
@reading_flags
@click.option("--lexicon", metavar="ID", help="One of a WN-LMF file's.  [default: the first]")
@click.option("--base", metavar="FILE", help="The WN-LMF file that the lexicon builds on.")
def command(source: str | None, **options: Any) -> None:
    """Ingest a wordnet or your own taxonomy.

    SOURCE is wordnet (3.0, the default), wordnet31 or oewn; a WNDB folder or archive; a WN-LMF,
    OBO or SKOS file; a table of parents or of levels; lines such as "A > B > C"; a name that is
    already ingested; or a Neo4j address.
    """
    from wngraph.ingestion.pipeline import Request
    from wngraph.ingestion.readers import Hints

    hints = Hints(**{name: options.pop(name) for name in Hints._fields if name in options})
    Request(source, hints, **options).run()
