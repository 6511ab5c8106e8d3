"""Flags and checks of the commands that turn one table into another."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from wngraph.cli.common import F
from wngraph.files.layout import Knows
from wngraph.files.write import FORMATS, format_of
from wngraph.graph import Graph
from wngraph.terms.options import languages

_READING = ("header", "separator", "sheet", "encoding")
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "none": ""}


def _separator(_ctx: click.Context, _param: click.Parameter, value: str | None) -> str | None:
    value = value and _SEPARATOR_NAMES.get(value.lower(), value)
    if value and (len(value) > 1 or value in '"\r\n'):
        raise click.BadParameter("give one character, tab, space or none.")
    return value


def reading_flags(command: F) -> F:
    """Add the flags that overrule what is told from a file. See ``reading_options``."""
    told = "  [default: told from the file]"
    flags = [
        click.option("--header/--no-header", default=None, help="Whether it has one." + told),
        click.option("--separator", callback=_separator, help="Such as ; or tab." + told),
        click.option("--sheet", metavar="NAME", help="The sheet of a workbook." + told),
        click.option("--encoding", metavar="NAME", help="Such as cp1250." + told),
    ]
    for flag in reversed(flags):
        command = flag(command)
    return command


def table_options(command: F) -> F:
    """Add --format and --verbatim, and the reading flags."""
    format = click.option(
        "--format",
        type=click.Choice(FORMATS),
        help="Of the output.  [default: by its name, or csv]",
    )
    verbatim = click.option(
        "--verbatim", is_flag=True, help="In CSV, put no ' before text like =A1."
    )
    return format(verbatim(reading_flags(command)))


def table_format(
    output: Path | None, format: str | None, as_json: bool, others: Sequence[str] = ()
) -> str:
    """The format that the flags ask for, or else the file's name, or else CSV."""
    if as_json and format not in (None, "json"):
        raise click.UsageError(f"Give --json or --format {format}, not both.")
    return "json" if as_json else format or (format_of(output, others) if output else "csv")


def reading_options(options: dict[str, Any]) -> dict[str, Any]:
    """Take the arguments of ``read_table`` out of a command's options."""
    return {name: options.pop(name) for name in _READING}


@contextmanager
def progress(total: int | None, output: Path | None) -> Iterator[Callable[[int], object]]:
    """Count rows on the terminal, once a job has run for a second, unless they print there."""
    if not sys.stderr.isatty() or (output is None and sys.stdout.isatty()):
        yield lambda rows: None
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=" rows", unit_scale=True, delay=1, leave=False) as bar:
        yield bar.update


def vocabulary(graph: Graph, lang: Any) -> Knows:
    """Tells the graph's terms from other text, so that their columns can be found."""

    def knows(terms: list[str]) -> list[list[int]]:
        sides = [graph.resolve(terms, lang=one).senses.lists() for one in set(languages(lang))]
        return [max(found, key=len) for found in zip(*sides, strict=True)]

    return knows
