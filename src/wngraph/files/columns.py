"""Finding the columns that hold terms and parts of speech."""

import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from wngraph._base.records import POS_OF_TAG
from wngraph.errors import InputError
from wngraph.files.cells import is_number, name_key
from wngraph.files.layout import MISSING, POS_NAME, TERM_NAME, twins
from wngraph.files.table import Table, read_table
from wngraph.files.text import Source

# Which of these terms a graph has.
Knows = Callable[[list[str]], Sequence[bool]]

_LOOKED_UP = 200  # rows


class PairColumns(NamedTuple):
    left: int
    right: int
    pos: tuple[int, ...]  # no column, one for the pair, or one for each word

    def parts_of_speech(self, *columns: Sequence[str]) -> list[str | None]:
        """For each row of the ``pos`` columns: n, v, a or r, or None unless they agree on one."""
        tags = list(zip(*columns, strict=True))
        if strange := {t.lower() for row in set(tags) for t in row} - {*POS_OF_TAG, *MISSING}:
            shown = ", ".join(map(repr, sorted(strange)[:5]))
            warnings.warn(f"Any part of speech is allowed where it says {shown}.", stacklevel=2)
        named = {row: {POS_OF_TAG.get(tag.lower()) for tag in row if tag} for row in set(tags)}
        agreed = {row: found.pop() if len(found) == 1 else None for row, found in named.items()}
        return [agreed[row] for row in tags]


def pair_columns(
    table: Table, chosen: Sequence[str] = (), knows: Knows | None = None
) -> PairColumns:
    """The two word columns of a table of pairs, and its part-of-speech columns.

    ``chosen`` gives two columns by name or number, and perhaps a third for the part of speech.
    Otherwise they are found by their names, or else by their values, for which ``knows`` helps.
    """
    if chosen and len(chosen) not in (2, 3):
        raise InputError("Name two columns of words, and at most a third of parts of speech.")
    picked = [table.column(choice) for choice in chosen]
    pos = picked[2:] or [
        index for index in range(len(table.names)) if index not in picked and _is_pos(table, index)
    ]
    left, right = picked[:2] or _find_pair(table, pos, knows)
    return PairColumns(left, right, tuple(pos[:2]))


def read_terms(
    source: Source, column: str | None = None, knows: Knows | None = None, **reading: Any
) -> list[str]:
    """A list of terms: one to a line, or one column of a table. ``reading`` is for read_table."""
    with read_table(source, names=[column] if column else (), loose=False, **reading) as table:
        index = table.column(column) if column else _find_terms(table, knows)
        terms = [term for batch in table.batches for term in batch.texts(index)]
        table.report()
    if not terms:
        raise InputError(f"{table.label} has no terms.")
    return terms


def _find_pair(table: Table, pos: Sequence[int], knows: Knows | None) -> tuple[int, int]:
    others = [index for index in range(len(table.names)) if index not in pos]
    wordy = [index for index in others if _holds_words(table, index)]
    if not wordy and knows:  # a taxonomy's ids may be numbers
        wordy = [index for index in others if _known_share(table, index, knows) > 0.9]
    empty = [index for index in others if not _values(table, index)]
    if len(others) == 2 and not table.sample:
        wordy = others
    named = [pair for pair in twins(table.names) if set(pair) <= {*wordy, *empty}]
    if plain := [p for p in named if TERM_NAME.fullmatch(name_key(table.names[p[0]])[:-1])]:
        named = plain
    if len(named) == 1:
        return named[0]
    if len(wordy) > 2 and knows:
        wordy = _leaders({index: _known_share(table, index, knows) for index in wordy})
    if len(wordy) > 2:
        # Conditions and relation labels repeat far more than stimuli do.
        wordy = _leaders({index: len(set(_values(table, index))) for index in wordy})
    if len(wordy) == 2 or (len(wordy) > 2 and not table.has_header and wordy[:2] == [0, 1]):
        return wordy[0], wordy[1]
    problem = "more than two columns" if len(wordy) > 2 else "fewer than two columns"
    raise InputError(
        f"{table.label} has {problem} of words. Choose two with --columns, by name or number, "
        f"from {table.describe()}."
    )


def _leaders(merits: dict[int, float]) -> list[int]:
    """The best two columns, and any that comes near them."""
    second = sorted(merits.values())[-2]
    return [index for index, merit in merits.items() if merit == second or merit * 2 > second]


def _find_terms(table: Table, knows: Knows | None) -> int:
    columns = range(len(table.names))
    wordy = [i for i in columns if _holds_words(table, i) and not _is_pos(table, i)] or [*columns]
    if len(wordy) > 1 and knows:
        shares = {index: _known_share(table, index, knows) for index in wordy}
        wordy = [index for index in wordy if shares[index] >= 0.8 * max(shares.values())]
    named = [index for index in wordy if TERM_NAME.fullmatch(name_key(table.names[index]))]
    exact = [index for index in named if name_key(table.names[index]).startswith(("syn", "wnid"))]
    choices = exact or named or wordy
    if len(choices) > 1 and table.has_header:
        raise InputError(
            f"{table.label} has several columns of terms. Choose one with --column, by name or "
            f"number, from {table.describe()}."
        )
    return choices[0]


def _values(table: Table, index: int) -> list[str]:
    return [row[index] for row in table.sample if row[index]]


def _holds_words(table: Table, index: int) -> bool:
    values = _values(table, index)
    words = sum(any(map(str.isalpha, value)) and not is_number(value) for value in values)
    return words * 2 > len(values)


def _known_share(table: Table, index: int, knows: Knows) -> float:
    values = _values(table, index)[:_LOOKED_UP]
    return sum(knows(values)) / len(values) if values else 0


def _is_pos(table: Table, index: int) -> bool:
    values = [value.lower() for value in _values(table, index)]
    tags = sum(value in POS_OF_TAG for value in values)
    if table.has_header:  # a column "condition" may hold just A and N
        return bool(POS_NAME.fullmatch(name_key(table.names[index]))) and tags > 0
    kinds = set(map(POS_OF_TAG.get, values))
    return len(table.names) > 2 and None not in kinds and bool(kinds & {"n", "v"})
