"""Every term against every other."""

import warnings
from typing import Any

import numpy as np

from wngraph._base.arrays import Array
from wngraph._base.home import size_text
from wngraph.errors import InputError, UnscoredWarning
from wngraph.jobs.job import Job
from wngraph.terms.options import LEFT, RIGHT, language
from wngraph.terms.resolved import Resolved, Terms, is_single
from wngraph.terms.selection import select

_BLOCK_CELLS = 20_000_000  # between chances to answer Ctrl-C
_ALWAYS_FITS = 2**27  # bytes


def matrix(
    job: Job, rows: Terms, columns: Terms, *, dtype: Any, distance: bool, out: Array | None
) -> Array:
    store, options = job.store, job.options
    if not is_single(options["pos"]):
        raise InputError("A matrix takes one part of speech, not one for each row.")
    a = select(store, rows, options, LEFT)
    if columns is None and language(options, LEFT) == language(options, RIGHT):
        b = a
    else:
        b = select(store, a.terms if columns is None else columns, options, RIGHT)
    out = _checked(out, (len(a), len(b))) if out is not None else _allocated(len(a), len(b), dtype)
    if distance:
        _check_all_found(job, a, b)
    else:
        _warn_of_unknown(job, a, b)
    a, b = job.usable(a), job.usable(b)
    fill = job.scorer.against(b)
    converts = distance and not job.measure.is_distance
    if converts:
        own_a, own_b = (job.scorer.scores(side, side, options["workers"]) for side in (a, b))
    height = max(1, _BLOCK_CELLS // max(1, len(b)))
    for first in range(0, len(a), height):
        block = np.asarray(out[first : first + height])
        fill(a[first : first + height], block, options["workers"])
        if converts:
            own = (own_a[first : first + height, None] + own_b) / 2
            if not job.measure.symmetric:  # a distance is the same both ways
                back = np.empty(block.shape[::-1])
                job.scorer.against(a[first : first + height])(b, back, options["workers"])
                _check_symmetric(job, block, back.T)
            np.maximum(own.astype(block.dtype) - block, 0, out=block)
        if distance and np.isnan(block).any():
            i, j = np.argwhere(np.isnan(block))[0]
            reason = job.why_not(a[first + i], b[j])
            raise InputError(f"A distance matrix needs every cell, and {reason}")
    return out


def _unknown(job: Job, *sides: Resolved) -> list[str]:
    lacking = (side.terms[~job.scorer.knows(job.usable(side))] for side in sides)
    return list(dict.fromkeys(text for texts in lacking for text in texts))


def _describe(job: Job, unknown: list[str]) -> str:
    shown = ", ".join(map(repr, unknown[:5])) + (", ..." if len(unknown) > 5 else "")
    return f"{len(unknown):,} term(s) have no sense that {job.measure.name} can score: {shown}"


def _warn_of_unknown(job: Job, *sides: Resolved) -> None:
    if unknown := _unknown(job, *sides):
        message = f"{_describe(job, unknown)}. Their cells are NaN."
        warnings.warn(message, UnscoredWarning, stacklevel=4)


def _check_all_found(job: Job, *sides: Resolved) -> None:
    if unknown := _unknown(job, *sides):
        raise InputError(f"A distance matrix needs every cell, and {_describe(job, unknown)}.")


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
