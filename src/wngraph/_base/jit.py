"""Kernels: plain Python loops that are compiled once there is enough work to repay it.

Importing Numba takes longer than a whole first score may, so a small job runs the same source
uncompiled. A kernel must therefore keep to loops, indexing, ``len`` and ``math``.
"""

import os
import sys
from collections.abc import Callable
from threading import Lock
from typing import Any, TypeVar

import numpy as np

from wngraph.errors import InputError

F = TypeVar("F", bound=Callable[..., Any])

# Microseconds of uncompiled work worth as much as importing Numba, and as loading one kernel.
_IMPORT_COST = 500_000
_LOAD_COST = 10_000
_LEAST_WORK_FOR_THREADS = 100_000

_unregistered: list[Callable[..., Any]] = []
_compiling = Lock()


def jittable(function: F) -> F:
    """Let kernels call this function. It stays an ordinary Python function."""
    _unregistered.append(function)
    return function


class Kernel:
    """Call it with an estimate of the uncompiled time in microseconds, then its arguments."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._spent = 0.0
        self.compiled: Callable[..., Any] | None = None

    def __call__(self, work: float, *arguments: Any) -> Any:
        return self.chosen_for(work)(*arguments)

    def chosen_for(self, work: float) -> Callable[..., Any]:
        """The form of the kernel that suits a job of this size."""
        if self.compiled is None:
            self._spent += work
            if self._spent < (_LOAD_COST if "numba" in sys.modules else _IMPORT_COST):
                return self._interpret
            self._compile()
        assert self.compiled is not None
        return self.compiled

    def over_rows(self, work: float, rows: int, workers: int | None, *arguments: Any) -> None:
        """Share out ``kernel(first, last, *arguments)`` among threads."""
        run = self.chosen_for(work)
        if work < _LEAST_WORK_FOR_THREADS:
            workers = 1
        in_threads(lambda first, last: run(first, last, *arguments), rows, workers)

    def _interpret(self, *arguments: Any) -> Any:
        # A memoryview gives Python numbers: quicker than NumPy's, and they never wrap around.
        return self._function(
            *[memoryview(a) if isinstance(a, np.ndarray) else a for a in arguments]  # type: ignore[arg-type]
        )

    def _compile(self) -> None:
        from wngraph._base import compiler

        with _compiling:
            while _unregistered:
                compiler.register(_unregistered.pop())
            if self.compiled is None:
                self.compiled = compiler.compiled(self._function)


def thread_count(workers: int | None) -> int:
    """How many threads to use: as asked, or one for each core that we may run on."""
    if workers is None or workers == -1:
        allowed = getattr(os, "sched_getaffinity", None)
        return len(allowed(0)) if allowed else os.cpu_count() or 1
    if not isinstance(workers, int | np.integer) or workers < 1:
        raise InputError(f"workers must be 1 or more, or -1 for every core, not {workers!r}.")
    return int(workers)


def in_threads(run: Callable[[int, int], object], rows: int, workers: int | None) -> None:
    """Call ``run(first, last)`` on slices that cover ``range(rows)``.

    The threads end with the call, so a process can fork safely afterwards.
    """
    threads = min(thread_count(workers), rows)
    if threads <= 1:
        run(0, rows)
        return
    from concurrent.futures import ThreadPoolExecutor

    slices = min(rows, threads * 8)  # more slices than threads evens out unequal rows
    edges = [rows * i // slices for i in range(slices + 1)]
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(run, edges[:-1], edges[1:]))
