"""Array types shared by the whole package."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]


def starts_of(lengths: Array) -> Ints:
    """Where each of these consecutive runs starts, and then where the last one ends."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, dtype=np.int64, out=starts[1:])
    return starts


def ranges(first: Ints, lengths: Ints) -> Ints:
    """``range(first[i], first[i] + lengths[i])`` for every i, joined."""
    starts = starts_of(lengths)
    return np.repeat(first - starts[:-1], lengths) + np.arange(starts[-1])


def starts_run(values: Array) -> Bools:
    """Whether each value differs from the one before."""
    differs = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=differs[1:])
    return differs


class Ragged(NamedTuple):
    """A list of integer lists: row i is ``values[starts[i]:starts[i + 1]]``."""

    starts: Ints
    values: Ints

    @classmethod
    def from_lists(cls, lists: Sequence[Sequence[int]]) -> "Ragged":
        starts = starts_of(np.fromiter(map(len, lists), np.int64, len(lists)))
        return cls(starts, np.fromiter(chain.from_iterable(lists), np.int32, int(starts[-1])))

    @classmethod
    def from_pairs(cls, rows: Ints, values: Ints, size: int) -> "Ragged":
        """Group values by row, keeping their order within a row."""
        order = np.argsort(rows, kind="stable")
        return cls(starts_of(np.bincount(rows, minlength=size)), values[order].astype(np.int32))

    @classmethod
    def singles(cls, values: Ints) -> "Ragged":
        return cls(np.arange(len(values) + 1), np.ascontiguousarray(values, np.int32))

    @property
    def size(self) -> int:
        return len(self.starts) - 1

    def row(self, i: int) -> Ints:
        return self.values[self.starts[i] : self.starts[i + 1]]

    def lists(self) -> list[list[int]]:
        starts, values = self.starts.tolist(), self.values.tolist()
        return [values[starts[i] : starts[i + 1]] for i in range(self.size)]

    def lengths(self) -> Ints:
        return self.starts[1:] - self.starts[:-1]

    def empty_rows(self) -> Ints:
        return (self.starts[1:] == self.starts[:-1]).nonzero()[0]

    def owners(self) -> Ints:
        """The row of each value."""
        return np.repeat(np.arange(self.size), self.lengths())

    def take(self, rows: Ints) -> "Ragged":
        """These rows, in this order. Row -1 is empty."""
        if len(rows) == 1:  # as in every single call, where NumPy's fixed costs are all there is
            values = self.row(rows.item()).copy() if rows.item() >= 0 else self.values[:0]
            return Ragged(np.array([0, len(values)]), values)
        first = self.starts[rows]
        lengths = np.where(rows < 0, 0, self.starts[rows + 1] - first)
        return Ragged(starts_of(lengths), self.values[ranges(first, lengths)])

    def keep(self, wanted: Bools) -> "Ragged":
        """The same rows, with only the wanted values."""
        return Ragged(starts_of(wanted)[self.starts], self.values[wanted])

    def replaced(self, rows: Ints, other: "Ragged", other_rows: Ints) -> "Ragged":
        """The same, but for these rows, which are the other's."""
        if not len(rows):
            return self
        if len(rows) == self.size == 1:
            return other.take(other_rows)
        places = np.arange(self.size)
        places[rows] = self.size + other_rows
        return self.joined(other).take(places)

    def joined(self, other: "Ragged") -> "Ragged":
        """These rows, then the other's."""
        starts = np.concatenate([self.starts, other.starts[1:] + self.starts[-1]])
        return Ragged(starts, np.concatenate([self.values, other.values]))
