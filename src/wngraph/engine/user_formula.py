"""Applies a user's formula, which always runs as Python.

Compiled arithmetic is not Python's: integers overflow, ``2 ** -1`` is 0, and globals are frozen.
So the compiled loops only look each meeting up in a table of answers, and note those that it lacks.
Python then answers each of them once. Meetings that differ only in facts that the formula does not
read are one entry, so a million pairs take few calls.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from wngraph._base.arrays import Array, Bools
from wngraph.engine.kernels import Formula, Meeting
from wngraph.errors import InputError

_FACTS = len(Meeting._fields)
_EMPTY, _ASKED, _ANSWERED = range(3)
_FIRST_SLOTS = 2**10
_MOST_KEPT = 2**20  # answers carried from one block of rows to the next
_MIXERS = (7919.0, 104729.0, 611953.0, 1299709.0, 15485863.0, 179424673.0, 982451653.0, 472882049.0)


def guarded(formula: Formula) -> Callable[[Meeting], float]:
    """The formula, giving a float or one clear error."""

    def call(meeting: Meeting) -> float:
        try:
            return float(formula(meeting))
        except Exception as error:
            facts = ", ".join(f"{name}={value:g}" for name, value in meeting._asdict().items())
            raise InputError(
                f"The measure {formula.__name__.strip('<>')} failed with {error!r}, for {facts}."
            ) from error

    return call


class Answers:
    """One call's table of a formula's values, in the form that ``recall`` searches."""

    def __init__(self, formula: Formula) -> None:
        self._formula = formula
        self._read = np.zeros(_FACTS, bool)
        self._clear(_FIRST_SLOTS)

    def complete(self, run: Callable[[tuple[Array, ...]], object]) -> None:
        """Run a kernel, with the table as its parameters, until it has had every answer."""
        if self._used[0] > _MOST_KEPT:
            self._clear(len(self._states))
        while True:
            before = self._used[0]
            run((self._read, self._meetings, self._values, self._states, self._used))
            if self._used[0] == before:
                return
            if 2 * self._used[0] > len(self._states):  # it filled up, and meetings were passed over
                self._clear(8 * len(self._states))
            else:
                self._answer(np.flatnonzero(self._states == _ASKED))

    def _answer(self, slots: Array) -> None:
        names = [name for name, read in zip(Meeting._fields, self._read, strict=True) if read]
        whole_numbers = self._meetings[slots, :3].astype(int).T.tolist()
        facts = dict(
            zip(Meeting._fields, whole_numbers + self._meetings[slots, 3:].T.tolist(), strict=True)
        )
        if len(names) == _FACTS:
            values = list(map(guarded(self._formula), map(Meeting, *facts.values())))
        else:
            rows = zip(slots, *(facts[name] for name in names), strict=True)
            try:
                values = [float(self._formula(_Partial(names, row[1:]))) for row in rows]
            except (_UnreadFactError, Exception) as error:
                self._read |= _facts_missed(error)
                self._clear(len(self._states))
                return
        self._values[slots], self._states[slots] = values, _ANSWERED

    def _clear(self, slots: int) -> None:
        self._meetings, self._values = np.empty((slots, _FACTS)), np.empty(slots)
        self._states, self._used = np.zeros(slots, np.uint8), np.zeros(1, np.int64)


def recall(
    m: Meeting, read: Array, meetings: Array, values: Array, states: Array, used: Array
) -> float:
    """The formula's value if it is known. Otherwise the meeting is noted, and this is NaN."""
    facts = (m.up_a * 1.0, m.up_b * 1.0, m.length * 1.0, m.depth, m.height, m.ic, m.ic_a, m.ic_b)
    mixed = 0.0
    for i in range(_FACTS):
        mixed += read[i] * facts[i] * _MIXERS[i]
    slot = int(abs(mixed) % 2**40 * 1021) & len(states) - 1
    while states[slot] != _EMPTY:
        same = True
        for i in range(_FACTS):
            same = same and (not read[i] or meetings[slot, i] == facts[i])
        if same:
            return values[slot] if states[slot] == _ANSWERED else math.nan
        slot = slot + 1 & len(states) - 1
    if 2 * used[0] <= len(states):
        used[0] += 1
        states[slot] = _ASKED
        for i in range(_FACTS):
            meetings[slot, i] = facts[i]
    return math.nan


def facts_read(formula: Formula, meeting: Meeting) -> dict[str, float]:
    """The facts of a meeting that a formula needs."""
    read = np.zeros(_FACTS, bool)
    while not read.all():
        facts = {k: v for (k, v), kept in zip(meeting._asdict().items(), read, strict=True) if kept}
        try:
            formula(_Partial(facts, facts.values()))
            return facts
        except (_UnreadFactError, Exception) as error:
            read |= _facts_missed(error)
    return meeting._asdict()


class _UnreadFactError(BaseException):
    """Not an Exception, so that no handler in a formula swallows it."""


class _Partial:
    """A Meeting with only some facts. A formula that gets by with it needs no others."""

    def __init__(self, names: Any, values: Any) -> None:
        vars(self).update(zip(names, values))  # noqa: B905 (it is the innermost loop)

    def __getattr__(self, name: str) -> Any:
        raise _UnreadFactError(name)

    def _as_tuple(self, *_: Any) -> Any:
        raise _UnreadFactError("")

    __getitem__ = __iter__ = __len__ = __eq__ = __hash__ = _as_tuple


def _facts_missed(error: BaseException) -> Bools:
    """The fact that was missing. After any other fault, the formula gets a whole Meeting."""
    missing = error.args[0] if isinstance(error, _UnreadFactError) else ""
    return np.array([name == missing or missing not in Meeting._fields for name in Meeting._fields])
