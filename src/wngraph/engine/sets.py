"""Scores sets by combining the best matches in blocks of their members' matrix."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from wngraph._base.arrays import Array, Bools, Floats, Ints, Ragged, ranges, starts_of
from wngraph._base.jit import Kernel
from wngraph._base.records import word_key
from wngraph.engine.combinations import Combination
from wngraph.engine.scorer import Measure, Scorer
from wngraph.terms.resolved import Resolved
from wngraph.terms.sets import Sets

# Fills out[i, j] for row sets i and the column sets that it was made for, on this many threads.
SetFiller = Callable[[Sets, Array, int | None], None]

_PAIRS = 500_000  # pairs of members in hand at once, row against row
_PAIRS_FOR_A_MATRIX = 20_000  # two sets with more are quicker to score as a matrix
_MEMBER_CELLS = 400_000  # cells of the members' matrix in hand at once, to stay in the cache
_LEAST_MEMBERS = 32  # but so many of its rows
_SET_CELLS = 20_000_000  # and of the table of row sets against column members
_TILE = 256
_STEP_COST = 0.2  # uncompiled microseconds
_LEAST_STEPS_FOR_THREADS = 10_000_000


class SetScorer(ABC):
    """What a Scorer is to terms. A set with no members gets NaN."""

    @abstractmethod
    def scores(self, left: Sets, right: Sets, workers: int | None) -> Floats:
        """Score row against row."""

    @abstractmethod
    def against(self, columns: Sets) -> SetFiller:
        """Get ready to score any rows against all of these columns."""

    def knows(self, sets: Sets) -> Bools:
        return sets.members.lengths() > 0


class WholeSets(SetScorer):
    """For a measure that takes all of a set's senses at once."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer

    def scores(self, left: Sets, right: Sets, workers: int | None) -> Floats:
        return self._scorer.scores(left.merged(), right.merged(), workers)

    def against(self, columns: Sets) -> SetFiller:
        fill = self._scorer.against(columns.merged())
        return lambda rows, out, workers: fill(rows.merged(), out, workers)


class MemberPairs(NamedTuple):
    """Each member of a set with each member of the set across from it, left member by member."""

    left: Ints  # places in left.members.values
    right: Ints
    values: Floats  # their scores, negated for a distance


