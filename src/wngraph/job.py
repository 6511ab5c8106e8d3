"""One measure with its options, made ready on one store."""

import math
import os
import warnings
from collections.abc import Hashable
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from wngraph.arrays import Array, Floats
from wngraph.engine.scorer import Measure, Scorer
from wngraph.errors import InputError, UnknownTermError, UnscoredWarning
from wngraph.ic import BUILT_IN
from wngraph.measures import as_measure
from wngraph.messages import unknown_term
from wngraph.options import LEFT, RIGHT, Options, only_pos, part_of_speech
from wngraph.records import POS_NAMES
from wngraph.stores.base import Store
from wngraph.terms import Resolved, Term, Terms, comparable, is_single, pos_bits, spell

STATUSES = (
    "ok",
    "left not found",
    "right not found",
    "neither found",
    "not comparable",  # the measure does not take these parts of speech together
    "no path",
)
_NOT_COMPARABLE, _NO_PATH = 4, 5
_REMEMBERED_TERMS = 200_000
_REMEMBERED_SCORERS = 64


class Job:
    def __init__(self, store: Store, measure: Any, options: Options) -> None:
        self.store = store
        self.measure = as_measure(measure)
        self.options = options
        if self.measure.needs_wordnet and not store.info.is_wordnet:
            raise InputError(
                f"{self.measure.name} needs a wordnet's links, and {store.info.title} has only "
                "is-a links. Use path, wup or lin."
            )
        self.scorer = _scorer(store, self.measure, options)
        self._left: dict[str, Resolved] = {}
        self._right = {} if isinstance(options.lang, tuple | list) else self._left

    def usable(self, terms: Resolved) -> Resolved:
        return only_pos(self.store, terms, self.measure.pos)

    def similarity(self, a: Term, b: Term) -> float:
        """Score one pair. Looking a term up takes longer than scoring, so terms are remembered."""
        a, b = a if type(a) is str else spell(a), b if type(b) is str else spell(b)
        try:
            left, right = self._left[a], self._right[b]
        except KeyError:
            left, right = self._remember(self._left, a, LEFT), self._remember(self._right, b, RIGHT)
        score = self.scorer.one(left, right)
        if math.isnan(score):
            reason = self.why_not(self.known(a, LEFT), self.known(b, RIGHT))
            warnings.warn(reason, UnscoredWarning, stacklevel=3)
        return score

    def known(self, term: Term, side: int) -> Resolved:
        """Resolve a single term, or raise if this measure could score it against nothing."""
        if not is_single(self.options.pos):
            raise InputError("One term takes one part of speech. Leave pos out for the best.")
        found = self.options.resolve(self.store, spell(term), side)
        if self.measure.any_word and found.terms[0].strip():
            if not self.scorer.knows(found)[0]:
                raise UnknownTermError(f"{self.measure.name} has no vector for {found.terms[0]!r}.")
        elif not len(found.senses.values):
            raise unknown_term(self.store, found, part_of_speech(self.options.pos))
        return found

    def statuses(self, left: Resolved, right: Resolved, scores: Floats) -> Array:
        """Each row's place in STATUSES."""
        codes = np.zeros(len(scores), np.int8)
        if len(rows := np.flatnonzero(np.isnan(scores))):
            left, right = left[rows], right[rows]
            a, b = (pos_bits(self.store.info, self.usable(side)) for side in (left, right))
            alike = comparable(a, b, mixed=self.measure.mixed)
            missing = ~self.scorer.knows(left) + 2 * ~self.scorer.knows(right)
            codes[rows] = np.select([missing > 0, alike], [missing, _NO_PATH], _NOT_COMPARABLE)
        return codes

    def why_not(self, left: Resolved, right: Resolved) -> str:
        """Why one pair has no score."""
        start = f"{self.measure.name} has no score for {left.terms[0]!r} and {right.terms[0]!r}"
        status = self.statuses(left, right, np.array([np.nan]))[0]
        return f"{start}: {self._advice() if status == _NOT_COMPARABLE else STATUSES[status]}."

    def warn_of_gaps(self, left: Resolved, right: Resolved, scores: Floats) -> None:
        if not np.isnan(scores).any():
            return
        counts = np.bincount(self.statuses(left, right, scores), minlength=len(STATUSES))
        reasons = ", ".join(f"{n:,} {STATUSES[i]}" for i, n in enumerate(counts) if i and n)
        advice = f" Note that {self._advice()}." if counts[_NOT_COMPARABLE] else ""
        warnings.warn(
            f"{counts[1:].sum():,} of {len(scores):,} pairs have no score and are NaN ({reasons}). "
            f"compare() gives the reason for each row.{advice}",
            UnscoredWarning,
            stacklevel=3,
        )

    def _advice(self) -> str:
        takes = " or ".join(f"two {POS_NAMES[pos]}s" for pos in self.measure.pos)
        return f"it takes {takes}; the measure walk takes any parts of speech"

    def _remember(self, memory: dict[str, Resolved], text: str, side: int) -> Resolved:
        if (found := memory.get(text)) is None:
            if len(memory) > _REMEMBERED_TERMS:
                memory.clear()
            found = memory[text] = self.usable(self.known(text, side))
        return found


def resolve_pairs(
    store: Store, left: Terms, right: Terms, options: Options
) -> tuple[Resolved, Resolved]:
    """Resolve both sides of a batch. A single term is paired with every row of the other side."""
    a, b = options.resolve(store, left, LEFT), options.resolve(store, right, RIGHT)
    if is_single(left) and len(a) == 1:
        a = a[np.zeros(len(b), int)]
    if is_single(right) and len(b) == 1:
        b = b[np.zeros(len(a), int)]
    if len(a) != len(b):
        raise InputError(
            f"The two sides have {len(a):,} and {len(b):,} terms. They are scored row by row; "
            "for every term against every other, use matrix()."
        )
    return a, b


def changeable(measure: Measure, *files: Any) -> Hashable:
    """The state of what a scorer is made from that can change under the same name."""
    return measure.state(), *map(_last_written, files)


def _last_written(option: Any) -> int | None:
    if not isinstance(option, str | os.PathLike) or option in BUILT_IN:
        return None
    path = Path(os.fspath(option).removeprefix("text:").removeprefix("counts:"))
    return path.stat().st_mtime_ns if os.path.isfile(path) else None  # noqa: PTH113 (never raises)


def _scorer(store: Store, measure: Measure, options: Options) -> Scorer:
    def prepare(measure: Measure, options: Options, _state: Hashable) -> Scorer:
        return measure.prepare(store, options)

    scorers = store.cached("scorers", lambda: lru_cache(_REMEMBERED_SCORERS)(prepare))
    # The other options only choose senses, so one scorer serves whatever they are.
    shaping = Options(ic=options.ic, virtual_root=options.virtual_root, vectors=options.vectors)
    for name in ("ic", "vectors"):
        if getattr(options, name).__hash__ is None:
            hint = " For counts, use wngraph.WordCounts." if name == "ic" else ""
            raise InputError(f"{name}= cannot be a {type(getattr(options, name)).__name__}.{hint}")
    return scorers(measure, shaping, changeable(measure, options.ic, options.vectors))
