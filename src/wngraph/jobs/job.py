"""One measure with its options, made ready on one store."""

import inspect
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from wngraph._base.arrays import Array, Bools, Floats
from wngraph._base.caches import per_graph
from wngraph._base.records import POS_NAMES, word_key
from wngraph.engine.scorer import Measure, Scorer
from wngraph.errors import InputError, UnknownTermError, UnscoredWarning
from wngraph.measures import MEASURES, as_measure
from wngraph.stores.base import Store
from wngraph.terms.options import LEFT, RIGHT, MeasureOptions, Options, checked, language, only
from wngraph.terms.parts_of_speech import comparable, only_pos, part_of_speech, pos_bits
from wngraph.terms.resolved import Resolved, Term, Terms, is_single, spell
from wngraph.terms.selection import select, select_pairs
from wngraph.terms.sets import listed
from wngraph.terms.unknown import OBSOLETE, unknown_term

Side = Any  # looked-up terms: a Resolved or, in a SetJob, Sets
Filler = Callable[[Side, Array], None]  # fills out[i, j] for these rows, and columns that it knows

STATUSES = (
    "ok",
    "left not found",
    "right not found",
    "neither found",
    "not comparable",  # the measure does not take these parts of speech together
    "no path",
    "left obsolete",  # and no single term replaces it
    "right obsolete",
)
_LEFT_MISSING, _RIGHT_MISSING, _NOT_COMPARABLE, _NO_PATH = 1, 2, 4, 5
_LEFT_OBSOLETE, _RIGHT_OBSOLETE = 6, 7
_BLOCK_CELLS = 20_000_000  # between chances to answer Ctrl-C
# The options that only some measures read.
_SPECIAL_OPTIONS = sorted({name for measure in MEASURES.values() for name in measure.options})


