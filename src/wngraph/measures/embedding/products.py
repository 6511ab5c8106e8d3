"""Cosines of int8 vectors. Their dot products are exact, so every route gives the same bits."""

from typing import NamedTuple

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints
from wngraph._base.jit import Kernel, in_threads
from wngraph._base.prefetch import AHEAD, prefetch
from wngraph.engine.cosines import SAME, snapped
from wngraph.measures.embedding.table import Quantised

_PAIR_COST = 20  # uncompiled microseconds
_CELL_COST = 0.15  # microseconds in NumPy, with few rows
_FEW_ROWS = 4  # for more, a matrix product is quicker than a pass for each
_TILE = 512  # rows or columns of a matrix that fit in the processor's cache together
_WORTH_THREADS = 2_000_000  # cells, each of which takes a tenth as long as a pair


class Located(NamedTuple):
    """Some terms, as rows of these vectors."""

    quantised: Quantised
    rows: Ints

    def take(self, places: Ints) -> "Located":
        return Located(self.quantised, self.rows[places])

    def part(self, first: int) -> tuple[Array, Floats]:
        """One tile's vectors and scales. Sums of their products fit float32's 24 bits."""
        vectors, scales = self.quantised.take(self.rows[first : first + _TILE])
        return vectors.astype(np.float32), scales

    def only(self) -> tuple[Array, float]:
        """The vector and scale of a single term."""
        vectors, scales = self.part(0)
        return vectors[0], float(scales[0])


def one_cosine(left: tuple[Array, float], right: tuple[Array, float]) -> float:
    """Of two results of ``Located.only``."""
    cosine = float(left[0].dot(right[0])) * (left[1] * right[1])
    return 1.0 if cosine > SAME else cosine


def pair_cosines(left: Located, right: Located, workers: int | None) -> Floats:
    """Row against row."""
    a, b = left.quantised, right.quantised
    i, j = left.rows.astype(np.int64), right.rows.astype(np.int64)
    dots = np.empty(len(i), np.int32)
    workers = workers if len(i) >= _WORTH_THREADS // 10 else 1
    _dots.over_rows(_PAIR_COST * len(i), len(i), workers, a.vectors, i, b.vectors, j, dots)
    return snapped(dots * (a.scales[i] * b.scales[j]))


def fill_cosines(rows: Located, columns: Located, out: Array, workers: int | None) -> None:
    """Every row against every column."""
    if len(out) <= _FEW_ROWS:
        _dots.chosen_for(_CELL_COST * out.size)  # enough of these repay compiling it
        if _dots.compiled is not None:
            for i, row in enumerate(out):
                row[:] = pair_cosines(rows.take(np.full(len(row), i)), columns, workers)
            return
    tops, lefts = (range(0, size, _TILE) for size in out.shape)
    multiply = np.matmul if len(out) > _FEW_ROWS else lambda a, b: np.vecdot(a[:, None], b.T)

    def fill(first: int, last: int) -> None:
        for tile in range(first, last):
            top, left = tops[tile // len(lefts)], lefts[tile % len(lefts)]
            (a, a_scales), (b, b_scales) = rows.part(top), columns.part(left)
            cosines = np.multiply.outer(a_scales, b_scales)
            cosines *= multiply(a, b.T)
            out[top : top + _TILE, left : left + _TILE] = snapped(cosines)

    if out.size < _WORTH_THREADS:
        fill(0, len(tops) * len(lefts))
        return
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1, "blas"):
        in_threads(fill, len(tops) * len(lefts), workers)


@Kernel
def _dots(first: int, last: int, left: Array, i: Ints, right: Array, j: Ints, out: Ints) -> None:
    width = left.shape[1]
    for pair in range(first, last):
        if pair + AHEAD < last:
            for place in range(0, width, 64):
                prefetch(left, i[pair + AHEAD] * width + place)
                prefetch(right, j[pair + AHEAD] * width + place)
        a, b, total = i[pair], j[pair], 0
        for k in range(width):
            total += left[a, k] * right[b, k]
        out[pair] = total
