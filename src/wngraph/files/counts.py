"""Reads a table of how often words occur."""

import re
from collections import defaultdict
from collections.abc import Callable
from math import isclose

from wngraph._base.records import POS_OF_TAG
from wngraph.errors import InputError
from wngraph.files.cells import is_number, name_key
from wngraph.files.table import Table, read_table
from wngraph.files.text import Source

_WORD = ("word", "lemma", "term", "token", "form", "synset", "id")
_COUNT = ("count", "frequency", "freq", "freqcount", "counts", "occurrences", "n")
_POS = ("pos", "part of speech", "word class", "class", "tag")
_TOTAL = ("total", "totals", "sum", "grandtotal", "all")  # of a last row that adds up the rest
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([,. '\u00a0\u202f])\d{3})(?:\1\d{3})*")


def read_counts(source: Source) -> dict[tuple[str, str], float]:
    """Counts by word and part of speech. Rows of another word class are passed over."""
    with read_table(source, names=(*_WORD, *_COUNT, *_POS)) as table:
        pos = table.find(*_POS)
        count = _column(table, _COUNT, "counts", _is_count)
        word = _column(table, _WORD, "words", lambda value: not _is_count(value), skip=pos)
        rows = [(line, row) for line, row in table.rows() if row[word]]
        point = "," if table.separator == ";" else "."  # as the same spreadsheets write decimals
        values = [_count(row[count], point, table.place(line)) for line, row in rows]
    if rows and name_key(rows[-1][1][word]) in _TOTAL and isclose(2 * values[-1], sum(values)):
        del rows[-1], values[-1]
    counts: dict[tuple[str, str], float] = defaultdict(float)
    for (_, row), value in zip(rows, values, strict=True):
        tag = "" if pos is None else row[pos].lower()
        if not tag or tag in POS_OF_TAG:
            counts[row[word], POS_OF_TAG.get(tag, "")] += value
    return dict(counts)


def _count(text: str, point: str, place: str) -> float:
    whole, _, fraction = text.partition(point)
    if _GROUPED.fullmatch(whole):
        number = re.sub(r"\D", "", whole) + "." + fraction
    else:
        number = text.replace(",", ".")
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", number, re.IGNORECASE):
        raise InputError(f"{place}: {text!r} is not a count.")
    return float(number)


def _is_count(text: str) -> bool:
    return is_number(text) or _GROUPED.fullmatch(text) is not None


def _column(
    table: Table,
    names: tuple[str, ...],
    kind: str,
    fits: Callable[[str], bool],
    skip: int | None = None,
) -> int:
    if (named := table.find(*names)) is not None:
        return named
    found = [
        column
        for column in range(len(table.names))
        if column != skip
        and 2 * sum(fits(row[column]) for row in table.sample if row[column]) > len(table.sample)
    ]
    if len(found) != 1:
        raise InputError(
            f"{table.label} needs one column of {kind}. Head it {names[0]!r}; "
            f"the columns are {table.describe()}."
        )
    return found[0]
