"""The job for a call that has sets on either side."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from wngraph._base.arrays import Array, Bools, Floats
from wngraph.engine.alignment import ALIGNED, Alignment, can_align
from wngraph.engine.combinations import as_combination
from wngraph.engine.sets import BestMatches, SetScorer, WholeSets
from wngraph.errors import InputError
from wngraph.jobs.job import STATUSES, Filler, Job, Side, jobs_for, refuse_unused, warn_unscored
from wngraph.jobs.senses.context import with_context
from wngraph.measures import DEFAULT_MEASURE, as_measure
from wngraph.stores.base import Store
from wngraph.terms.options import LEFT, RIGHT, Options, TermOptions, language, only
from wngraph.terms.resolved import Resolved, is_single, resolve
from wngraph.terms.selection import select, within_key
from wngraph.terms.sets import Sets, listed
from wngraph.terms.texts import Texts, make_texts

T = TypeVar("T")
_WORTH_KEEPING = 2000  # members; fewer are made ready in no time


def jobs_on(
    store: Store,
    measures: Sequence[Any],
    options: Options,
    sides: Sequence[Any],
    default: Any = DEFAULT_MEASURE,
) -> list[Job]:
    """A job for each of a call's measures, on its terms or sets. None is the default measure."""
    sets = [side for side in sides if isinstance(side, Sets)]
    default = usual_measure(options, *sets, otherwise=default)
    chosen = [as_measure(default if measure is None else measure) for measure in measures]
    options = with_context(store, options, sides)
    if not sets:
        return jobs_for(store, chosen, options)
    refuse_unused(chosen, options)
    if options["combine"] and all(measure.whole_sets for measure in chosen):
        raise InputError(f"{chosen[0].name} scores whole sets, so it takes no combine.")
    return [SetJob(store, measure, options, sets) for measure in chosen]


def usual_measure(options: Mapping[str, Any], *sides: Any, otherwise: Any = DEFAULT_MEASURE) -> Any:
    """The measure of a call that names none. WUPS is defined on wup."""
    own = (side.measure for side in sides if isinstance(side, Sets) and side.measure)
    return "wup" if options.get("combine") == "wups" else next(own, otherwise)


