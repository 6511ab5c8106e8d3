"""wngraph disambiguate"""

import re
from pathlib import Path
from typing import Any

import click
import numpy as np

import wngraph
from wngraph._base.home import say
from wngraph.cli.common import json_option, option_flags, output_option, print_json, print_table
from wngraph.cli.output import destination
from wngraph.cli.reading import reading_flags, reading_options, vocabulary
from wngraph.errors import InputError
from wngraph.files import read_terms, write_table
from wngraph.proofreading.text import read_file

_FILE_NAME = re.compile(r"-|.+\.(?:txt|md|csv|tsv|xlsx|ods|parquet|gz)", re.IGNORECASE)
_SHOWN_DEFINITION = 50  # characters


@click.command()
@click.argument("words", nargs=-1)
@click.option("--text", "text_file", metavar="FILE", help="Read running text from this file.")
@click.option("--list", "list_file", metavar="FILE", help="Read a list or a table of words.")
@click.option("--column", metavar="NAME", help="The table's column.  [default: told from the file]")
@click.option("--model", is_flag=True, help="Also ask the text model: better, and much slower.")
@option_flags("pos", "within", "phrases", "lang")
@reading_flags
@output_option
@json_option
def command(
    words: tuple[str, ...],
    text_file: str | None,
    list_file: str | None,
    column: str | None,
    model: bool,
    graph: str | None,
    database: str | None,
    output: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Choose the sense that is meant by each word of a text or a list.

    One argument is a text, in quotes. Several are a list, such as: crane mouse bat.
    """
    reading = reading_options(options)
    _check(words, text_file, list_file, reading | {"column": column})
    output = destination(output, text_file, list_file)
    with wngraph.open(graph, database=database) as opened:
        given: Any = words[0] if len(words) == 1 else list(words)
        if text_file:
            given = read_file(text_file, reading["encoding"])
        elif list_file:
            given = read_terms(list_file, column, vocabulary(opened, options["lang"]), **reading)
        columns = opened.disambiguate(given, model=model, as_frame=False, **options)
    if output:
        with write_table(output, list(columns), "json" if as_json else None) as write:
            write(list(columns.values()))
    else:
        cells = zip(*(column.tolist() for column in columns.values()), strict=True)
        rows = [dict(zip(columns, row, strict=True)) for row in cells]
        print_json(rows) if as_json else print_table(list(map(_brief, rows)))
    count, lacking = len(columns["word"]), np.isnan(columns["confidence"]).sum()
    if output or lacking or not count:
        say(f"Chose a sense for {count - lacking:,} of {count:,} words; {lacking:,} not found.")


def _check(
    words: tuple[str, ...], text_file: str | None, list_file: str | None, flags: dict[str, Any]
) -> None:
    if sum(map(bool, (words, text_file, list_file))) != 1:
        raise click.UsageError("Give a text or some words, or --text FILE, or --list FILE.")
    if len(words) == 1 and _FILE_NAME.fullmatch(words[0]):
        raise InputError(f"To read the file {words[0]}, put --text or --list before it.")
    for name, value in flags.items():
        if value is not None and not (list_file or (text_file and name == "encoding")):
            raise InputError(f"--{name} does not apply here: it is for the file of --list.")


def _brief(row: dict[str, Any]) -> dict[str, Any]:
    """A row that fits a terminal. JSON and files have the id and the whole definition."""
    definition = " ".join((row["definition"] or "").split())
    if len(definition) > _SHOWN_DEFINITION:
        definition = definition[: _SHOWN_DEFINITION - 3].rstrip() + "..."
    return {name: row[name] for name in ("word", "name", "key", "confidence")} | {
        "definition": definition
    }
