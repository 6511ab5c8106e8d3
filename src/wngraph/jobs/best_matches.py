"""The k best columns of each row of a matrix, which is made a block at a time."""

from collections.abc import Callable, Hashable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from wngraph._base.arrays import Array, Bools, Floats, Ints, Ragged
from wngraph._base.records import word_key
from wngraph.jobs.job import Job, Side
from wngraph.jobs.ranking import rarity
from wngraph.jobs.sets import SetJob
from wngraph.measures.vectors.dense import distinct_terms
from wngraph.terms.resolved import Resolved
from wngraph.terms.sets import Categories, Sets
from wngraph.terms.texts import Texts

_BLOCK_CELLS = 2_000_000
_MOST_CELLS = 10_000_000
_LEAST_ROWS = 64  # a product of matrices is slow with fewer
_CONTENDERS = 200_000
_TIE = 1e-12  # so that the last bits of a float do not break a true tie
_ANY_SCORE = np.finfo(float).min


class Matches(NamedTuple):
    """Pairs of a row and a column, sorted by row and then best first."""

    rows: Ints
    columns: Ints
    scores: Floats


def best_matches(
    job: Job, a: Side, b: Side, k: int, at_least: Any, *, among_own: bool
) -> Iterator[Matches]:
    """The matches, some rows at a time. With ``among_own``, row i cannot match column i."""
    waiting: list[tuple[Array, ...]] = []
    for block in _contenders(job, a, b, k, at_least, among_own):
        waiting.append(block)
        # To break ties takes look-ups, which many rows can share.
        if sum(len(each[0]) for each in waiting) > _CONTENDERS:
            yield _ranked(job, a, b, k, *map(np.concatenate, zip(*waiting, strict=True)))
            waiting = []
    if waiting:
        yield _ranked(job, a, b, k, *map(np.concatenate, zip(*waiting, strict=True)))