class SetJob(Job):
    """Where one side has terms, each is a set of one."""

    _refused = ()
    _lacking = "set(s) have no member"

    def __init__(self, store: Store, measure: Any, options: Options, sides: list[Sets]) -> None:
        super().__init__(store, measure, options)
        if not is_single(options["pos"]):
            raise InputError("Sets take one part of speech, not one for each row.")
        self._literal = any(sets.literal for sets in sides)
        combine = options["combine"] or next((s.combine for s in sides if s.combine), None)
        self._has_texts = any(isinstance(sets, Texts) for sets in sides)
        if self._has_texts and options["lang"] not in (None, store.info.language):
            raise InputError("Texts are in the graph's own language, so leave lang out.")
        if self._has_texts and combine is None and can_align(self.measure):
            combine = ALIGNED
        self.combination = as_combination(combine, options["threshold"], self.measure)
        self.set_scorer = self._set_scorer(sides)

    def _set_scorer(self, sides: list[Sets]) -> SetScorer:
        if self.measure.whole_sets:
            if any((sets.weights != 1).any() for sets in sides):
                raise InputError(f"{self.measure.name} takes no weights, and these sets have them.")
            return WholeSets(self.scorer)
        if self.combination is ALIGNED:
            return Alignment(self.scorer, self.measure)
        return BestMatches(self.scorer, self.measure, self.combination)

    def select(self, terms: Any, side: int) -> Sets:
        if not isinstance(terms, Sets):
            found = super().select(terms, side)
            # Beside texts, a string is a text too.
            if (
                self._has_texts
                and not (isinstance(terms, Resolved) or found.lang)
                and found.is_word.all()
            ):
                return make_texts(self.store, found.terms, self.options, None)
            return replace(Sets.singles(found), literal=self._literal)

        resolve(self.store, terms.vocabulary)  # notices an edit, even if the selection was kept

        def selected() -> Sets:
            members: Any = terms.vocabulary
            if language(self.options, side) not in (None, members.lang or self.store.info.language):
                members = members.terms
            members = select(self.store, members, self.options, side)
            if members is terms.vocabulary and terms.literal == self._literal:
                return terms
            return replace(terms, vocabulary=members, literal=self._literal)

        chosen = only(TermOptions, self.options) | {"within": within_key(self.store, self.options)}
        return self.kept(terms, ("selected", side, self._literal, *chosen.values()), selected)

    def select_pairs(self, left: Any, right: Any) -> tuple[Sets, Sets]:
        a, b = self.select(left, LEFT), self.select(right, RIGHT)
        if len(a) != len(b) and 1 not in (len(a), len(b)):
            raise InputError(
                f"The two sides have {len(a):,} and {len(b):,} sets. They are scored row by row; "
                "for every set against every other, use matrix()."
            )
        return a, b

    def usable(self, terms: Side) -> Sets:
        """The same sets, with only the members that count."""

        def counted() -> Sets:
            members = super(SetJob, self).usable(terms.vocabulary)
            return replace(terms, vocabulary=members).keep(~self.left_out(terms))

        return self.kept(terms, ("usable", self.scorer), counted)

    def left_out(self, sets: Sets) -> Bools:
        """Which terms of the vocabulary the measure cannot score, and so do not count."""
        if sets.literal and not self.measure.whole_sets:
            return np.zeros(len(sets.vocabulary), bool)
        return ~self.scorer.knows(super().usable(sets.vocabulary))

    def unknown_members(self, sets: Sets) -> Array:
        """For each set, the members that are left out, joined by ``|``."""
        lacking = sets.members.keep(self.left_out(sets)[sets.members.values])
        texts = np.full(len(sets), "", object)
        for row in np.flatnonzero(lacking.lengths()).tolist():
            texts[row] = "|".join(sets.vocabulary.terms[lacking.row(row)])
        return texts

    def names(self, terms: Side) -> Array:
        return terms.names

    def knows(self, terms: Side) -> Bools:
        return self.set_scorer.knows(self.usable(terms))

    def scores(self, left: Side, right: Side) -> Floats:
        a, b, workers = self.usable(left), self.usable(right), self.options["workers"]
        if len(a) == len(b):
            return self.set_scorer.scores(a, b, workers)
        scores = np.empty((len(a), len(b)))  # one set against many
        self.against(right)(left, scores)
        return scores.ravel()

    def against(self, columns: Side) -> Filler:
        usable = self.usable(columns)
        key = "filler", self.scorer, self.combination
        fill = self.kept(usable, key, lambda: self.set_scorer.against(usable))
        return lambda rows, out: fill(
            usable if rows is columns else self.usable(rows), out, self.options["workers"]
        )

    def similarity(self, a: Any, b: Any) -> float:
        left, right = self.one_set(a, LEFT), self.one_set(b, RIGHT)
        scores = self.scores(left, right)
        self.warn_of_gaps(left, right, scores)
        return float(scores[0])

    def one_set(self, given: Any, side: int) -> Sets:
        """A single set, or a term that the graph must have."""
        if not isinstance(given, Sets):
            return self.select([given] if self._has_texts else self.known(given, side), side)
        if len(given) != 1:
            raise InputError(f"Give one set, such as sets[0], and not {len(given):,}.")
        return self.select(given, side)

    def statuses(self, left: Side, right: Side, scores: Floats) -> Array:
        missing = ~self.knows(left) + 2 * ~self.knows(right)
        codes = np.where(missing > 0, missing, STATUSES.index("not comparable"))
        return np.where(np.isnan(scores), codes, 0).astype(np.int8)

    def warn_of_members(self, *sides: Side) -> None:
        counts: dict[str, int] = {}
        for sets in dict.fromkeys(sides):
            if sets.names is not sets.vocabulary.terms:  # plain terms are reported as a whole
                counts |= sets.counts(self.left_out(sets))
        if counts:
            warn_unscored(
                f"{len(counts):,} member(s) have no sense that {self.measure.name} can score, and "
                f"were left out of their sets: {listed(counts)}."
            )

    def kept(self, sets: Sets, key: Hashable, build: Callable[[], T]) -> T:
        """Keep what is worked out for large sets, which are often asked about many times."""
        if len(sets.weights) < _WORTH_KEEPING:
            return build()
        return self.store.caches.get("sets made ready", 12, (sets, key), build)
