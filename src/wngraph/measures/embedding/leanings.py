"""Terms' opposition, from the strongest of their walks' leanings, which the table keeps."""

from typing import Any, NamedTuple

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints, Ragged
from wngraph._base.jit import Kernel
from wngraph.measures.walk.antonyms import opposition
from wngraph.measures.walk.seeds import Seeds

ONE = 2**14  # walks and leanings are held as whole numbers, in units of 1 / ONE
_PAIR_COST = 10  # uncompiled microseconds


class Leanings(NamedTuple):
    """A sparse row for each term, with a column for each pair of antonyms, in order."""

    starts: Ints
    columns: Ints
    values: Array
    width: int

    @classmethod
    def of(cls, matrix: Any) -> "Leanings":
        matrix.sort_indices()
        starts, columns = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32)
        return cls(starts, columns, np.rint(matrix.data).astype(np.int16), matrix.shape[1])

    def matrix(self) -> Any:
        from scipy.sparse import csr_array

        parts = self.values.astype(float), self.columns, self.starts
        return csr_array(parts, (len(self.starts) - 1, self.width))

    def take(self, rows: Ints) -> "Leanings":
        columns, values = (Ragged(self.starts, part).take(rows) for part in self[1:3])
        return Leanings(columns.starts, columns.values, values.values, self.width)

    def only(self) -> dict[int, int]:
        """The leanings of a single term."""
        return dict(zip(self.columns.tolist(), self.values.tolist(), strict=True))

    def sums(self, parts: Seeds) -> "Leanings":
        """A weighted sum of rows for each term."""
        count = len(parts.weights)
        each = parts._replace(senses=parts.senses._replace(values=np.arange(count)))
        return Leanings.of(each.matrix(count) @ self.take(parts.senses.values).matrix())


def one_opposition(left: dict[int, int], right: dict[int, int]) -> float:
    """Of two results of ``Leanings.only``."""
    total = sum(left[column] * right[column] for column in left.keys() & right.keys())
    return float(opposition(np.array(total / ONE**2)))


def pair_oppositions(
    left: Leanings, i: Ints, right: Leanings, j: Ints, workers: int | None
) -> Floats:
    """Of each ``left[i]`` and ``right[j]``."""
    sums = np.empty(len(i), np.int64)
    _products.over_rows(_PAIR_COST * len(i), len(i), workers, *left[:3], i, *right[:3], j, sums)
    return opposition(sums / ONE**2)


def all_oppositions(rows: Leanings, columns: Leanings) -> Floats:
    """Of every row and every column."""
    return opposition((rows.matrix() @ columns.matrix().T).toarray() / ONE**2)


@Kernel
def _products(
    first: int,
    last: int,
    left_starts: Ints,
    left_columns: Ints,
    left_values: Ints,
    i: Ints,
    right_starts: Ints,
    right_columns: Ints,
    right_values: Ints,
    j: Ints,
    out: Ints,
) -> None:
    for pair in range(first, last):
        a, a_end = left_starts[i[pair]], left_starts[i[pair] + 1]
        b, b_end = right_starts[j[pair]], right_starts[j[pair] + 1]
        total = 0
        while a < a_end and b < b_end:
            step = left_columns[a] - right_columns[b]
            total += (step == 0) * left_values[a] * right_values[b]
            a, b = a + (step <= 0), b + (step >= 0)
        out[pair] = total
