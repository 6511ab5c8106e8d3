"""Word pairs that people have rated, from any table."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any
from unicodedata import normalize

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints
from wngraph._base.home import say
from wngraph._base.records import word_key
from wngraph.errors import InputError
from wngraph.files import Batch, Table, is_number, pair_columns, read_table
from wngraph.files.cells import name_key, text_of
from wngraph.files.columns import Knows
from wngraph.files.table import SAMPLE_ROWS

LEAST_PAIRS = 3
_RATING_NAME = re.compile(
    r"(mean|average|avg|human|gold)*(rating|score|similarity|sim|relatedness|judge?ment)?s?"
    r"(mean|average|avg|human|gold)*|simlex(999)?|simverb(3500)?"
)
_UNRATED = {"", "-", "?", ".", "na", "n/a", "nan", "null", "none", "#n/a"}


@dataclass(frozen=True, eq=False, repr=False)
class Judgements:
    """Rated pairs, row by row. A pair may occur twice."""

    name: str
    left: Array
    right: Array
    human: Floats  # higher means more alike
    pos: Array  # n, v, a, r, or "" where any will do
    scale: tuple[float, float]
    credit: str = ""  # only a published set has one

    def __len__(self) -> int:
        return len(self.human)

    def __repr__(self) -> str:
        return f"<Judgements: {self.name}, {len(self):,} pairs>"

    def __getitem__(self, rows: Any) -> "Judgements":
        """The pairs at a slice, a mask or an array of positions."""
        columns = ("left", "right", "human", "pos")
        return replace(self, **{name: getattr(self, name)[rows] for name in columns})

    def pair_keys(self) -> list[frozenset[str]]:
        """What tells pairs apart, whatever their order and case."""
        return [frozenset(map(word_key, pair)) for pair in zip(self.left, self.right, strict=True)]

    def without(self, *others: "Judgements") -> "Judgements":
        """These pairs, less any that the others have."""
        taken = {key for other in others for key in other.pair_keys()}
        return self[np.array([key not in taken for key in self.pair_keys()], bool)]


def distinct_pairs(left: Array, right: Array, pos: Array) -> tuple[Ints, Ints]:
    """The first row of each distinct pair, and each row's place among those."""
    seen: dict[tuple[str, ...], int] = {}
    places = [seen.setdefault(pair, len(seen)) for pair in zip(left, right, pos, strict=True)]
    return np.unique(places, return_index=True)[1], np.array(places, int)


def read_judgements(
    path: str | Path, columns: Sequence[str] = (), knows: Knows | None = None, **reading: Any
) -> Judgements:
    """Read a file of rated pairs. ``reading`` is for ``read_table``.

    ``columns`` gives the two words, the rating and perhaps the part of speech, by name or by
    number from 1. By default they are told from the file.
    """
    with read_table(path, names=columns, **reading) as table:
        return _from_table(table, columns, knows)


def judgements_of(rows: Any, columns: Sequence[str] = (), knows: Knows | None = None) -> Judgements:
    """The rated pairs of a DataFrame, or of rows such as ``("car", "bus", 7.5)``."""
    import pandas as pd

    try:
        frame = pd.DataFrame(rows)
    except (TypeError, ValueError):
        raise InputError(f"A set is a name, a file or a table, not {rows!r:.60}.") from None
    has_header = not isinstance(frame.columns, pd.RangeIndex)
    names = [str(name) if has_header else "" for name in frame.columns]
    cells = [list(map(text_of, column.astype(object).fillna(""))) for _, column in frame.items()]
    sample = [[column[row].strip() for column in cells] for row in range(len(frame))[:SAMPLE_ROWS]]
    batch = Batch(range(1, len(frame) + 1), cells)
    return _from_table(Table("table", names, has_header, sample, iter([batch])), columns, knows)


def _from_table(table: Table, columns: Sequence[str], knows: Knows | None) -> Judgements:
    if columns and len(columns) not in (3, 4):
        raise InputError("Name two columns of words, one of ratings, and perhaps a part of speech.")
    pair = pair_columns(table, [*columns[:2], *columns[3:]], knows)
    rating = table.column(columns[2]) if columns else _rating_column(table, pair[:2])
    left, right, human, pos = [], [], [], []
    for batch in table.batches:
        left += batch.texts(pair.left)
        right += batch.texts(pair.right)
        cells = zip(batch.texts(rating), batch.lines, strict=True)
        human += [_rating(text, table, line) for text, line in cells]
        pos += pair.parts_of_speech(*map(batch.texts, pair.pos)) or [""] * len(batch.lines)
    table.report()

    ratings = np.array(human, float)
    whole = np.array([bool(a and b) for a, b in zip(left, right, strict=True)], bool)
    whole &= ~np.isnan(ratings)
    if not whole.all():
        say(f"Left out {np.sum(~whole):,} of the rows of {table.label}: no rating, or no word.")
    tags = np.array([tag or "" for tag in pos], object)
    words = np.array(left, object), np.array(right, object)
    rows = Judgements(Path(table.label).name, *words, ratings, tags, (0, 0))[whole]
    pairs = _averaged(rows)
    if len(pairs) < LEAST_PAIRS or np.ptp(pairs.human) == 0:
        raise InputError(
            f"A correlation needs {LEAST_PAIRS} or more rated pairs, not all rated alike. "
            f"{table.label} has {len(pairs):,} pairs and {len(set(pairs.human))} distinct ratings."
        )
    return replace(pairs, scale=(float(rows.human.min()), float(rows.human.max())))


def _averaged(rows: Judgements) -> Judgements:
    """If most pairs recur, each row is one rater's, and to keep all would narrow the intervals."""
    firsts, places = distinct_pairs(rows.left, rows.right, rows.pos)
    counts = np.bincount(places)
    if 2 * np.sum(counts > 1) <= len(counts):
        return rows
    say(f"Took each pair's mean rating: {rows.name} has {len(rows):,} for {len(counts):,} pairs.")
    return replace(rows[firsts], human=np.bincount(places, rows.human) / counts)


def _rating_column(table: Table, words: Sequence[int]) -> int:
    numeric = [i for i in range(len(table.names)) if i not in words and _holds_numbers(table, i)]
    named = [i for i in numeric if table.names[i] and _is_rating_name(table.names[i])]
    choices = named or [i for i in numeric if not _counts_rows(table, i)]
    if len(choices) != 1:
        raise InputError(
            f"{table.label} has {'several columns' if choices else 'no column'} of ratings. Choose "
            f"with --columns LEFT,RIGHT,RATING, by name or number, from {table.describe()}."
        )
    return choices[0]


def _is_rating_name(name: str) -> bool:
    return bool(name_key(name) and _RATING_NAME.fullmatch(name_key(name)))


def _holds_numbers(table: Table, index: int) -> bool:
    values = [row[index] for row in table.sample if row[index].lower() not in _UNRATED]
    return 2 * sum(map(is_number, values)) > len(values)


def _counts_rows(table: Table, index: int) -> bool:
    values = [row[index] for row in table.sample]
    return all(map(str.isdecimal, values)) and (
        name_key(table.names[index]).endswith("id")
        or all(int(b) == int(a) + 1 for a, b in pairwise(values))
    )


def _rating(text: str, table: Table, line: int) -> float:
    if text.lower() in _UNRATED:
        return math.nan
    try:
        # No rating scale runs to thousands, so a comma is a decimal one.
        value = float(normalize("NFKC", text).replace(",", ".").replace("−", "-").removesuffix("%"))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"{table.place(line)}: the rating {text!r:.40} is not a number.")
    return value