class Job:
    """The job for terms. ``jobs.sets.SetJob`` does the same for sets."""

    _refused: tuple[str, ...] = ("combine", "threshold")
    _lacking = "term(s) have no sense"

    def __init__(self, store: Store, measure: Any, options: Options) -> None:
        for name in self._refused:
            if dict(options).get(name) is not None:
                raise InputError(f"{name} is only for sets: see graph.sets(), or --sets.")
        self.store = store
        self.measure = as_measure(measure)
        self.options = options
        if self.measure.needs_wordnet and not store.info.is_wordnet:
            raise InputError(
                f"{self.measure.name} needs a wordnet's links, and {store.info.title} has only "
                "is-a links. Use path, wup or lin."
            )
        # The other options only choose senses, so one scorer serves whatever they are.
        settings = only(MeasureOptions, options_for(self.measure, options))
        self.scorer = _scorer(store, self.measure, tuple(settings.items()))

    def score(self, left: Terms, right: Terms) -> Floats:
        """Score row against row, and warn once of any gaps."""
        a, b = self.select_pairs(left, right)
        scores = self.scores(a, b)
        self.warn_of_gaps(a, b, scores)
        return scores

    def select(self, terms: Terms, side: int) -> Side:
        return select(self.store, terms, self.options, side)

    def select_pairs(self, left: Terms, right: Terms) -> tuple[Side, Side]:
        return select_pairs(self.store, left, right, self.options)

    def select_both(self, rows: Terms, columns: Terms) -> tuple[Side, Side]:
        """The two sides of a matrix. With no columns, the rows are both."""
        if not is_single(self.options["pos"]):
            raise InputError(
                "Give one part of speech, not one for each row, or tag each word: run#v."
            )
        a = self.select(rows, LEFT)
        if language(self.options, LEFT) != language(self.options, RIGHT):
            rows = a.terms if isinstance(a, Resolved) else rows
        elif columns is None or columns is rows:
            return a, a
        return a, self.select(rows if columns is None else columns, RIGHT)

    def names(self, terms: Side) -> Array:
        return terms.terms

    def knows(self, terms: Side) -> Bools:
        """Whether the measure has anything to go on for each term."""
        return self.scorer.knows(self.usable(terms))

    def obsolete(self, terms: Side) -> Bools:
        """Which terms were not found because their ontology has withdrawn them."""
        found = np.zeros(len(terms), bool)
        if self.store.info.is_wordnet or not isinstance(terms, Resolved):
            return found
        if len(rows := terms.all_senses.empty_rows()):
            withdrawn = self.store.inflections().get(OBSOLETE, {})
            found[rows] = [word_key(text) in withdrawn for text in terms.terms[rows]]
        return found

    def scores(self, left: Side, right: Side) -> Floats:
        return self.scorer.scores(self.usable(left), self.usable(right), self.options["workers"])

    def against(self, columns: Side) -> Filler:
        """Get ready to score any rows against all of these columns."""
        fill = self.scorer.against(self.usable(columns))

        def fill_in_blocks(rows: Resolved, out: Array) -> None:
            rows, height = self.usable(rows), max(1, _BLOCK_CELLS // max(1, len(columns)))
            for first in range(0, len(rows), height):
                block = slice(first, first + height)
                fill(rows[block], out[block], self.options["workers"])

        return fill_in_blocks

    def usable(self, terms: Side) -> Side:
        """The same terms, with only the parts of speech that the measure takes."""
        return only_pos(self.store.info, terms, self.measure.pos)

    def known(self, term: Term, side: int) -> Resolved:
        """Resolve a single term, or raise if this measure could score it against nothing."""
        if not is_single(self.options["pos"]):
            raise InputError("One term takes one part of speech. Leave pos out for the best.")
        found = select(self.store, spell(term), self.options, side)
        if self.measure.any_word and found.terms[0].strip():
            if not self.scorer.knows(found)[0]:
                raise UnknownTermError(f"{self.measure.name} has no vector for {found.terms[0]!r}.")
        elif not len(found.senses.values):
            raise unknown_term(self.store, found, part_of_speech(self.options["pos"]))
        return found

    def statuses(self, left: Side, right: Side, scores: Floats) -> Array:
        """Each row's place in STATUSES."""
        codes = np.zeros(len(scores), np.int8)
        if len(rows := np.flatnonzero(np.isnan(scores))):
            left, right = left[rows], right[rows]
            a, b = (pos_bits(self.store.info, self.usable(side)) for side in (left, right))
            alike = comparable(a, b, mixed=self.measure.mixed)
            missing = ~self.scorer.knows(left) + 2 * ~self.scorer.knows(right)
            missing[(missing == _LEFT_MISSING) & self.obsolete(left)] = _LEFT_OBSOLETE
            missing[(missing == _RIGHT_MISSING) & self.obsolete(right)] = _RIGHT_OBSOLETE
            codes[rows] = np.select([missing > 0, alike], [missing, _NO_PATH], _NOT_COMPARABLE)
        return codes

    def why_not(self, left: Side, right: Side) -> str:
        """Why one pair has no score."""
        return self.no_score(self.names(left)[0], self.names(right)[0], self.cause(left, right))

    def no_score(self, a: str, b: str, cause: str) -> str:
        return f"{self.measure.name} has no score for {a!r} and {b!r}: {cause}."

    def cause(self, left: Side, right: Side) -> str:
        status = self.statuses(left, right, np.array([np.nan]))[0]
        if status == _NO_PATH and self.store.info.separate_trees:
            return "no path, as they lie in separate trees or namespaces"
        return self._advice() if status == _NOT_COMPARABLE else STATUSES[status]

    def describe_unknown(self, *sides: Side) -> str:
        """Counts and names the terms that the measure cannot score. Empty if there are none."""
        names = dict.fromkeys(n for side in sides for n in self.names(side)[~self.knows(side)])
        text = f"{len(names):,} {self._lacking} that {self.measure.name} can score: {listed(names)}"
        return text if names else ""

    def warn_of_members(self, *sides: Side) -> None:
        """Name the members of sets that do not count."""

    def warn_of_gaps(self, left: Side, right: Side, scores: Floats) -> None:
        self.warn_of_members(left, right)
        if not np.isnan(scores).any():
            return
        counts = np.bincount(self.statuses(left, right, scores), minlength=len(STATUSES))
        reasons = ", ".join(f"{n:,} {STATUSES[i]}" for i, n in enumerate(counts) if i and n)
        advice = f" Note that {self._advice()}." if counts[_NOT_COMPARABLE] else ""
        warn_unscored(
            f"{counts[1:].sum():,} of {len(scores):,} pairs have no score and are NaN ({reasons}). "
            f"compare() gives the reason for each row.{advice}"
        )

    def _advice(self) -> str:
        takes = " or ".join(f"two {POS_NAMES[pos]}s" for pos in self.measure.pos)
        return f"it takes {takes}; the measure walk takes any parts of speech"


def warn_unscored(message: str) -> None:
    """Warn at the user's own line, however deep the call has gone."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith("wngraph."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, UnscoredWarning, stacklevel=level)


def jobs_for(store: Store, measures: Sequence[Any], options: Options) -> list[Job]:
    """A job for each of a call's measures."""
    chosen = list(map(as_measure, measures))
    refuse_unused(chosen, options)
    return [Job(store, measure, options) for measure in chosen]


def refuse_unused(measures: Sequence[Measure], options: Mapping[str, Any]) -> None:
    """Refuse an option that none of a call's measures would read."""
    for name in _SPECIAL_OPTIONS:
        if options.get(name) is not None and not any(name in m.options for m in measures):
            takers = ", ".join(m.name for m in MEASURES.values() if name in m.options)
            unused = " or ".join(measure.name for measure in measures) or "a function of two words"
            raise InputError(
                f"{name} is not used by {unused}. Leave it out, or name a measure that uses it: "
                f"{takers}."
            )


def options_for(measure: Measure, options: Mapping[str, Any]) -> dict[str, Any]:
    """The options, less those that only other measures read."""
    others = set(_SPECIAL_OPTIONS) - set(measure.options)
    return {name: value for name, value in options.items() if name not in others}


@per_graph(size=32)
def _scorer(store: Store, measure: Measure, settings: tuple[tuple[str, Any], ...]) -> Scorer:
    return measure.prepare(store, checked(dict(settings)))
