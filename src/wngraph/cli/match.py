"""``wngraph match``: the best candidates for each term or set."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from wngraph import graph as graphs
from wngraph._base.home import say
from wngraph.cli.common import json_option, output_option, ranking_measure_option, scoring_options
from wngraph.cli.output import destination
from wngraph.cli.reading import reading_options, table_format, table_options
from wngraph.cli.sides import COLUMN_HELP, holds, holds_flags, read_side, term_options
from wngraph.files import write_table
from wngraph.terms.options import LEFT, RIGHT, checked
from wngraph.terms.selection import before_context


@click.command()
@click.argument("file")
@click.argument("candidates", required=False)
@click.option("-k", default=1, show_default=True, help="How many matches for each.")
@click.option("--at-least", type=float, metavar="SCORE", help="Leave out matches that score less.")
@holds_flags
@click.option(
    "--classify",
    is_flag=True,
    help="CANDIDATES is a list of categories' names, or a table of categories and examples.",
)
@click.option("--column", metavar="NAME|NUMBER", help=COLUMN_HELP)
@click.option("--candidate-column", metavar="NAME|NUMBER", help="The same, for CANDIDATES.")
@ranking_measure_option
@output_option
@json_option
@table_options
@scoring_options
def command(
    file: str,
    candidates: str | None,
    k: int,
    at_least: float | None,
    classify: bool,
    column: str | None,
    candidate_column: str | None,
    measure: Any,
    output: Path | None,
    as_json: bool,
    format: str | None,
    verbatim: bool,
    graph: str | None,
    database: str | None,
    **options: Any,
) -> None:
    """Find the best of CANDIDATES for each term in FILE, or the best of the other terms.

    A file has a term on each line, or is a table with a column of them. With --sets it has a set
    such as a|b on each line, or is a table of names and members, or an HPOA or GAF file.

    The output has a row for each match. A term with none keeps a row, whose status says why.
    """
    if not candidates and (classify or candidate_column):
        raise click.UsageError("--classify and --candidate-column need a file of CANDIDATES.")
    output = destination(output, file, candidates)
    format = table_format(output, format, as_json)
    reading, kind = reading_options(options), holds(options)
    if classify and kind:
        raise click.UsageError("--classify sorts terms. For sets or texts, leave it out.")
    with graphs.open(graph, database=database) as opened:
        plain = dict(before_context(checked(options)))  # the context is both files together
        left, right = term_options(plain, LEFT), term_options(plain, RIGHT)
        terms, others = read_side(opened, file, kind, column, reading, left), None
        if candidates:
            kind = "sets" if classify else kind
            others = read_side(opened, candidates, kind, candidate_column, reading, right)
            others = others.to_dict() if classify else others
        settings = {"at_least": at_least, "measure": measure, **options}
        table = opened.match(terms, others, k, as_frame=False, **settings)
    with write_table(output, list(table), format, verbatim=verbatim) as write:
        write(list(table.values()))
    statuses = Counter(table["status"][table["rank"] == 1].tolist())
    matched = sum(count for status, count in statuses.items() if status.startswith("ok"))
    notes = ", ".join(
        f"{n:,} {s.removeprefix('ok, ')}" for s, n in statuses.most_common() if s != "ok"
    )
    say(f"Matched {matched:,} of {statuses.total():,}" + (f": {notes}." if notes else "."))
