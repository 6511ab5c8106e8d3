from pathlib import Path
from typing import Any

import click

import wngraph
from wngraph.cli.common import (
    json_option,
    output_option,
    print_json,
    print_table,
    ranking_measure_option,
    scoring_options,
)
from wngraph.cli.output import destination
from wngraph.cli.reading import vocabulary
from wngraph.files import read_terms, write_table


@click.command()
@click.argument("term")
@click.option("-k", default=10, show_default=True, help="How many neighbours.")
@click.option("--among", metavar="FILE", help="Choose from this list of terms.")
@click.option(
    "--everything",
    is_flag=True,
    help="Also list inflections, proper names, rare words and other parts of speech.",
)
@ranking_measure_option
@scoring_options
@output_option
@json_option
def command(
    term: str,
    k: int,
    among: str | None,
    everything: bool,
    measure: Any,
    graph: str | None,
    database: str | None,
    output: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """List the words nearest to a word, or the synsets or concepts nearest to one of those."""
    output = destination(output, among)
    with wngraph.open(graph, database=database) as opened:
        knows = vocabulary(opened, options["lang"])
        terms = read_terms(among, knows=knows) if among else None
        columns = opened.nearest(
            term, k, among=terms, everything=everything, measure=measure, as_frame=False, **options
        )
    if output:
        with write_table(output, list(columns)) as write:
            write(list(columns.values()))
        return
    lists = {name: column.tolist() for name, column in columns.items()}
    if not as_json:
        lists = _worth_showing(lists)
    rows = [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    (print_json if as_json else print_table)(rows)


def _worth_showing(columns: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """Less the columns that are empty or, on a taxonomy, only repeat the id or the label."""
    first = {name: columns[name] for name in ("id", "label") if name in columns}
    return first | {
        name: values
        for name, values in columns.items()
        if values not in first.values() and any(value is not None for value in values)
    }
