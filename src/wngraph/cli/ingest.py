from typing import Any

import click

import wngraph
from wngraph.cli.common import F
from wngraph.cli.reading import reading_flags
from wngraph.ingestion.hints import KEYWORDS


def _keyword_flags(command: F) -> F:
    for name, keyword in reversed(KEYWORDS.items()):
        if flags := keyword.flags.split():
            kind: dict[str, Any] = {"is_flag": True}
            if keyword.default is not False:
                kind = {"metavar": flags.pop(), "multiple": keyword.default == ()}
            command = click.option(*flags, name, help=keyword.help, **kind)(command)
    return command


@click.command()
@click.argument("source", required=False)
@_keyword_flags
@reading_flags
def command(source: str | None, **options: Any) -> None:
    """Ingest a wordnet or your own taxonomy.

    SOURCE is wordnet (3.0, the default), wordnet31 or oewn; a WNDB folder or archive; a WN-LMF,
    OBO, OBO Graphs, OWL or SKOS file; a table of parents or of levels; lines such as "A > B > C";
    a name that is already ingested; or a Neo4j address.
    """
    wngraph.ingest(source, **options).close()