class BestMatches(SetScorer):
    """For a measure of two terms.

    Two members that it cannot compare count as 0 or, for a distance, as infinitely far apart.
    Inside, a distance is negated, so that the best value is always the greatest.
    """

    def __init__(self, scorer: Scorer, measure: Measure, combination: Combination) -> None:
        self.scorer = scorer
        self.measure = measure
        self.combination = combination
        self._unmatched = -math.inf if measure.is_distance else 0.0

    def scores(self, left: Sets, right: Sets, workers: int | None) -> Floats:
        scores = np.empty(len(left))
        sizes = left.members.lengths() * right.members.lengths()
        for row in np.flatnonzero(sizes > _PAIRS_FOR_A_MATRIX).tolist():
            self._filler(right[row])(left[row], scores[row : row + 1, None], workers)
        small = np.flatnonzero(sizes <= _PAIRS_FOR_A_MATRIX)
        blocks = starts_of(sizes[small])[:-1] // _PAIRS
        for rows in np.split(small, np.flatnonzero(np.diff(blocks)) + 1):
            a, b = (left, right) if len(rows) == len(left) else (left[rows], right[rows])
            i, j, values = self.member_pairs(a, b, workers)
            forth = self._one_way(a, i, values, b.weights[j])
            back = self._one_way(b, j, values, a.weights[i])
            scores[rows] = self._joined(forth, back, a.totals, b.totals)
        return scores

    def member_pairs(self, left: Sets, right: Sets, workers: int | None) -> MemberPairs:
        owners = left.members.owners()
        partners = right.members.lengths()[owners]
        i = np.repeat(np.arange(len(owners)), partners)
        j = ranges(right.members.starts[owners], partners)
        a, b = left.members.values[i], right.members.values[j]
        values = self.scorer.indexed(left.vocabulary, a, right.vocabulary, b, workers)
        if left.literal or right.literal:
            spellings = _Spellings(right.vocabulary)
            self._match_spellings(values, spellings.codes(left.vocabulary)[a] == spellings.own[b])
        return MemberPairs(i, j, self._signed(values))

    def against(self, columns: Sets) -> SetFiller:
        return self._filler(columns)

    def _filler(self, columns: Sets) -> SetFiller:
        size, member_scores = len(columns.vocabulary), self._member_scores(columns)
        best_match, best_member = self.combination.best_match, self.combination.best_member
        # The greatest, or the sum, of all the scores is the same in both directions.
        one_way = best_member or not best_match

        def fill_forth(rows: Sets, forth: Array, best: Array | None, workers: int | None) -> None:
            """Also give ``best`` each row set's best score with each member of the columns."""
            forth[:] = -np.inf if best_member else 0
            for places, holders, weights in _member_blocks(rows, max(size, len(columns))):
                scores = member_scores(rows, places, workers)
                values = _pooled(columns, scores.T, best_match, workers)
                _pool(holders, weights, self._rescaled(values).T, best_member, forth, workers)
                if best is not None:
                    _pool(holders, weights, scores, True, best, workers)

        def fill(rows: Sets, out: Array, workers: int | None) -> None:
            if rows is columns and self.measure.symmetric:
                fill_forth(rows, out, None, workers)
                self._join_with_transpose(out, rows.totals)
                return
            height = max(1, _SET_CELLS // max(1, size, len(columns)))
            for first in range(0, len(rows), height):
                some = rows[first : first + height] if len(rows) > height else rows
                forth = out[first : first + height]
                best = None if one_way else np.full((len(some), size), -np.inf)
                fill_forth(some, forth, best, workers)
                for top in range(0, len(some), _TILE):
                    part = slice(top, top + _TILE)
                    back = forth[part]
                    if best is not None:
                        back = _pooled(columns, self._rescaled(best[part]).T, False, workers).T
                    totals = some.totals[part, None], columns.totals
                    forth[part] = self._joined(forth[part], back, *totals)

        return fill

    def _member_scores(self, columns: Sets) -> Callable[[Sets, Ints, int | None], Floats]:
        """Gives the scores of some of the rows' members with all of the columns' members."""
        fill = self.scorer.against(columns.vocabulary)
        spellings = _Spellings(columns.vocabulary) if columns.literal else None

        def member_scores(rows: Sets, places: Ints, workers: int | None) -> Floats:
            members = rows.vocabulary[places]
            scores = np.empty((len(members), len(columns.vocabulary)))
            fill(members, scores, workers)
            if spellings:
                self._match_spellings(scores, spellings.codes(members)[:, None] == spellings.own)
            return self._signed(scores)

        return member_scores

    def _match_spellings(self, scores: Floats, same: Bools) -> None:
        scores[same & np.isnan(scores)] = self.measure.perfect_score

    def _signed(self, scores: Floats) -> Floats:
        if self.measure.is_distance:
            np.negative(scores, out=scores)
        np.copyto(scores, self._unmatched, where=np.isnan(scores))
        return scores

    def _rescaled(self, values: Array) -> Array:
        return self.combination.rescale(values) if self.combination.rescale else values

    def _one_way(self, sets: Sets, members: Ints, scores: Floats, others: Floats) -> Floats:
        """Pool the scores for each member, by the others' weights, and then for each set."""
        size = len(sets.weights)
        values = _grouped(members, scores, others, size, self.combination.best_match)
        owners, best = sets.members.owners(), self.combination.best_member
        return _grouped(owners, self._rescaled(values), sets.weights, len(sets), best)

    def _joined(self, forth: Array, back: Array, weight_a: Floats, weight_b: Floats) -> Array:
        with np.errstate(invalid="ignore", divide="ignore"):
            scores = self.combination.join(forth, back, weight_a, weight_b)
        if self.measure.is_distance:
            scores = np.where(np.isinf(scores), np.nan, 0 - scores)
        for weights in (weight_a, weight_b):
            if not weights.all():
                np.copyto(scores, np.nan, where=weights == 0)
        # Weights that are summed in two orders can leave a score just out of range.
        return np.minimum(scores, self.measure.high, out=scores)

    def _join_with_transpose(self, out: Array, totals: Floats) -> None:
        """Among the same sets, one direction is the transpose of the other."""
        tiles = [slice(first, first + _TILE) for first in range(0, len(out), _TILE)]
        for place, i in enumerate(tiles):
            for j in tiles[place:]:
                scores = self._joined(out[i, j], out[j, i].T, totals[i, None], totals[j])
                out[i, j], out[j, i] = scores, scores.T


class _Spellings:
    """Numbers that are equal for terms that are spelled alike."""

    def __init__(self, terms: Resolved) -> None:
        self._codes = {key: code for code, key in enumerate(map(word_key, terms.terms))}
        self.own = self.codes(terms)

    def codes(self, terms: Resolved) -> Ints:
        return np.array([self._codes.get(word_key(text), -1) for text in terms.terms], np.int32)


def _grouped(groups: Ints, values: Floats, weights: Floats, size: int, best: bool) -> Floats:
    """The greatest, or the weighted sum, of the values in each group."""
    if not best:
        return np.bincount(groups, weights * values, size).astype(float)
    greatest = np.full(size, -np.inf)
    np.maximum.at(greatest, groups, values)
    return greatest


def _member_blocks(sets: Sets, width: int) -> Iterator[tuple[Ints, Ragged, Floats]]:
    """Parts of the vocabulary, each with the sets' places in that part and their weights."""
    values, owners = sets.members.values, sets.members.owners()
    height = max(_LEAST_MEMBERS, _MEMBER_CELLS // max(1, width))
    # With the commonest members together, most parts touch few of the sets.
    order = np.argsort(-np.bincount(values, minlength=len(sets.vocabulary)), kind="stable")
    blocks, places = np.divmod(np.argsort(order)[values], height)
    entries = Ragged.from_pairs(blocks, np.arange(len(values)), -(-len(order) // height))
    for block in range(entries.size):
        some = entries.row(block)
        holders = Ragged.from_pairs(owners[some], places[some], len(sets))
        yield order[block * height : (block + 1) * height], holders, sets.weights[some]


def _pooled(sets: Sets, table: Floats, best: bool, workers: int | None) -> Floats:
    out = np.full((len(sets), table.shape[1]), -np.inf if best else 0.0)
    _pool(sets.members, sets.weights, table, best, out, workers)
    return out


def _pool(
    members: Ragged, weights: Floats, table: Floats, best: bool, out: Array, workers: int | None
) -> None:
    """Fold the table's rows for each set's members into that set's row of ``out``."""
    if steps := len(members.values) * table.shape[1]:
        workers = workers if steps > _LEAST_STEPS_FOR_THREADS else 1
        arguments = (*members, weights, np.ascontiguousarray(table), best, out)
        _fold_rows.over_rows(_STEP_COST * steps, members.size, workers, *arguments)


@Kernel
def _fold_rows(
    first: int,
    last: int,
    starts: Ints,
    members: Ints,
    weights: Floats,
    table: Floats,
    best: bool,
    out: Array,
) -> None:
    for row in range(first, last):
        for i in range(starts[row], starts[row + 1]):
            member, weight = members[i], weights[i]
            if best:
                for column in range(table.shape[1]):
                    old, new = out[row, column], table[member, column]
                    out[row, column] = new if new > old else old
            else:
                for column in range(table.shape[1]):
                    out[row, column] += weight * table[member, column]
