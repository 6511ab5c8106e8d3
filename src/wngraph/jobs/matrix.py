"""Every term against every other."""

import math
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from wngraph._base.arrays import Array
from wngraph._base.home import size_text
from wngraph.errors import InputError
from wngraph.jobs.job import Job, Side, warn_unscored
from wngraph.terms.resolved import Terms

_BLOCK_CELLS = 5_000_000
_ALWAYS_FITS = 2**27  # bytes
_ADVICE = "Leave such terms out with unknown='drop' (--unknown drop), or give a number to fill in."


class Matrix(NamedTuple):
    values: Array
    rows: Array  # their names
    columns: Array


def labelled_matrix(
    job: Job,
    rows: Terms,
    columns: Terms,
    *,
    dtype: Any,
    distance: bool,
    out: Array | None,
    unknown: Any = None,
) -> Matrix:
    fills = isinstance(unknown, Real) and not isinstance(unknown, bool) and math.isfinite(unknown)
    if not (fills or unknown in (None, "drop")):
        raise InputError(f"unknown is 'drop', or a number for cells with no score: {unknown!r}.")
    a, b = job.select_both(rows, columns)
    job.warn_of_members(a, b)
    if lacking := job.describe_unknown(a, b):
        if distance and unknown is None:
            raise InputError(f"A distance matrix needs every cell, and {lacking}. {_ADVICE}")
        fate = f"Their cells are {unknown if fills else 'NaN'}."
        fate = "They were left out." if unknown == "drop" else fate
        warn_unscored(f"{lacking}. {fate}")
    if lacking and unknown == "drop":
        known = a[job.knows(a)]
        a, b = known, known if b is a else b[job.knows(b)]
    out = _checked(out, (len(a), len(b))) if out is not None else _allocated(len(a), len(b), dtype)
    job.against(b)(a, np.asarray(out))
    if distance or fills:
        _finish(job, a, b, np.asarray(out), distance, unknown if fills else None)
    return Matrix(out, job.names(a), job.names(b))


def _finish(job: Job, a: Side, b: Side, out: Array, distance: bool, filler: float | None) -> None:
    """Turn scores into distances, and fill the cells that have none."""
    converts = distance and not job.measure.is_distance
    if converts:
        own_a = job.scores(a, a)
        own_b = own_a if b is a else job.scores(b, b)
    height = max(1, _BLOCK_CELLS // max(1, len(b)))
    for first in range(0, len(a), height):
        rows = slice(first, first + height)
        block = out[rows]
        if converts:
            if not job.measure.symmetric:  # a distance is the same both ways
                back = np.empty(block.shape[::-1])
                job.against(a[rows])(b, back)
                _check_symmetric(job, block, back.T)
            own = (own_a[rows, None] + own_b) / 2
            np.maximum(own.astype(block.dtype) - block, 0, out=block)
        if not (gaps := np.isnan(block)).any():
            continue
        i, j = np.nonzero(gaps)
        if filler is None:
            reason = job.why_not(a[first + i[0]], b[j[0]])
            raise InputError(
                f"A distance matrix needs every cell, and {reason} To fill such cells, give a "
                "number as unknown= (--unknown)."
            )
        block[gaps] = filler
        if distance:
            same = job.names(a)[first + i] == job.names(b)[j]
            block[i[same], j[same]] = 0
    if distance and a is b:  # sums of sets' scores may be out in their last bits
        np.fill_diagonal(out, 0)


def _check_symmetric(job: Job, forth: Array, back: Array) -> None:
    if not np.allclose(forth, back, equal_nan=True):
        raise InputError(
            f"{job.measure.name} depends on the order of its two terms, so it gives no distance. "
            "Use a symmetric measure, such as wup."
        )


def _allocated(height: int, width: int, dtype: Any) -> Array:
    size = height * width * _float_type(dtype).itemsize
    if size > _ALWAYS_FITS:
        import psutil

        if size > (free := psutil.virtual_memory().available):
            raise InputError(
                f"A {height:,} x {width:,} matrix takes {size_text(size)}, and "
                f"{size_text(free)} of memory is free. Use float32, fewer rows at a time, "
                "or write it to a .npy file."
            )
    return np.empty((height, width), dtype)


def _checked(out: Array, shape: tuple[int, int]) -> Array:
    _float_type(out.dtype)
    if out.shape != shape or not (out.flags.c_contiguous and out.flags.writeable):
        raise InputError(f"out must be a writable C-ordered array of shape {shape}.")
    return out


def _float_type(dtype: Any) -> np.dtype[Any]:
    if dtype not in (np.float32, np.float64, "float32", "float64", float):
        raise InputError(f"dtype is float64 or float32, not {dtype!r}.")
    return np.dtype(dtype)