def _contenders(
    job: Job, a: Side, b: Side, k: int, at_least: Any, among_own: bool
) -> Iterator[tuple[Ints, Ints, Floats, Bools]]:
    """Each block's cells that may be among the best: row, column, score, and whether identical."""
    if not len(b):
        return
    fill, identical = job.against(b), _identical(job, a, b)
    floor = _ANY_SCORE if at_least is None else at_least - _TIE
    worst = _worst_merit(job) + _TIE
    height = max(1, _MOST_CELLS // len(b))  # each block of sets scores its members anew
    if isinstance(b, Resolved):
        height = min(height, max(_LEAST_ROWS, _BLOCK_CELLS // len(b)))
    for first in range(0, len(a), height):
        rows = slice(first, first + height)
        some = a[rows] if len(a) > height else a
        scores, same = np.empty((len(some), len(b))), identical(rows)
        fill(some, scores)
        if among_own:
            own = np.arange(len(some)), first + np.arange(len(some))
            scores[own], same[own] = np.nan, False
        cells = np.flatnonzero(same)
        scores.flat[cells[np.isnan(scores.flat[cells])]] = job.measure.perfect_score
        # The greatest merit is the best, and no score is the worst.
        merits = np.fmax(-scores if job.measure.is_distance else scores, -np.inf)
        least = np.maximum(_kth_best(merits, k) - _TIE, floor)
        wanted = merits >= least[:, None]
        # Ties of sets go by position, as do those at the worst score, which no senses explain.
        crowded = np.count_nonzero(wanted, axis=1) > k
        for row in np.flatnonzero(crowded & (isinstance(b, Sets) | (least <= worst))):
            tied = np.flatnonzero(wanted[row] & (merits[row] <= least[row] + 2 * _TIE))
            wanted[row, tied[k:]] = False
        wanted.flat[cells] = merits.flat[cells] >= floor
        i, j = np.divmod(np.flatnonzero(wanted), len(b))
        if isinstance(b, Resolved) and len(j) > 4 * k * len(some):
            kept = _copies_before(b, j) <= k
            i, j = i[kept], j[kept]
        yield first + i, j, scores[i, j], same[i, j]


def _worst_merit(job: Job) -> float:
    return -job.measure.high if job.measure.is_distance else job.measure.low


def _copies_before(terms: Resolved, rows: Ints) -> Ints:
    """For each of these rows, how many earlier ones among them have the same term."""
    used = np.flatnonzero(np.bincount(rows, minlength=len(terms)))
    firsts, places = distinct_terms(terms[used])
    copies, counts = Ragged.from_pairs(places, used, len(firsts)), np.zeros(len(terms), int)
    counts[copies.values] = np.arange(len(used)) - copies.starts[copies.owners()]
    return counts[rows]


def _ranked(job: Job, a: Side, b: Side, k: int, *contenders: Array) -> Matches:
    i, j, scores, same = contenders
    levels: Array = np.round(scores if job.measure.is_distance else -scores, 12)
    order = np.lexsort((levels, ~same, i))
    if isinstance(b, Resolved):
        order = order[_commoner_first(job, a, b, *(x[order] for x in (i, j, levels, same)))]
    top = order[np.arange(len(i)) - np.searchsorted(i, i) < k]
    return Matches(i[top], j[top], scores[top])


def _kth_best(merits: Floats, k: int) -> Floats:
    if k == 1:
        return merits.max(axis=1)
    place = max(0, merits.shape[1] - k)
    return np.partition(merits, place, axis=1)[:, place]


def _commoner_first(
    job: Job, a: Resolved, b: Resolved, i: Ints, j: Ints, levels: Array, same: Bools
) -> Ints:
    """The order that breaks the ties among these sorted pairs."""
    opens = np.ones(len(i), bool)
    opens[1:] = (i[1:] != i[:-1]) | (levels[1:] != levels[:-1]) | (same[1:] != same[:-1])
    groups = np.cumsum(opens)
    rarities = np.zeros(len(i))
    if len(
        tied := np.flatnonzero((np.bincount(groups)[groups] > 1) & (-levels > _worst_merit(job)))
    ):
        left, right = job.usable(a[i[tied]]), job.usable(b[j[tied]])
        won = job.scorer.pairs(left, right, job.options["workers"])
        rarities[tied] = rarity(job.store, left, won.left) + rarity(job.store, right, won.right)
    heads = b.by_head[j]  # "plant" itself goes before "potted plant"
    return np.lexsort((rarities, heads, groups))


def _identical(job: Job, a: Side, b: Side) -> Callable[[slice], Bools]:
    """Tells, for some rows, which columns are the same term or set, or have it as an example."""
    left, right = (side.vocabulary if isinstance(side, Sets) else side for side in (a, b))
    if isinstance(b, Categories):
        examples, keys = _keys(right), _keys(left)
        own = [examples[member] for member in b.members.values.tolist()]
        codes, holders = _holders(own, b.members.owners())
    elif isinstance(job, SetJob):
        # A set with no known member has no score, even against itself.
        keys = [key if known else "" for key, known in zip(_set_keys(a), job.knows(a), strict=True)]
        codes, holders = job.kept(b, "holders", lambda: _holders(_set_keys(b), np.arange(len(b))))
    else:
        keys = _keys(a)
        codes, holders = _holders(_keys(b), np.arange(len(b)))
    wanted = np.array([codes.get(key, -1) if left.lang == right.lang else -1 for key in keys], int)

    def identical(rows: slice) -> Bools:
        found = holders.take(wanted[rows])
        same = np.zeros((found.size, len(b)), bool)
        same[found.owners(), found.values] = True
        return same

    return identical


def _holders(keys: list[Any], columns: Ints) -> tuple[dict[Hashable, int], Ragged]:
    """A code for each key but the empty one, and by code the columns that have it."""
    codes: dict[Hashable, int] = {}
    coded = np.array([codes.setdefault(key, len(codes)) for key in keys], int)
    holders = Ragged.from_pairs(coded, columns, len(codes))
    codes.pop("", None)
    return codes, holders


def _set_keys(sets: Sets) -> list[Any]:
    """A text as it was typed, and any other set by its members and their weights."""
    if isinstance(sets, Texts):
        return sets.texts.tolist()
    terms = np.fromiter(_keys(sets.vocabulary), object)[sets.members.values]
    members = list(zip(terms.tolist(), sets.weights.tolist(), strict=True))
    return [frozenset(members[first:last]) for first, last in pairwise(sets.members.starts)]


def _keys(terms: Resolved) -> list[Any]:
    """A word by its spelling, and a synset by its number."""
    keys: list[Any] = list(map(word_key, np.where(terms.by_head, terms.terms, terms.looked_up)))
    senses = terms.all_senses
    for row in np.flatnonzero(~terms.is_word & (senses.lengths() > 0)).tolist():
        keys[row] = int(senses.values[senses.starts[row]])
    return keys
