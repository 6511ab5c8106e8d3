"""Flags and output that the commands share."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

graph_option = click.option(
    "--graph", metavar="NAME|URI", help="An ingested name or a Neo4j address.  [default: wordnet]"
)
database_option = click.option("--database", metavar="NAME", help="The Neo4j database.")


def _measures(ctx: click.Context, param: click.Parameter, value: Any) -> Any:
    """A measure's name as it is, and ``FILE.py:NAME`` as what that file defines."""
    if isinstance(value, tuple):
        return tuple(_measures(ctx, param, each) for each in value)
    file, _, name = (value or "").rpartition(":")
    if not file.endswith(".py"):
        return value
    from wngraph.measures import from_file

    return from_file(file, name)


_MEASURE_HELP = "A measure's name, or FILE.py:FUNCTION for your own."
measure_option = click.option(
    "-m", "--measure", default="lin", show_default=True, callback=_measures, help=_MEASURE_HELP
)
measures_option = click.option(
    "-m",
    "--measure",
    "measures",
    multiple=True,
    callback=_measures,
    help=f"{_MEASURE_HELP} Repeat it for several.",
)
output_option = click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def _languages(_ctx: click.Context, _param: click.Parameter, value: str | None) -> Any:
    return tuple(value.split(",")) if value and "," in value else value


def scoring_options(command: F) -> F:
    """Add --graph and --database, and the flags that reach a command as ``**options``."""
    flags = [
        graph_option,
        database_option,
        click.option("--pos", help="Part of speech: n, v, a or r.  [default: the best]"),
        click.option(
            "--ic",
            help="Information content: brown, seco, sanchez, FILE.dat, text:FILE or counts:FILE.",
        ),
        click.option("--within", metavar="SYNSET", help="Keep only senses below this synset."),
        click.option(
            "--senses",
            type=click.Choice(["all", "first"]),
            default="all",
            help="Use every sense, or the commonest.  [default: all]",
        ),
        click.option(
            "--virtual-root/--no-virtual-root",
            default=True,
            help="Join separate trees, such as the verbs', under one root.  [default: on]",
        ),
        click.option("--lang", callback=_languages, help="The words' language: spa, or spa,eng."),
        click.option("--vectors", metavar="FILE", help="Word vectors, for the vectors measure."),
        click.option("--workers", type=int, help="Threads.  [default: every core]"),
    ]
    for flag in reversed(flags):
        command = flag(command)
    return command


def print_json(value: Any) -> None:
    """Print strict JSON, in which a missing score is null."""
    click.echo(json.dumps(_without_nan(value), indent=2, ensure_ascii=False, default=str))


def print_table(rows: Sequence[Mapping[str, Any]]) -> None:
    """Print aligned columns, headed by the first row's keys."""
    if not rows:
        return
    lines = [list(rows[0]), *([_cell(value) for value in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        click.echo("  ".join(map(str.ljust, line, widths)).rstrip())


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return "-" if math.isnan(value) else f"{value:.4f}"
    return "" if value is None else str(value)


def _without_nan(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _without_nan(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_without_nan(item) for item in value]
    return None if isinstance(value, float) and math.isnan(value) else value
