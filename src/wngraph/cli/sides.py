"""What a command's files and cells hold: terms or, with a flag, sets or texts."""

from pathlib import Path
from typing import Any

import click

from wngraph.cli.common import F
from wngraph.cli.reading import vocabulary
from wngraph.errors import InputError
from wngraph.files import open_text, read_terms
from wngraph.files.text import label_of
from wngraph.graph import Graph
from wngraph.terms.options import TermOptions, languages, only
from wngraph.terms.sets import Sets

COLUMN_HELP = "Where the terms are, in a wider table. With --sets: NAME,MEMBERS[,WEIGHTS]."
_TABLES = {".csv", ".tsv", ".xlsx", ".xls", ".ods", ".parquet"}


def holds_flags(command: F) -> F:
    """Add --sets and --text. See ``holds``."""
    sets = click.option("--sets", is_flag=True, help="Score sets of terms, such as a|b.")
    text = click.option("--text", is_flag=True, help="Score phrases or sentences.")
    return sets(text(command))


def holds(options: dict[str, Any]) -> str | None:
    """Take those flags out of a command's options: "sets", "texts", or None for terms."""
    sets, text = options.pop("sets"), options.pop("text")
    if sets and text:
        raise click.UsageError("Give --sets or --text, not both.")
    return "sets" if sets else "texts" if text else None


def term_options(options: dict[str, Any], side: int) -> dict[str, Any]:
    """The options for looking up one side."""
    return only(TermOptions, options | {"lang": languages(options["lang"])[side]})


def as_kind(graph: Graph, kind: str, left: list[str], right: list[str], lang: Any) -> list[Sets]:
    """The cells of both sides as sets or as texts."""
    make = graph.sets if kind == "sets" else graph.texts
    sides = zip((left, right), languages(lang), strict=True)
    return [make(cells, lang=language) for cells, language in sides]


def read_side(
    graph: Graph,
    file: str,
    kind: str | None,
    column: str | None,
    reading: dict[str, Any],
    options: dict[str, Any],
) -> Any:
    """A file's list of terms, or its sets or texts. ``options`` come from ``term_options``."""
    if kind == "sets":
        columns = column and [name.strip() for name in column.split(",")]
        return graph.sets(file, columns=columns, **reading, **options)
    if kind is None:
        return read_terms(file, column, vocabulary(graph, options["lang"]), **reading)
    asked = column or any(reading[name] is not None for name in ("header", "separator", "sheet"))
    if asked or _TABLES.intersection(Path(file.lower()).suffixes):
        return graph.texts(read_terms(file, column, **reading), **options)
    # The commas and quotes of plain sentences part no columns.
    with open_text(file, reading["encoding"]) as lines:
        if not (texts := list(filter(None, map(str.strip, lines)))):
            raise InputError(f"{label_of(file)} has no texts.")
    return graph.texts(texts, **options)
