"""Scores the words of a text against their neighbours, with any measure."""

from typing import Any, NamedTuple

import numpy as np

from wngraph._base.arrays import Bools, Floats
from wngraph.jobs.job import Job
from wngraph.stores.base import Store
from wngraph.terms.options import Options
from wngraph.terms.resolved import Resolved
from wngraph.terms.selection import select

_CELLS_FOR_A_PAIR = 8  # a matrix fills about this many cells in the time that one pair takes
_SPARE_PLACES = 256


class Alarm(NamedTuple):
    """A word that may be an error. Words are known by their place in the section."""

    place: int
    suggestion: str
    support: int
    score: float


class Verdict(NamedTuple):
    suspects: list[int]
    alarms: list[Alarm]


class Memory:
    """Scores already taken, for a caller that judges nearly the same section many times."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[Any, ...], int] = {}
        self.table = np.empty((0, 0))  # NaN where no score has been taken

    def places(self, terms: Resolved) -> list[int]:
        keys = zip(terms.terms, map(tuple, terms.senses.lists()), strict=True)
        places = [self._numbers.setdefault(key, len(self._numbers)) for key in keys]
        if (short := len(self._numbers) - len(self.table)) > 0:
            self.table = np.pad(self.table, (0, short + _SPARE_PLACES), constant_values=np.nan)
        return places


class Relations:
    def __init__(self, store: Store, measure: Any, options: Options) -> None:
        self.job = Job(store, measure, options)
        self.sign = -1 if self.job.measure.is_distance else 1
        self.memory: Memory | None = None

    def resolve(self, words: list[str]) -> Resolved:
        return self.job.usable(select(self.job.store, words, self.job.options))

    def closeness(self, rows: Resolved, columns: Resolved, wanted: Bools) -> Floats:
        """The wanted cells of a matrix, higher for closer. Any other is minus infinity."""
        if self.memory is None:
            return self._closeness(rows, columns, wanted)
        cells = np.ix_(self.memory.places(rows), self.memory.places(columns))
        known = self.memory.table[cells]
        new = wanted & np.isnan(known)
        known[new] = self._closeness(rows, columns, new)[new]
        i, j = np.nonzero(new)
        self.memory.table[cells[0][i, 0], cells[1][0, j]] = known[new]
        return np.where(wanted, known, -np.inf)

    def _closeness(self, rows: Resolved, columns: Resolved, wanted: Bools) -> Floats:
        scorer, workers = self.job.scorer, self.job.options["workers"]
        closeness = np.full(wanted.shape, -np.inf)
        i, j = np.nonzero(wanted)
        if not len(i):
            return closeness
        used_rows, used_columns = wanted.any(axis=1), wanted.any(axis=0)
        shape = used_rows.sum(), used_columns.sum()
        if len(i) * _CELLS_FOR_A_PAIR < shape[0] * shape[1]:
            scores = scorer.scores(rows[i], columns[j], workers)
        else:
            matrix = np.empty(shape)
            scorer.against(columns[used_columns])(rows[used_rows], matrix, workers)
            scores = matrix[wanted[used_rows][:, used_columns]]
        closeness[i, j] = np.where(np.isnan(scores), -np.inf, self.sign * scores)
        return closeness
