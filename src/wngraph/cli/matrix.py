"""``wngraph matrix``: every term against every other."""

import shutil
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click
import numpy as np

from wngraph import graph as graphs
from wngraph._base.arrays import Array
from wngraph._base.home import atomic_write, say, size_text
from wngraph.cli.common import json_option, measure_option, output_option, scoring_options
from wngraph.cli.output import destination
from wngraph.cli.reading import progress, reading_options, table_format, table_options
from wngraph.cli.sides import COLUMN_HELP, holds, holds_flags, read_side, term_options
from wngraph.errors import InputError, UnscoredWarning, require
from wngraph.files import write_table
from wngraph.jobs.sets import usual_measure
from wngraph.measures import as_measure
from wngraph.terms.options import LEFT, RIGHT
from wngraph.terms.resolved import Resolved
from wngraph.terms.sets import Sets

_BINARY_BLOCK, _TEXT_BLOCK = 20_000_000, 1_000_000  # cells in hand at once
_PARQUET_COLUMNS = 20_000  # its footer has an entry for each column of each block
_PICTURES = (".png", ".svg", ".pdf")


def _number_or_text(_ctx: click.Context, _param: click.Parameter, value: str | None) -> Any:
    try:
        return value and float(value)
    except ValueError:
        return value


@click.command()
@click.argument("file")
@click.argument("columns_file", required=False)
@measure_option
@click.option("--column", metavar="NAME|NUMBER", help=COLUMN_HELP)
@holds_flags
@click.option("--distance", is_flag=True, help="Write distances, with 0 on the diagonal.")
@click.option(
    "--unknown",
    metavar="drop|NUMBER",
    callback=_number_or_text,
    help="Leave out the terms that have no score, or fill empty cells with this number.",
)
@click.option("--dtype", type=click.Choice(["float64", "float32"]), default="float64")
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Draw a clustered heat map to this PNG, SVG or PDF file.",
)
@output_option
@json_option
@table_options
@scoring_options
def command(
    file: str,
    columns_file: str | None,
    measure: Any,
    column: str | None,
    distance: bool,
    unknown: str | float | None,
    dtype: str,
    plot: Path | None,
    output: Path | None,
    as_json: bool,
    format: str | None,
    verbatim: bool,
    graph: str | None,
    database: str | None,
    **options: Any,
) -> None:
    """Score every term in FILE against every other, or against those in COLUMNS_FILE.

    A file has one word or synset on each line, or is a table with a column of them. Rows and
    columns keep that order. The output is CSV, Parquet, xlsx or .npy, as its name says.

    With --sets a file has a set such as a|b on each line, or is a table of names and members, or
    an HPOA or GAF file.
    """
    wants_table = output is not None or plot is None or as_json or format is not None
    output = destination(output, file, columns_file)
    format = table_format(output, format, as_json, ["npy"])
    if plot := destination(plot, file, columns_file):
        require("matplotlib", "plot")
        if plot.suffix.lower() not in _PICTURES:
            raise InputError(f"End the name of the plot with one of {', '.join(_PICTURES)}.")
    reading, kind = reading_options(options), holds(options)

    with graphs.open(graph, database=database) as opened:
        left, right = (term_options(options, side) for side in (LEFT, RIGHT))
        rows = columns = read_side(opened, file, kind, column, reading, left)
        if columns_file:
            columns = read_side(opened, columns_file, kind, column, reading, right)
        _check_size((len(rows), len(columns)), np.dtype(dtype), format, output, plot)
        if not kind and options["senses"] == "context" and left == right:
            both = opened.resolve([*rows, *columns], **left)  # each file is the other's context too
            rows, columns = both[: len(rows)], both[len(rows) :]
        elif not kind:
            rows, columns = opened.resolve(rows, **left), opened.resolve(columns, **right)
        measure = as_measure(measure or usual_measure(options, rows))
        settings = {"measure": measure, "dtype": dtype, "distance": distance, "unknown": unknown}
        matrix: Callable[..., Any] = partial(opened.matrix, **settings, **options)

        # Unknown terms are reported here, once and before any output, not for each block.
        drops = unknown == "drop"
        kept_rows = matrix(rows, columns[:0], as_frame=drops)
        if not columns_file:
            warnings.simplefilter("ignore", UnscoredWarning)
        kept_columns = matrix(rows[:0], columns, as_frame=drops)
        warnings.simplefilter("ignore", UnscoredWarning)
        if drops:
            rows, columns = _only(rows, kept_rows.index), _only(columns, kept_columns.columns)
        terms, others, shape = _names(rows), _names(columns), (len(rows), len(columns))

        def blocks() -> Iterator[Array]:
            cells = _BINARY_BLOCK if format in ("npy", "parquet") else _TEXT_BLOCK
            height = max(1, cells // len(columns))
            with progress(len(rows), output or plot) as advance:
                for first in range(0, len(rows), height):
                    yield (block := matrix(rows[first : first + height], columns))
                    advance(len(block))

        parts = list(blocks()) if plot else blocks()
        if output and format == "npy":
            _write_npy(output, parts, shape, np.dtype(dtype))
        elif wants_table:
            _write_labelled(output, parts, terms, others, format, verbatim)
        if plot:
            from wngraph.jobs.drawing.heatmap import heat_map

            name, is_distance = measure.name, distance or measure.is_distance
            title = name if name.endswith("distance") else f"{name} {_KINDS[is_distance]}"
            labels = _labels(opened, rows), _labels(opened, columns) if columns_file else None
            figure = heat_map(np.vstack(list(parts)), *labels, title, is_distance)
            with atomic_write(plot) as scratch:
                figure.savefig(scratch, bbox_inches="tight")
    if made := [str(path) for path in (output, plot) if path]:
        say(f"Wrote a {shape[0]:,} x {shape[1]:,} matrix to {' and '.join(made)}.")


_KINDS = {False: "similarity", True: "distance"}


def _names(side: Resolved | Sets) -> list[str]:
    return (side.names if isinstance(side, Sets) else side.terms).tolist()


def _only(side: Any, names: Iterable[str]) -> Any:
    if not (kept := set(names)):
        raise InputError("No term is left.")
    return side[[name in kept for name in _names(side)]]


def _check_size(
    shape: tuple[int, int],
    dtype: np.dtype[Any],
    format: str,
    output: Path | None,
    plot: Path | None,
) -> None:
    height, width = shape
    start = f"A {height:,} x {width:,} matrix"
    if plot:
        from wngraph.jobs.drawing.heatmap import MAX_TERMS

        if max(shape) > MAX_TERMS:
            raise InputError(f"{start} is too large to plot: the limit is {MAX_TERMS:,} a side.")
    if format == "parquet" and width > _PARQUET_COLUMNS:
        raise InputError(f"{start} is too wide for Parquet ({_PARQUET_COLUMNS:,}). Use .npy.")
    # As text, a number takes about 2.5 times its bytes.
    size = height * width * dtype.itemsize * (1 if format in ("npy", "parquet") else 2.5)
    if output and (output.is_file() or not output.exists()) and output.parent.is_dir():
        free = shutil.disk_usage(output.parent).free
        if size > free:
            raise InputError(
                f"{start} takes about {size_text(size)}, and {size_text(free)} of disk is "
                "free. The smallest form is --dtype float32, in a .npy file."
            )


def _write_npy(
    path: Path, blocks: Iterable[Array], shape: tuple[int, int], dtype: np.dtype[Any]
) -> None:
    # Not through a memory map, where a full disk would kill the process.
    with atomic_write(path) as scratch, scratch.open("wb") as file:
        header = {"descr": dtype.str, "fortran_order": False, "shape": shape}
        np.lib.format.write_array_header_1_0(file, header)
        for block in blocks:
            file.write(block.data)


def _write_labelled(
    path: Path | None,
    blocks: Iterable[Array],
    rows: Sequence[str],
    columns: Sequence[str],
    format: str,
    verbatim: bool,
) -> None:
    corner = "term"
    while corner in columns:  # so that a column of that word keeps its name
        corner += "_"
    with write_table(path, [corner, *columns], format, verbatim=verbatim) as write:
        first = 0
        for block in blocks:
            write([rows[first : first + len(block)], *block.T])
            first += len(block)


def _labels(graph: graphs.Graph, terms: Resolved | Sets) -> list[str]:
    """Words as they were typed, and synsets by their first lemma: tench, not n01440764."""
    if isinstance(terms, Sets):
        return _names(terms) if terms.labels is None else terms.labels.tolist()
    labels = terms.terms.copy()
    named = np.flatnonzero(~terms.is_word & terms.found)
    synsets = graph.store.synsets(terms.senses.values[terms.senses.starts[named]])
    labels[named] = [(synset.lemmas or [synset.name])[0].replace("_", " ") for synset in synsets]
    return labels.tolist()
