"""``wngraph score``: add scores to a table of pairs."""

import importlib
import re
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import accumulate, chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import click

from wngraph import graph as graphs
from wngraph._base.arrays import Array
from wngraph._base.home import say
from wngraph.cli.common import json_option, measures_option, output_option, scoring_options
from wngraph.cli.output import destination
from wngraph.cli.reading import progress, reading_options, table_format, table_options, vocabulary
from wngraph.cli.sides import as_kind, holds, holds_flags
from wngraph.files import Batch, Layout, pairs, read_table, write_table
from wngraph.files.columns import parts_of_speech
from wngraph.files.layout import Roles
from wngraph.files.write import distinct_names
from wngraph.terms.options import languages
from wngraph.terms.set_tables import SEPARATORS

_SENSES = re.compile(r"_(left|right|subsumer)(_id)?$")
_MANY_ROWS = 50_000
_TASK_ROWS = 5000  # on a cluster: few enough to share out a small file under a slow measure


class Pairs(NamedTuple):
    left: list[str]
    right: list[str]
    pos: list[list[str | None] | None]  # no column, one for the pair, or one for each side


@click.command()
@click.argument("file", default="-")
@measures_option
@click.option(
    "--columns",
    metavar="LEFT,RIGHT[,POS]",
    help="The columns of words, by name or by number from 1.  [default: told from the file]",
)
@holds_flags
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
    With --sets each cell is a set, such as a|b, and with --text it is a phrase or sentence.
    """
    if file == "-" and sys.stdin.isatty():
        raise click.UsageError("Name a file of word pairs, or pipe one in.")
    output = destination(output, file)
    format = table_format(output, format, as_json)
    chosen = [name.strip() for name in columns.split(",")] if columns else []
    reading, fixed_pos = reading_options(options), options["pos"]
    cells = holds(options)
    if scheduler:
        from wngraph import cluster

        options = cluster.for_workers(options)
    score = partial(_scored, measures=measures or None, options=options, brief=brief, cells=cells)

    with ExitStack() as stack:
        opened = stack.enter_context(graphs.open(graph, database=database))
        added = list(score(opened, Pairs([], [], [])))  # a bad option fails here, before any output
        kind = pairs(chosen, None if cells else vocabulary(opened, options["lang"]))
        if cells:  # their bars, colons and spaces part no columns
            kind = kind._replace(separators=SEPARATORS, last_resort="")
        table = stack.enter_context(read_table(file, kind, **reading))
        names, roles = _column_names(table.layout), table.layout.roles
        if fixed_pos or cells:
            roles = {role: found for role, found in roles.items() if not role.endswith("pos")}
        unwritten: deque[Batch] = deque()

        def work() -> Iterator[Pairs]:
            for batch in _pieces(table.batches) if scheduler else table.batches:
                if len(batch.lines) >= _MANY_ROWS:  # kernels would be run uncompiled at first
                    importlib.import_module("numba")
                unwritten.append(batch)
                yield _pairs(batch, roles)

        if scheduler:
            results = stack.enter_context(cluster.mapped(scheduler, opened, score, work()))
        elif options["senses"] == "context":
            results = _all_at_once(partial(score, opened), list(work()))
        else:
            results = map(partial(score, opened), work())
        header = names + distinct_names(names + added)[len(names) :]
        write = stack.enter_context(write_table(output, header, format, verbatim=verbatim))
        advance = stack.enter_context(progress(None, output))
        statuses: Counter[str] = Counter()
        for result in results:
            batch = unwritten.popleft()
            write([*batch.columns, *result.values()])
            is_ok = result["status"] == "ok"
            statuses.update({"ok": int(is_ok.sum())})
            statuses.update(result["status"][~is_ok].tolist())
            advance(len(batch.lines))
    table.report(columns=False)
    say(_summary(statuses, names, roles))


def _scored(
    graph: graphs.Graph,
    rows: Pairs,
    *,
    measures: Any,
    options: dict[str, Any],
    brief: bool,
    cells: str | None,
) -> dict[str, Array]:
    """The columns to add to one batch."""
    left: Any = rows.left
    right: Any = rows.right
    if cells:
        left, right = as_kind(graph, cells, left, right, options["lang"])
    elif len(rows.pos) == 1:
        options = options | {"pos": rows.pos[0]}
    elif rows.pos:
        sides = zip((left, right), rows.pos, languages(options["lang"]), strict=True)
        left, right = (graph.resolve(words, pos=pos, lang=lang) for words, pos, lang in sides)
    columns = graph.compare(left, right, measures=measures, as_frame=False, **options)
    del columns["left"], columns["right"]
    return {
        name: column for name, column in columns.items() if not (brief and _SENSES.search(name))
    }


def _all_at_once(
    score: Callable[[Pairs], dict[str, Array]], batches: list[Pairs]
) -> Iterator[dict[str, Array]]:
    """Score the whole table in one call, so that every row is the context of every other."""
    tags = zip(*(rows.pos for rows in batches), strict=True)
    columns = score(
        Pairs(
            [word for rows in batches for word in rows.left],
            [word for rows in batches for word in rows.right],
            [None if None in parts else list(chain.from_iterable(parts)) for parts in tags],
        )
    )
    for first, last in pairwise(accumulate((len(rows.left) for rows in batches), initial=0)):
        yield {name: column[first:last] for name, column in columns.items()}


def _pairs(batch: Batch, roles: Roles) -> Pairs:
    sides = []
    for column in (*roles["left"], *roles["right"]):
        sides.append(batch.texts(column))
        if isinstance(batch.columns[column], list):  # Arrow's keep their type, and their nulls
            batch.columns[column] = sides[-1]  # so that they are written without stray spaces
    tags = {r: parts_of_speech(batch.texts(*found)) for r, found in roles.items() if "pos" in r}
    if "pos" in tags or not tags:
        return Pairs(sides[0], sides[1], list(tags.values()))
    return Pairs(sides[0], sides[1], [tags.get("left pos"), tags.get("right pos")])


def _pieces(batches: Iterable[Batch]) -> Iterator[Batch]:
    for batch in batches:
        for first in range(0, len(batch.lines), _TASK_ROWS):
            rows = slice(first, first + _TASK_ROWS)
            yield Batch(batch.lines[rows], [column[rows] for column in batch.columns])


def _column_names(layout: Layout) -> list[str]:
    if layout.has_header:
        return layout.names
    sides = {"left": "word1", "right": "word2"}
    names = {found[0]: sides.get(role, "pos") for role, found in layout.roles.items()}
    return distinct_names([names.get(index, "") for index in range(len(layout.names))])


def _summary(statuses: Counter[str], names: list[str], roles: Roles) -> str:
    names = distinct_names(names)
    left, right, *tags = (names[found[0]] for found in roles.values())
    what = f"{left} against {right}"
    if tags:
        what += f"; part of speech from {' and '.join(tags)}"
    gaps = ", ".join(f"{n:,} {status}" for status, n in statuses.most_common() if status != "ok")
    scored = sum(n for status, n in statuses.items() if status.startswith("ok"))
    return f"Scored {scored:,} of {statuses.total():,} rows ({what})" + (
        f": {gaps}." if gaps else "."
    )
