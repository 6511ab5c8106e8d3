"""``wngraph evaluate``: hold measures against human judgements, or run another experiment."""

import importlib
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import wngraph
from wngraph._base.home import say
from wngraph.cli.common import json_option, print_table, scoring_options
from wngraph.cli.output import destination, note_input
from wngraph.cli.reading import reading_options, table_options, vocabulary
from wngraph.errors import InputError, require
from wngraph.evaluation import TABLES
from wngraph.evaluation.entries import files_named
from wngraph.evaluation.sets import files_in
from wngraph.files.write import format_of

if TYPE_CHECKING:
    from wngraph.evaluation.result import Evaluation

TASKS = ("judgements", "malapropism")  # each but the first is the command in the module of its name


class _WithTasks(click.Command):
    """Hands the whole command line to another task's command, which has flags of its own."""

    def make_context(
        self,
        info_name: str | None,
        args: list[str],
        parent: click.Context | None = None,
        **extra: Any,
    ) -> click.Context:
        for task in TASKS[1:]:
            for flag in (["--task", task], [f"--task={task}"]):
                for place in range(len(args)):
                    if args[place : place + len(flag)] == flag:
                        other = importlib.import_module(f"wngraph.cli.{task}").command
                        rest = args[:place] + args[place + len(flag) :]
                        return other.make_context(
                            f"{info_name} --task {task}", rest, parent, **extra
                        )
        return super().make_context(info_name, args, parent, **extra)


@click.command(cls=_WithTasks)
@click.argument("sets", nargs=-1, metavar="[SET|FILE]...")
@click.option(
    "-m",
    "--measure",
    "measures",
    multiple=True,
    help="A measure (lin), a group (classic, papers, all), a measure with options (lin,ic=seco) or "
    "your function (mine.py:score). Repeat it for several.  [default: classic; for a report, all]",
)
@click.option(
    "-o",
    "--output",
    "outputs",
    multiple=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the report (.html) or the table (.csv, .json, .xlsx). Repeat it for both.",
)
@click.option("--table", type=click.Choice(TABLES), default=TABLES[0], show_default=True)
@json_option
@click.option("--data-dir", metavar="FOLDER", help="Read the published sets from here, offline.")
@click.option("--common", is_flag=True, help="Keep only the pairs that every measure scores.")
@click.option("--resamples", default=1000, show_default=True, help="For intervals and tests.")
@click.option("--seed", default=0, show_default=True)
@click.option(
    "--task",
    type=click.Choice(TASKS),
    expose_value=False,
    help="Another experiment, with its own --help.  [default: judgements]",
)
@click.option(
    "--columns",
    metavar="LEFT,RIGHT,RATING[,POS]",
    help="Your file's columns, by name or by number from 1.  [default: told from the file]",
)
@table_options
@scoring_options
def command(
    sets: tuple[str, ...],
    measures: tuple[str, ...],
    outputs: tuple[Path, ...],
    table: str,
    as_json: bool,
    format: str | None,
    verbatim: bool,
    columns: str | None,
    graph: str | None,
    database: str | None,
    **options: Any,
) -> None:
    """Correlate measures with human judgements.

    With -o report.html, rerun the analyses of Yang & Yin and of Budanitsky & Hirst. A FILE has two
    words and a rating in each row. With no SET or FILE, every published set is used:

    \b
    nouns   rg-65 mc-30 ws-353-sim-nouns simlex-nouns
    verbs   yp-130 simlex-verbs simverb-3500 simverb-dev simverb-test
    others  ws-353 ws-353-sim ws-353-rel simlex-999 simlex-adjectives
    rare    rw-2034 card-660
    """
    for named in (file for measure in measures for file in files_named(measure)):
        note_input(named)
    # Whatever can fail at the end is tried before the long part.
    formats = _formats(outputs, [*sets, *map(str, files_in(options["data_dir"]))], format)
    if as_json:
        formats[None] = "json"
    if is_report := "html" in formats.values():
        for module in ("matplotlib", "statsmodels"):
            require(module, "evaluate")

    from wngraph.evaluation.judgements import read_judgements
    from wngraph.evaluation.run import evaluate, is_file

    reading = reading_options(options)
    chosen = [name.strip() for name in columns.split(",")] if columns else []
    with wngraph.open(graph, database=database) as opened:
        knows = vocabulary(opened, options["lang"])
        read = [read_judgements(s, chosen, knows, **reading) if is_file(s) else s for s in sets]
        default = "all" if is_report else None
        evaluation = evaluate(measures or default, read or None, graph=opened, **options)
        _check_coverage(evaluation)
        for path, kind in formats.items():
            writing = {} if kind == "html" else {"format": kind, "verbatim": verbatim}
            evaluation.write(path, table, **writing)
            if path:
                say(f"Wrote {path}.")
        if not formats:
            _print(evaluation, table)


def _check_coverage(evaluation: "Evaluation") -> None:
    """A script must not take a table of dashes for a result."""
    covered = evaluation.correlations.groupby("set", sort=False)["covered"].max()
    empty = [str(name) for name in covered.index[covered == 0]]
    if any(not evaluation.has_published(name) for name in empty) or len(empty) == len(covered):
        raise InputError(
            f"No pair of {', '.join(empty)} has a score. Check that the graph has its words, "
            "and that the measures take their part of speech."
        )


def _formats(
    outputs: Sequence[Path], sets: Sequence[str], asked: str | None
) -> dict[Path | None, str]:
    """Each file to write with its format. None is standard output."""
    formats: dict[Path | None, str] = {}
    for path in (destination(output, *sets) for output in outputs):
        if path and not path.absolute().parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
        if path and (not asked or path.suffix.lower() == ".html"):
            formats[path] = format_of(path, ["html"])
        else:
            formats[path] = asked or "csv"
    if asked and asked not in formats.values():
        formats[None] = asked
    return formats


def _print(evaluation: "Evaluation", table: str) -> None:
    rows = (
        list(_summary(evaluation))
        if table == TABLES[0]
        else getattr(evaluation, table).to_dict("records")
    )
    print_table(rows)
    if not rows:
        say(f"The table {table} is empty for these sets and measures.")


def _summary(evaluation: "Evaluation") -> Iterator[dict[str, str]]:
    """The correlations, with only those columns that say something."""
    from wngraph.evaluation.analyses import with_interval
    from wngraph.evaluation.published import headlines

    table, quoted = evaluation.correlations, headlines(evaluation)
    for row in table.to_dict("records"):
        line = {"set": row["set"], "measure": row["measure"]}
        line["covered"] = f"{row['covered']}/{row['pairs']}"
        line |= {name: with_interval(row, name) for name in ("spearman", "pearson")}
        if (table["coverage"] < 1).any():
            for name in ("spearman_all", "pearson_all"):
                line[name] = "-" if math.isnan(row[name]) else f"{row[name]:z.3f}"
        if quoted:
            line["quoted"] = quoted.get((row["set"], row["measure"]), "")
        yield line
