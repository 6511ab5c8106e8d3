from pathlib import Path
from typing import Any

import click

import wngraph
from wngraph.cli.common import (
    json_option,
    measure_option,
    output_option,
    print_json,
    print_table,
    scoring_options,
)
from wngraph.cli.output import destination
from wngraph.cli.reading import vocabulary
from wngraph.files import read_terms, write_table


@click.command()
@click.argument("term")
@click.option("-k", default=10, show_default=True, help="How many neighbours.")
@click.option("--among", metavar="FILE", help="Choose from this list of terms.")
@measure_option
@scoring_options
@output_option
@json_option
def command(
    term: str,
    k: int,
    among: str | None,
    measure: Any,
    graph: str | None,
    database: str | None,
    output: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """List the words nearest to a word, or the synsets nearest to a synset."""
    output = destination(output, among)
    with wngraph.open(graph, database=database) as opened:
        knows = vocabulary(opened, options["lang"])
        terms = read_terms(among, knows=knows) if among else None
        columns = opened.nearest(term, k, among=terms, measure=measure, as_frame=False, **options)
    if output:
        with write_table(output, list(columns)) as write:
            write(list(columns.values()))
        return
    rows = zip(*(column.tolist() for column in columns.values()), strict=True)
    (print_json if as_json else print_table)([dict(zip(columns, r, strict=True)) for r in rows])
