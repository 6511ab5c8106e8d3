"""What a command's files and cells hold: terms or, with a flag, sets or texts."""

from typing import Any

import click

from wngraph.cli.common import F
from wngraph.cli.reading import vocabulary
from wngraph.files import read_terms
from wngraph.graph import Graph
from wngraph.terms.options import TermOptions, languages, only

COLUMN_HELP = (
    "Where the terms are, in a wider table. With --sets: MEMBERS or NAME,MEMBERS[,WEIGHTS]."
)


def holds_flags(command: F) -> F:
    """Add --sets, which reaches the command as ``holds``: None for terms."""
    return click.option(
        "--sets", "holds", flag_value="sets", default=None, help="Score sets of terms, such as a|b."
    )(command)


def read_side(
    graph: Graph,
    file: str,
    holds: str | None,
    column: str | None,
    side: int,
    reading: dict[str, Any],
    options: dict[str, Any],
) -> Any:
    """A file's terms or sets, looked up."""
    chosen = only(TermOptions, options | {"lang": languages(options["lang"])[side]})
    if holds == "sets":
        columns = column and [name.strip() for name in column.split(",")]
        return graph.sets(file, columns=columns, **reading, **chosen)
    terms = read_terms(file, column, vocabulary(graph, options["lang"]), **reading)
    return graph.resolve(terms, **chosen)
