"""Writing a table batch by batch: CSV, TSV, JSON, xlsx or Parquet."""

import csv
import datetime
import gzip
import io
import json
import math
import re
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

import numpy as np

from wngraph._base.home import atomic_write
from wngraph.errors import InputError, require
from wngraph.files.cells import Column, escaped, text_of, texts_of, values_of

Write = Callable[[Sequence[Column]], None]

FORMATS = ("csv", "tsv", "json", "jsonl", "xlsx", "parquet")
_TOO_LARGE = "An xlsx sheet holds at most {}. Write to .csv or .parquet."
_SUFFIXES = {"": "csv", "txt": "tsv", "tab": "tsv", "pq": "parquet", "ndjson": "jsonl"}
_ODD_STARTS = list(b"'-=+@ \t\v\f\xc2\xe2\xe3")  # first bytes of formulas, and of spaces
_DATE_STYLES = {datetime.date: "yyyy-mm-dd", datetime.time: "hh:mm:ss"}
_PLAIN_NUMBER = re.compile(r"(0|-?[1-9][0-9]*|-0(?=\.0*[1-9]))(?:\.([0-9]+))?")


def format_of(path: Path, others: Sequence[str] = ()) -> str:
    """The format that a file's name asks for."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix[1:]
    found = _SUFFIXES.get(suffix, suffix)
    if found not in (*FORMATS, *(() if path.suffix.lower() == ".gz" else others)):
        endings = ", ".join(f".{name}" for name in (*FORMATS, *others))
        raise InputError(f"Cannot tell the format of {path}. End its name with one of {endings}.")
    return found


def distinct_names(names: Sequence[str]) -> list[str]:
    """Number the repeats, and name the nameless.

    >>> distinct_names(["lin", "", "lin"])
    ['lin', 'column2', 'lin_2']
    """
    taken, given, repeats = set(names), dict[str, None](), Counter[str]()
    for number, name in enumerate(names, 1):
        base = chosen = name or f"column{number}"
        while chosen in given or (chosen != name and chosen in taken):
            repeats[base] += 1
            chosen = f"{base}_{repeats[base] + 1}"
        given[chosen] = None
    return list(given)


@contextmanager
def write_table(
    path: Path | None, names: Sequence[str], format: str | None = None, *, verbatim: bool = False
) -> Iterator[Write]:
    """Yield a function that takes each batch as a list of columns: lists, NumPy or Arrow arrays.

    The file appears only when all is written. With no path, the table goes to standard output.
    In CSV and TSV, text that a spreadsheet would run gets an apostrophe, unless ``verbatim``.
    """
    format = format or (format_of(path) if path else "csv")
    with ExitStack() as stack:
        file: Any = None if path else sys.stdout.buffer
        if path:
            file = stack.enter_context(stack.enter_context(atomic_write(path)).open("wb"))
            if path.suffix.lower() == ".gz":
                file = stack.enter_context(gzip.GzipFile(path.name, "wb", 6, file))
        if format in ("csv", "tsv"):
            write = partial(_write_text, file, "," if format == "csv" else "\t", verbatim)
            write([[name] for name in names])
            yield write
        else:
            as_json = partial(_json, as_lines=format == "jsonl")
            writer = {"xlsx": _sheet, "parquet": _parquet}.get(format, as_json)
            yield stack.enter_context(writer(file, names))


def _write_text(file: IO[bytes], separator: str, verbatim: bool, columns: Sequence[Column]) -> None:
    cells = list(map(texts_of, columns))
    # Most tables need no quotes and no apostrophes, and joining them is several times quicker.
    data = "\n".join(["", *map(separator.join, zip(*cells, strict=True)), ""]).encode()
    codes = np.frombuffer(data, np.uint8)
    firsts = codes[1:][(codes[:-1] == ord(separator)) | (codes[:-1] == ord("\n"))]
    is_whole = len(firsts) == sum(map(len, cells)) and b'"' not in data and b"\r" not in data
    places = np.flatnonzero(np.isin(firsts, _ODD_STARTS)).tolist() if is_whole else []
    odd = [cells[place % len(cells)][place // len(cells)] for place in places]
    if is_whole and escaped(odd) == odd and not any(cell.startswith(" ") for cell in odd):
        file.write(codes[1:].data)
        return
    # Readers drop a leading space, and take a lone CR for a line end, unless it is quoted.
    is_fragile = b"\r" in data or any("\0 " in "\0" + "\0".join(column) for column in cells)
    text = io.StringIO()
    quoting: Any = csv.QUOTE_ALL if is_fragile else csv.QUOTE_MINIMAL
    writer = csv.writer(text, delimiter=separator, lineterminator="\n", quoting=quoting)
    writer.writerows(zip(*(cells if verbatim else map(escaped, cells)), strict=True))
    file.write(text.getvalue().encode())


@contextmanager
def _json(file: IO[bytes], names: Sequence[str], as_lines: bool) -> Iterator[Write]:
    keys, lead = distinct_names(names), "\n"
    encode = json.JSONEncoder(ensure_ascii=False, default=text_of).encode

    def write(columns: Sequence[Column]) -> None:
        nonlocal lead
        for row in zip(*map(values_of, columns), strict=True):
            finite = (None if isinstance(v, float) and not math.isfinite(v) else v for v in row)
            text = encode(dict(zip(keys, finite, strict=True)))
            file.write((f"{text}\n" if as_lines else lead + text).encode())
            lead = ",\n"

    file.write(b"" if as_lines else b"[")
    yield write
    file.write(b"" if as_lines else b"\n]\n")


@contextmanager
def _parquet(file: IO[bytes], names: Sequence[str]) -> Iterator[Write]:
    pa, pq = require("pyarrow", "parquet"), require("pyarrow.parquet", "parquet")

    def as_arrow(column: Column) -> Any:
        if isinstance(column, pa.Array | pa.ChunkedArray):
            return column
        if isinstance(column, np.ndarray) and column.dtype != object:
            return pa.array(column, from_pandas=True)
        # A later batch may hold anything, so what came untyped is text.
        texts = zip(values_of(column), texts_of(column), strict=True)
        return pa.array([None if value is None else text for value, text in texts], pa.string())

    def write(columns: Sequence[Column]) -> None:
        table = pa.table(list(map(as_arrow, columns)), names=distinct_names(names))
        if not writers:
            writers.append(stack.enter_context(pq.ParquetWriter(file, table.schema)))
        writers[0].write_table(table)

    writers: list[Any] = []
    with ExitStack() as stack:
        yield write
        if not writers:
            write([[] for _ in names])


@contextmanager
def _sheet(file: IO[bytes], names: Sequence[str]) -> Iterator[Write]:
    import xlsxwriter

    style = cache(lambda pattern: book.add_format({"num_format": pattern}))
    packed, written = io.BytesIO(), 1

    def put(row: int, column: int, value: Any) -> None:
        text, is_moment = text_of(value), isinstance(value, datetime.date | datetime.time)
        if isinstance(value, bool) or (isinstance(value, float) and math.isfinite(value)):
            sheet.write(row, column, value)
        elif is_moment and not getattr(value, "tzinfo", 0) and getattr(value, "year", 1901) > 1900:
            pattern = _DATE_STYLES.get(type(value), "yyyy-mm-dd hh:mm:ss")
            sheet.write_datetime(row, column, value, style(pattern))
        elif len(text) <= 15 and (number := _PLAIN_NUMBER.fullmatch(text)):  # 007 stays text
            zeros = style("0." + "0" * len(number[2])) if (number[2] or "")[-1:] == "0" else None
            sheet.write_number(row, column, float(text), zeros)
        elif len(text) > 32_767:
            raise InputError(_TOO_LARGE.format("32,767 characters in a cell"))
        elif text:
            sheet.write_string(row, column, text)

    def write(columns: Sequence[Column]) -> None:
        nonlocal written
        if written + len(columns[0]) > 1_048_576 or len(columns) > 16_384:
            raise InputError(_TOO_LARGE.format("1,048,576 rows and 16,384 columns"))
        for row in zip(*map(values_of, columns), strict=True):
            for column, value in enumerate(row):
                put(written, column, value)
            written += 1

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        book = xlsxwriter.Workbook(packed, {"constant_memory": True, "tmpdir": scratch})
        sheet = book.add_worksheet()
        try:
            sheet.freeze_panes(1, 0)
            bold = book.add_format({"bold": True})
            for column, name in enumerate(names):
                sheet.set_column(column, column, min(30, max(12, len(name) + 2)))
                sheet.write_string(0, column, name, bold)
            yield write
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            # Let its half-made zip file close now, or it complains when Python exits.
            traceback.clear_frames(error.args[0].__traceback__)
            raise error.args[0] from None
        finally:
            with suppress(OSError):
                sheet.row_data_fh.close()
    file.write(packed.getbuffer())
