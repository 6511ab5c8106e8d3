"""The k best columns of each row of a matrix, which is made a block at a time."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple

import numpy as np

from wngraph._base.arrays import Array, Bools, Floats, Ints, Ragged
from wngraph._base.records import word_key
from wngraph.jobs.job import Job, Side
from wngraph.jobs.ranking import rarity
from wngraph.terms.resolved import Resolved
from wngraph.terms.sets import Categories, Sets

_BLOCK_CELLS = 2_000_000
_SET_BLOCK_CELLS = 10_000_000  # each block of sets scores its members anew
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
    """Each block's matches. With ``among_own``, row i is column i, and cannot match it."""
    if not len(b):
        return
    fill, identical = job.against(b), _identical(a, b)
    floor = _ANY_SCORE if at_least is None else at_least - _TIE
    height = max(1, (_SET_BLOCK_CELLS if isinstance(b, Sets) else _BLOCK_CELLS) // len(b))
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
        same.flat[cells] = merits.flat[cells] >= floor
        i, j = np.divmod(np.flatnonzero((merits >= least[:, None]) | same), len(b))
        levels = np.round(-merits[i, j], 12)
        order = np.lexsort((levels, ~same[i, j], i))
        i, j, levels = i[order], j[order], levels[order]
        if isinstance(b, Resolved):
            j = j[_commoner_first(job, some, b, i, j, levels, same[i, j])]
        top = np.arange(len(i)) - np.searchsorted(i, i) < k
        yield Matches(first + i[top], j[top], scores[i[top], j[top]])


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
    if len(tied := np.flatnonzero(np.bincount(groups)[groups] > 1)):
        left, right = job.usable(a[i[tied]]), job.usable(b[j[tied]])
        won = job.scorer.pairs(left, right, job.options["workers"])
        rarities[tied] = rarity(job.store, left, won.left) + rarity(job.store, right, won.right)
    heads = b.by_head[j]  # "plant" itself goes before "potted plant"
    return np.lexsort((rarities, heads, groups))


def _identical(a: Side, b: Side) -> Callable[[slice], Bools]:
    """Tells, for some rows, which columns are the same term or have it as an example."""
    left, right = (side.vocabulary if isinstance(side, Sets) else side for side in (a, b))
    if (isinstance(b, Sets) and not isinstance(b, Categories)) or left.lang != right.lang:
        return lambda rows: np.zeros((len(range(len(a))[rows]), len(b)), bool)
    codes: dict[Hashable, int] = {}
    own = np.array([codes.setdefault(key, len(codes)) for key in _keys(right)], int)
    columns = np.arange(len(b))
    if isinstance(b, Categories):
        own, columns = own[b.members.values], b.members.owners()
    holders = Ragged.from_pairs(own, columns, len(codes))
    codes.pop("", None)
    wanted = np.array([codes.get(key, -1) for key in _keys(left)], int)

    def identical(rows: slice) -> Bools:
        found = holders.take(wanted[rows])
        same = np.zeros((found.size, len(b)), bool)
        same[found.owners(), found.values] = True
        return same

    return identical


def _keys(terms: Resolved) -> list[Any]:
    """A word by its spelling, and a synset by its number."""
    keys: list[Any] = list(map(word_key, np.where(terms.by_head, terms.terms, terms.looked_up)))
    senses = terms.all_senses
    for row in np.flatnonzero(~terms.is_word & (senses.lengths() > 0)).tolist():
        keys[row] = int(senses.values[senses.starts[row]])
    return keys
