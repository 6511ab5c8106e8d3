"""Reads a table of how often words occur."""

import re
from collections import defaultdict
from collections.abc import Callable

from wngraph.errors import InputError
from wngraph.files.cells import is_number
from wngraph.files.table import Table, read_table
from wngraph.files.text import Source
from wngraph.records import POS_OF_TAG

_WORD = ("word", "lemma", "term", "token", "form", "synset", "id")
_COUNT = ("count", "frequency", "freq", "freqcount", "counts", "occurrences", "n")
_POS = ("pos", "part of speech", "word class", "class", "tag")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([,. '\u00a0\u202f])\d{3})(?:\1\d{3})*")


def read_counts(source: Source) -> dict[tuple[str, str], float]:
    """Counts by word and part of speech. Rows of another word class are passed over."""
    with read_table(source, names=(*_WORD, *_COUNT, *_POS)) as table:
        pos = table.find(*_POS)
        count = _column(table, _COUNT, "counts", _is_count)
        word = _column(table, _WORD, "words", lambda value: not _is_count(value), skip=pos)
        rows = [(line, row) for line, row in table.rows() if row[word]]
        # 1,234 is a thousand and more, unless other cells show that the column has decimals.
        whole = all(row[count].isdecimal() or _GROUPED.fullmatch(row[count]) for _, row in rows)
        counts: dict[tuple[str, str], float] = defaultdict(float)
        for line, row in rows:
            text = re.sub(r"\D", "", row[count]) if whole else row[count].replace(",", ".")
            if not re.fullmatch(r"\d+\.?\d*(e[-+]?\d+)?|\.\d+", text, re.IGNORECASE):
                raise InputError(f"{table.place(line)}: {row[count]!r} is not a count.")
            tag = "" if pos is None else row[pos].lower()
            if not tag or tag in POS_OF_TAG:
                counts[row[word], POS_OF_TAG.get(tag, "")] += float(text)
    return dict(counts)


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
