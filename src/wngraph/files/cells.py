"""Cells as text, and the apostrophe that keeps a spreadsheet from running one."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

import numpy as np

Column = Any  # a list of Python values, a NumPy array or an Arrow array
MISSING = {"", "-", "?", ".", "na", "n/a", "nan", "null", "none", "#n/a"}  # in place of a number
_NUMBER = re.compile(r"[-+−]?(\d+([.,]\d+)*\.?|\.\d+)(e[-+]?\d+)?%?", re.IGNORECASE)
_FORMULA = re.compile(r"'*\s*[-=+@].", re.DOTALL)


def is_number(text: str) -> bool:
    """Whether this is a number, with a decimal point or comma. *nan* and *inf* are words."""
    return _NUMBER.fullmatch(text) is not None


def counts_rows(cells: Sequence[str]) -> bool:
    return all(map(str.isdecimal, cells)) and all(int(b) == int(a) + 1 for a, b in pairwise(cells))


def name_key(name: str) -> str:
    """A column's name without its case, spaces and punctuation.

    >>> name_key("#Word 1"), name_key("word_1")
    ('word1', 'word1')
    """
    return re.sub(r"[\W_]+", "", name).casefold()


def values_of(column: Column) -> Sequence[Any]:
    return getattr(column, "tolist", lambda: column)()  # NumPy and Arrow both have it


def texts_of(column: Column) -> Sequence[str]:
    """A column as text. A missing value is empty."""
    if isinstance(column, np.ndarray) and column.dtype.kind == "f":
        distinct, places = np.unique(column, return_inverse=True)  # printing a float is slow
        printed = map(repr, distinct.tolist()) if column.itemsize == 8 else map(str, distinct)
        texts = np.array(list(printed), object)
        texts[np.isnan(distinct)] = ""
        return texts[places].tolist()
    values = values_of(column)
    with suppress(TypeError):
        "".join(values)  # the quickest check that all are text already
        return values
    return [v if type(v) is str else "" if v is None else text_of(v) for v in values]


def text_of(value: Any) -> str:
    if value is None or value != value:
        return ""
    if isinstance(value, bytes):  # older Parquet writers do not mark text as text
        return value.decode(errors="backslashreplace")
    return str(value)


def escaped(cells: Sequence[str]) -> Sequence[str]:
    """Put an apostrophe before each cell that a spreadsheet would take for a formula.

    Such a cell that has apostrophes already gets one more, so ``unescaped`` undoes this exactly.

    >>> escaped(["=1+1", "-0.5", "'tis"])
    ["'=1+1", '-0.5', "'tis"]
    """
    if not re.search(r"\0'*\s*[-=+@]", "\0" + "\0".join(cells)):
        return cells
    return ["'" + cell if _is_formula(cell) else cell for cell in cells]


def unescaped(cells: Sequence[str]) -> Sequence[str]:
    """The cells as they were before ``escaped``."""
    if "\0'" not in "\0" + "\0".join(cells):
        return cells
    return [cell[1:] if cell[:1] == "'" and _is_formula(cell[1:]) else cell for cell in cells]


def _is_formula(cell: str) -> bool:
    return _FORMULA.match(cell) is not None and not is_number(cell.strip())
