"""Splitting lines of text into cells, whatever the separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from wngraph.errors import InputError

Row = tuple[int, list[str]]  # the line on which it starts, and its cells

SEPARATORS = "\t;,|"  # the first wins a tie: semicolons come with decimal commas
LOOSE_SEPARATORS = ": "  # these also occur inside terms, so they are the last resort
MAX_CELL = 1 << 24
_SAMPLE_LINES = 200


def split_text(
    text: Iterable[str], label: str, separator: str | None, *, loose: bool
) -> tuple[str, Iterator[Row]]:
    """The separator (empty, for one column) and the rows."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL))
    lines = iter(text)
    head = list(islice(lines, _SAMPLE_LINES))
    if head and (hint := re.fullmatch(r'"?sep=([^"\r\n])"?\s*', head[0])):  # Excel's convention
        separator, head[0] = separator or hint[1], "\n"
    if separator is None:
        separator = _find_separator(head, loose)
    return separator, _rows(chain(head, lines), separator, label)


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


def _rows(lines: Iterator[str], separator: str, label: str) -> Iterator[Row]:
    record: list[str] = []  # the lines of the row that is being read

    def recorded() -> Iterator[str]:
        for line in lines:
            record.append(line)
            yield line.strip(" \r\n") + "\n" if separator == " " else line

    number = 1
    # With one column, quotes are still read as quotes, by way of a separator that is not used.
    reader = csv.reader(
        recorded(), delimiter=separator or "\x1f", skipinitialspace=True, strict=True
    )
    try:
        for cells in reader:
            if len(record) > 1 and _are_whole_rows(record, separator, cells):
                break
            yield number, cells
            number += len(record)
            record.clear()
    except csv.Error as error:
        if "limit" in str(error):
            raise InputError(
                f"{label}, line {number}: a cell has over {MAX_CELL:,} characters. "
                "Is a closing quote missing?"
            ) from error
        if separator in (",", ";"):
            raise InputError(
                f"{label}, line {number}: a cell opens with a quote but does not end with one. "
                'Put the whole cell in quotes, and write a quote inside it as "".'
            ) from error
    # Many programs write tabs and spaces with no quoting, so that a quote is just a character.
    for offset, line in enumerate(chain(record, lines)):
        line = line.rstrip("\r\n")
        yield number + offset, line.split(separator.strip(" ") or None) if separator else [line]


def _are_whole_rows(lines: Sequence[str], separator: str, cells: Sequence[str]) -> bool:
    """Whether two stray quotes made one row of these lines."""
    if separator == "\t":
        tabs = len(cells) - 1
        swallowed = max(cell.count("\t") for cell in cells)
        return swallowed == tabs * (len(lines) - 1) and all(x.count("\t") == tabs for x in lines)
    return separator in ("", " ")
