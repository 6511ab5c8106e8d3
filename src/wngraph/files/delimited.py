"""Splitting lines of text into cells, whatever the separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import Any

from wngraph.errors import InputError

Row = tuple[int, list[str]]  # the line on which it starts, and its cells
Block = tuple[Sequence[int], list[list[Any]]]  # some rows' lines, and their cells

SEPARATORS = "\t;,|"  # the first wins a tie: semicolons come with decimal commas
LOOSE_SEPARATORS = ": "  # these also occur inside terms, so they are the last resort
BLOCK_ROWS = 256  # few enough that their lists are gone before the garbage collector runs
MAX_CELL = 1 << 24
_SAMPLE_LINES = 200
_LABELLED_ID = re.compile(r"n\d{8} +\w")  # as ImageNet lists them: n01440764 tench, Tinca tinca


def split_text(
    text: Iterable[str], label: str, separator: str | None, *, loose: bool
) -> tuple[str, Iterator[Block]]:
    """The separator (empty, for one column) and the rows in blocks."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL))
    lines = iter(text)
    head = list(islice(lines, _SAMPLE_LINES))
    if head and (hint := re.fullmatch(r'"?sep=([^"\r\n])"?\s*', head[0])):  # Excel's convention
        separator, head[0] = separator or hint[1], "\n"
    if separator is None and re.match(r'\s*(\[\s*)?\{\s*"', "".join(head[:3])):
        raise InputError(f"{label} is JSON. Save it as CSV, TSV, xlsx or Parquet.")
    if separator is None and not loose and all(map(_LABELLED_ID.match, filter(str.strip, head))):
        relined = (re.sub(r"\s+(?=\S)", "\t", line, count=1) for line in chain(head, lines))
        return "\t", _blocks(relined, "\t", label)
    if separator is None:
        separator = _find_separator(head, loose)
    return separator, _blocks(chain(head, lines), separator, label)


def _find_separator(head: Sequence[str], loose: bool) -> str:
    lines = [line for line in head if line.strip() and not line.startswith("# ")]
    text = "".join(lines)
    groups = [SEPARATORS]
    if loose:
        if not re.search(r"(?<!\d),|,(?!\d)", text):  # every comma may be a decimal one
            groups = [SEPARATORS.replace(",", "")]
        groups += [" " if re.search(r"%\d:\d\d:", text) else LOOSE_SEPARATORS, ","]  # sense keys
    for group in groups:
        fits = {separator: _fit(lines, separator) for separator in group if separator in text}
        if fits and max(fits.values()) >= 0.5:
            return max(fits, key=fits.__getitem__)
    return ""


def _fit(lines: Sequence[str], separator: str) -> float:
    """The share of rows that this separator splits; half for a row of an unusual width."""
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        widths = [len(row) for row in rows]
    except csv.Error:
        return 0
    # A title has no separator, and says nothing against one.
    titles = next((i for i, width in enumerate(widths) if width > 1), len(widths))
    split = Counter(width for width in widths if width > 1)
    if not split:
        return 0
    counted = len(widths) - (titles if split.total() > 1 else 0) * 0.9
    return (split.total() + max(split.values())) / 2 / counted


def _blocks(lines: Iterator[str], separator: str, label: str) -> Iterator[Block]:
    # With one column, quotes are still read as quotes, by way of a separator that is not used.
    parse = partial(csv.reader, delimiter=separator or "\x1f", skipinitialspace=True, strict=True)
    if separator == " ":
        lines = (line.strip(" \r\n") + "\n" for line in lines)
    number, is_quoted = 1, True
    while block := list(islice(lines, BLOCK_ROWS)):
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows = list(parse(block)) if is_quoted else []
        if len(rows) == len(block):  # the usual case, and the quick one: a row on each line
            yield range(number, number + len(rows)), rows
            number += len(rows)
            continue
        numbers: list[int] = []
        rows, rest, end = [], chain(block, lines), number + len(block)
        while number < end:
            record: list[str] = []
            cells = None
            if is_quoted:
                place = f"{label}, line {number}"
                cells = _quoted_row(parse(_recorded(rest, record)), record, separator, place)
            if cells is None:
                # Many programs write tabs and spaces with no quoting: a quote is just a character.
                is_quoted, record = False, record or [next(rest)]
                numbers += range(number, number + len(record))
                rows += (_plain_row(line, separator) for line in record)
            else:
                numbers.append(number)
                rows.append(cells)
            number += len(record)
        yield numbers, rows


def _recorded(lines: Iterator[str], record: list[str]) -> Iterator[str]:
    for line in lines:
        record.append(line)
        yield line


def _quoted_row(
    reader: Iterator[list[str]], record: Sequence[str], separator: str, place: str
) -> list[str] | None:
    """The next row, or None if its quotes turn out to be plain characters."""
    try:
        cells = next(reader)
    except csv.Error as error:
        if "limit" in str(error):
            raise InputError(
                f"{place}: a cell has over {MAX_CELL:,} characters. Is a closing quote missing?"
            ) from error
        if separator in (",", ";"):
            cell = rf'( *"([^"]|"")*" *|[^"{separator}]*)'
            if re.fullmatch(rf"{cell}({separator}{cell})*+[\r\n]*", "".join(record)):
                # Nothing is amiss but spaces after a closing quote.
                return next(csv.reader(record, delimiter=separator, skipinitialspace=True))
            raise InputError(
                f"{place}: a cell opens with a quote but does not end with one. "
                'Put the whole cell in quotes, and write a quote inside it as "".'
            ) from error
        return None
    return None if len(record) > 1 and _are_whole_rows(record, separator, cells) else cells


def _plain_row(line: str, separator: str) -> list[str]:
    line = line.rstrip("\r\n")
    return line.split(separator.strip(" ") or None) if separator else [line]


def _are_whole_rows(lines: Sequence[str], separator: str, cells: Sequence[str]) -> bool:
    """Whether two stray quotes made one row of these lines."""
    if separator == "\t":
        tabs = len(cells) - 1
        swallowed = max(cell.count("\t") for cell in cells)
        return swallowed == tabs * (len(lines) - 1) and all(x.count("\t") == tabs for x in lines)
    return separator in ("", " ")
