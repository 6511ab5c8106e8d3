"""Splitting lines of text into cells, whatever the separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice, tee
from typing import Any

from wngraph.errors import InputError

Row = tuple[int, list[str]]  # the line on which it starts, and its cells
Block = tuple[Sequence[int], list[list[Any]]]  # some rows' lines, and their cells

BLOCK_ROWS = 256  # few enough that their lists are gone before the garbage collector runs
_LABELLED_ID = re.compile(r"n\d{8} +\w")  # as ImageNet lists them: n01440764 tench, Tinca tinca


def split_text(
    text: Iterable[str], label: str, separator: str | None, usual: str, last_resort: str
) -> tuple[str, Iterator[Block]]:
    """The separator (empty, for one column) and the rows in blocks."""
    csv.field_size_limit(max(csv.field_size_limit(), 1 << 24))
    lines = iter(text)
    head = list(islice(lines, 200))
    if head and (hint := re.fullmatch(r'"?sep=([^"\r\n])"?\s*', head[0])):  # Excel's convention
        separator, head[0] = separator or hint[1], "\n"
    if separator is None and re.match(r'\s*(\[\s*)?\{\s*"', "".join(head[:3])):
        raise InputError(f"{label} is JSON. Save it as CSV, TSV, xlsx or Parquet.")
    lines = chain(head, lines)
    head = [line for line in head if line.strip() and not line.startswith("# ")]
    if separator is None and not last_resort and all(map(_LABELLED_ID.match, head)):
        separator, lines = "\t", (re.sub(r"\s+(?=\S)", "\t", line, count=1) for line in lines)
    if separator is None:
        separator = _find_separator(head, usual, last_resort)
    if separator == " ":
        lines = (line.strip(" \r\n") + "\n" for line in lines)
    [(count, _)] = Counter(line.count(separator) for line in head or [""]).most_common(1)
    return separator, _blocks(lines, separator, count + 1, label)


def _find_separator(lines: Sequence[str], usual: str, last_resort: str) -> str:
    text = "".join(lines)
    if last_resort and not re.search(r"(?<!\d),|,(?!\d)", text):  # every comma may be decimal
        usual = usual.replace(",", "")
    if re.search(r"%\d:\d\d:", text):  # sense keys
        last_resort = last_resort.replace(":", "")
    for group in (usual, last_resort, ","):
        fits = {separator: _fit(lines, separator) for separator in group if separator in text}
        if fits and max(fits.values()) >= 0.5:
            commas = len(re.findall(r"(?<!\d),(?! )", text))  # neither decimal nor in prose
            is_tie = fits.get(",") == fits.get(";") == max(fits.values()) > fits.get("\t", 0)
            return "," if is_tie and commas > text.count(";") else max(fits, key=fits.__getitem__)
    return ""


def _fit(lines: Sequence[str], separator: str) -> float:
    """The share of rows that this separator splits; half for a row of an unusual width."""
    widths = [len(row) for row in csv.reader(lines, delimiter=separator, skipinitialspace=True)]
    if separator == "\t" and all("\t" in line for line in lines):  # whatever their quotes
        widths = [line.count("\t") + 1 for line in lines]
    if not (split := Counter(width for width in widths if width > 1)):
        return 0
    # A title has no separator, and says nothing against one.
    titles = next(i for i, width in enumerate(widths) if width > 1) if split.total() > 1 else 0
    return (split.total() + max(split.values())) / 2 / (len(widths) - titles * 0.9)


def _blocks(lines: Iterator[str], separator: str, width: int, label: str) -> Iterator[Block]:
    # With one column, quotes are still read as quotes, by way of a separator that is not used.
    parse = partial(csv.reader, delimiter=separator or "\x1f", skipinitialspace=True, strict=True)
    number = 1
    while block := list(islice(lines, BLOCK_ROWS)):
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows = list(parse(block))
        if len(rows) == len(block) and len(set(map(len, rows))) == 1:  # the usual, quick case
            yield range(number, number + len(rows)), rows
            number, width = number + len(rows), len(rows[0])
            continue
        numbers, rows, end = list[int](), [], number + len(block)
        parsed, raw = tee(chain(block, lines))
        reader = parse(parsed)
        while number < end:
            done, cells = reader.line_num, None
            with suppress(csv.Error):
                cells = next(reader)
            record = list(islice(raw, reader.line_num - done))
            if cells is not None and not _has_stray_quotes(record, cells, separator, width):
                found = [cells]
            elif separator in (",", ";"):
                found = [_spaced_row(record, separator, cells, f"{label}, line {number}")]
            else:  # many programs write tabs and spaces with no quoting: a quote is a character
                parse = partial(parse, quoting=csv.QUOTE_NONE)
                found, reader = list(parse(record)), parse(parsed)
            numbers += range(number, number + len(found))
            rows += found
            number, width = number + len(record), len(found[-1]) or width
        yield numbers, rows


def _has_stray_quotes(lines: list[str], cells: list[str], separator: str, width: int) -> bool:
    """Whether each of these lines is a whole row, if its quotes are taken as characters."""
    if separator in ("", " "):
        return len(lines) > 1
    widths = {line.count(separator) + 1 for line in lines}
    if separator != "\t":  # such files are quoted, so only a row that comes out short is in doubt
        return len(lines) > 1 and widths == {width} and len(cells) < width
    return widths == {width} and any("\t" in cell for cell in cells)


def _spaced_row(lines: list[str], separator: str, merged: Any, place: str) -> list[str]:
    """A row with nothing amiss but spaces after a closing quote."""
    cell = rf'( *"([^"]|"")*+" *|[^"{separator}]*)'
    if merged or not re.fullmatch(rf"{cell}({separator}{cell})*+[\r\n]*", "".join(lines)):
        remedy = 'Put the whole cell in quotes, and write a quote inside it as "".'
        raise InputError(f"{place}: a cell opens with a quote but does not end with one. {remedy}")
    return next(csv.reader(lines, delimiter=separator, skipinitialspace=True))
