"""Cosines that are the same to the last bit, whichever way round and by whichever route.

Entries of unit vectors are rounded to whole multiples of 2**-24. Any sum of their products is then
exact in float64, so the order of summing does not matter.
"""

from collections.abc import Hashable, Iterable
from itertools import count

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints

_GRID = 2.0**24
SAME = 1 - 1e-6  # rounding moves a vector's cosine with itself by less than this
_BLOCK = 4096


def unit(vectors: Array) -> Array:
    """Each row at unit length, in float32. A row of zeros becomes NaN."""
    vectors = vectors.astype(float)
    with np.errstate(invalid="ignore"):
        vectors /= np.sqrt(np.square(vectors).sum(axis=-1, keepdims=True))
    return (np.rint(vectors * _GRID) / _GRID).astype(np.float32)


def distinct(keys: Iterable[Hashable]) -> tuple[Ints, Ints]:
    """Where each distinct key first occurs, and the place among those of every key."""
    seen: dict[Hashable, int] = {}
    firsts = np.fromiter(map(seen.setdefault, keys, count()), np.int64)
    is_first = firsts == np.arange(len(firsts))
    return np.flatnonzero(is_first), (np.cumsum(is_first) - 1)[firsts]


def snapped(cosines: Floats) -> Floats:
    """The same array, with exactly 1 for a vector and itself."""
    cosines[cosines > SAME] = 1
    return np.maximum(cosines, -1, out=cosines)


def row_cosines(left: Array, i: Ints, right: Array, j: Ints) -> Floats:
    """The cosine of each ``left[i]`` and ``right[j]``, which come from ``unit``."""
    cosines = np.empty(len(i))
    for first in range(0, len(i), _BLOCK):
        some = slice(first, first + _BLOCK)
        cosines[some] = np.einsum("ij,ij->i", left[i[some]], right[j[some]], dtype=float)
    return snapped(cosines)


def all_cosines(rows: Array, columns: Array) -> Floats:
    """The cosine of every row with every column, which come from ``unit``."""
    cosines, rows = np.empty((len(rows), len(columns))), rows.astype(float)
    for first in range(0, len(columns), _BLOCK):
        some = slice(first, first + _BLOCK)
        cosines[:, some] = rows @ columns[some].astype(float).T
    return snapped(cosines)
