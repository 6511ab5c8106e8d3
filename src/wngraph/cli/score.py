"""``wngraph score``: add scores to a table of pairs."""

import sys
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click

from wngraph import graph as graphs
from wngraph._base.arrays import Array
from wngraph._base.home import say
from wngraph.cli.common import json_option, measures_option, output_option, scoring_options
from wngraph.cli.output import destination
from wngraph.cli.reading import progress, reading_options, table_options, vocabulary
from wngraph.files import Batch, PairColumns, Table, pair_columns, read_table, write_table
from wngraph.files.write import distinct_names, format_of
from wngraph.terms.options import languages

_TASK_ROWS = 5000  # on a cluster: few enough to share out a small file under a slow measure


class Pairs(NamedTuple):
    left: list[str]
    right: list[str]
    pos: list[list[str | None]]  # no column, one for the pair, or one for each side


@click.command()
@click.argument("file", default="-")
@measures_option
@click.option(
    "--columns",
    metavar="LEFT,RIGHT[,POS]",
    help="The columns of words, by name or by number from 1.  [default: told from the file]",
)
@click.option("--brief", is_flag=True, help="Leave out the winning senses and their subsumer.")
@click.option("--scheduler", metavar="ADDRESS", help="Score on this Dask cluster.")
@output_option
@json_option
@table_options
@scoring_options
def command(
    file: str,
    measures: Sequence[Any],
    columns: str | None,
    brief: bool,
    scheduler: str | None,
    output: Path | None,
    as_json: bool,
    format: str | None,
    verbatim: bool,
    graph: str | None,
    database: str | None,
    **options: Any,
) -> None:
    """Score each row of a table of word pairs.

    FILE is CSV, TSV, xlsx or Parquet, or - for standard input. Every row and column is kept. Each
    measure (lin by default) adds its score, the winning senses and their subsumer, and a last
    column says why a row has no score.

    A column of parts of speech is used row by row, unless --pos is given; --pos any ignores it.
    """
    if file == "-" and sys.stdin.isatty():
        raise click.UsageError("Name a file of word pairs, or pipe one in.")
    output = destination(output, file)
    format = "json" if as_json else format or (format_of(output) if output else "csv")
    chosen = [name.strip() for name in columns.split(",")] if columns else []
    reading, fixed_pos = reading_options(options), options["pos"]
    if scheduler:
        from wngraph import cluster

        options = cluster.for_workers(options)
    score = partial(_scored, measures=measures or None, options=options, brief=brief)

    with ExitStack() as stack:
        table = stack.enter_context(read_table(file, names=chosen, **reading))
        opened = stack.enter_context(graphs.open(graph, database=database))
        added = list(score(opened, Pairs([], [], [])))  # a bad option fails here, before any output
        pair = pair_columns(table, chosen, vocabulary(opened, options["lang"]))
        names = _column_names(table, pair)
        pair = pair._replace(pos=()) if fixed_pos else pair
        table.report()

        unwritten: deque[Batch] = deque()

        def work() -> Iterator[Pairs]:
            for batch in _pieces(table.batches) if scheduler else table.batches:
                unwritten.append(batch)
                yield _pairs(batch, pair)

        if scheduler:
            results = stack.enter_context(cluster.mapped(scheduler, opened, score, work()))
        else:
            results = map(partial(score, opened), work())
        header = names + distinct_names(names + added)[len(names) :]
        write = stack.enter_context(write_table(output, header, format, verbatim=verbatim))
        advance = stack.enter_context(progress(None, output))
        statuses: Counter[str] = Counter()
        for result in results:
            batch = unwritten.popleft()
            write([*batch.columns, *result.values()])
            statuses.update(result["status"].tolist())
            advance(len(batch.lines))
    say(_summary(statuses, names, pair))


def _scored(
    graph: graphs.Graph, pairs: Pairs, *, measures: Any, options: dict[str, Any], brief: bool
) -> dict[str, Array]:
    """The columns to add to one batch."""
    left: Any = pairs.left
    right: Any = pairs.right
    if len(pairs.pos) == 1:
        options = options | {"pos": pairs.pos[0]}
    elif pairs.pos:
        sides = zip((left, right), pairs.pos, languages(options["lang"]), strict=True)
        left, right = (graph.resolve(words, pos=pos, lang=lang) for words, pos, lang in sides)
    columns = graph.compare(left, right, measures=measures, as_frame=False, **options)
    del columns["left"], columns["right"]
    senses = ("_left", "_right", "_subsumer") if brief else ()
    return {name: column for name, column in columns.items() if not name.endswith(senses)}


def _pairs(batch: Batch, pair: PairColumns) -> Pairs:
    pos = [pair.parts_of_speech(batch.texts(column)) for column in pair.pos]
    sides = [batch.texts(column) for column in pair[:2]]
    for column, words in zip(pair[:2], sides, strict=True):
        if isinstance(batch.columns[column], list):  # Arrow's keep their type, and their nulls
            batch.columns[column] = words  # so that they are written without stray spaces
    return Pairs(sides[0], sides[1], pos)


def _pieces(batches: Iterable[Batch]) -> Iterator[Batch]:
    for batch in batches:
        for first in range(0, len(batch.lines), _TASK_ROWS):
            rows = slice(first, first + _TASK_ROWS)
            yield Batch(batch.lines[rows], [column[rows] for column in batch.columns])


def _column_names(table: Table, pair: PairColumns) -> list[str]:
    if table.has_header:
        return table.names
    roles = {**dict.fromkeys(pair.pos, "pos"), pair.left: "word1", pair.right: "word2"}
    return distinct_names([roles.get(index, "") for index in range(len(table.names))])


def _summary(statuses: Counter[str], names: list[str], pair: PairColumns) -> str:
    names = distinct_names(names)
    what = f"{names[pair.left]} against {names[pair.right]}"
    if pair.pos:
        what += f"; part of speech from {' and '.join(names[column] for column in pair.pos)}"
    gaps = ", ".join(f"{n:,} {status}" for status, n in statuses.most_common() if status != "ok")
    return f"Scored {statuses['ok']:,} of {statuses.total():,} rows ({what})" + (
        f": {gaps}." if gaps else "."
    )
