"""Flags and output that the commands share."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from wngraph._base.home import INDEX_SUFFIX
from wngraph.cli.output import note_input
from wngraph.cli.served import warn_if_served_is_edited
from wngraph.measures import DEFAULT_MEASURE, WORD_MEASURE, from_file
from wngraph.terms.options import OPTIONS, OptionFile, TermOptions, checked

F = TypeVar("F", bound=Callable[..., Any])


def _graph(_ctx: click.Context, _param: click.Parameter, value: str | None) -> str | None:
    if value and value.endswith(INDEX_SUFFIX):
        note_input(value)
    if value is None:
        warn_if_served_is_edited()
    return value


graph_option = click.option(
    "--graph",
    metavar="NAME|URI",
    envvar="WNGRAPH_GRAPH",
    callback=_graph,
    help="An ingested name or a Neo4j address.  [default: $WNGRAPH_GRAPH, or embedded wordnet]",
)
database_option = click.option("--database", metavar="NAME", help="The Neo4j database.")


def _measures(ctx: click.Context, param: click.Parameter, value: Any) -> Any:
    """A measure's name as it is, and ``FILE.py:NAME`` as what that file defines."""
    if isinstance(value, tuple):
        return tuple(_measures(ctx, param, each) for each in value)
    file, _, name = (value or "").rpartition(":")
    if not file.endswith(".py"):
        return value
    note_input(file)
    return from_file(file, name)


_MEASURE_HELP = "A measure's name, or FILE.py:FUNCTION for your own."
measure_option = click.option(
    "-m",
    "--measure",
    callback=_measures,
    help=f"{_MEASURE_HELP}  [default: {DEFAULT_MEASURE}]",
)
ranking_measure_option = click.option(
    "-m",
    "--measure",
    callback=_measures,
    help=f"{_MEASURE_HELP}  [default: {WORD_MEASURE} for a wordnet's words, or {DEFAULT_MEASURE}]",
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


def option_flag(name: str) -> Callable[[F], F]:
    """The flag for one of ``Options``. Its value reaches the command checked."""

    def parsed(_ctx: click.Context, _param: click.Parameter, value: Any) -> Any:
        value = dict(checked({name: value}))[name]
        if isinstance(value, OptionFile):
            note_input(value)
        return value

    option, flag = OPTIONS[name], name.replace("_", "-")
    return click.option(
        f"--{flag}/--no-{flag}" if isinstance(option.default, bool) else f"--{flag}",
        default=option.default,
        show_default=option.default is not None,
        type=click.Choice(option.choices) if option.choices else option.flag_type,
        metavar=option.metavar,
        callback=parsed,
        help=option.help,
    )


def option_flags(*names: str) -> Callable[[F], F]:
    """Add --graph and --database, and flags that reach a command as ``**options``."""

    def add(command: F) -> F:
        for flag in reversed([graph_option, database_option, *map(option_flag, names)]):
            command = flag(command)
        return command

    return add


scoring_options = option_flags(*OPTIONS)
term_options = option_flags(*TermOptions.__annotations__)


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
