"""The best candidates for each term or set, a block of the matrix at a time."""

from collections.abc import Hashable, Iterator, Mapping
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from wngraph._base.arrays import Array, Bools, Floats, Ints
from wngraph._base.records import word_key
from wngraph.errors import InputError, UnknownTermError
from wngraph.jobs.compare import note_heads, synset_ids, synset_names
from wngraph.jobs.job import Job, Side, warn_unscored
from wngraph.jobs.ranking import default_measure, rarity
from wngraph.jobs.sets import SetJob, jobs_on
from wngraph.measures import DEFAULT_MEASURE
from wngraph.stores.base import Store
from wngraph.terms.options import LEFT, RIGHT, Options, language
from wngraph.terms.resolved import Resolved, Terms
from wngraph.terms.selection import select
from wngraph.terms.set_sources import make_sets
from wngraph.terms.sets import Sets

_BLOCK_CELLS = 2_000_000
_SET_BLOCK_CELLS = 10_000_000  # each block of sets scores its members anew
_TIE = 1e-12  # so that the last bits of a float do not break a true tie


class Matches(NamedTuple):
    """Pairs of a row and a column, sorted by row and then best first."""

    rows: Ints
    columns: Ints
    scores: Floats


def as_sides(store: Store, terms: Any, candidates: Any, options: Options) -> tuple[Any, Any]:
    """The two sides of a match, with a dict made into sets and an iterator into a list."""

    def made(given: Any, side: int) -> Any:
        if isinstance(given, Mapping):
            return make_sets(store, given, options | {"lang": language(options, side)})
        return list(given) if isinstance(given, Iterator) else given

    return made(terms, LEFT), made(candidates, RIGHT)


def ranking_job(store: Store, measure: Any, options: Options, *sides: Any) -> Job:
    """The job for ranking one side by another, which has a default measure of its own."""
    default: Any = DEFAULT_MEASURE
    for side, terms in zip((LEFT, RIGHT), sides, strict=True):
        if measure is None and terms is not None and default == DEFAULT_MEASURE:
            members = terms.vocabulary if isinstance(terms, Sets) else terms
            members = select(store, members, options | {"pos": None}, side)
            default = default_measure(store, members, options).name
    return jobs_on(store, [measure], options, sides, default)[0]


def nearest_sets(job: SetJob, query: Any, k: int, among: Any) -> dict[str, Array]:
    """The columns of ``Graph.nearest``, where either side has sets."""
    if among is None:
        raise InputError("Give among=, the sets or terms to choose from.")
    table = match(job, job.one_set(query, LEFT), among, k, None)
    if table["status"][0] == "not found":
        raise UnknownTermError(f"The set has no member that {job.measure.name} can score.")
    names = {"match": "term", "match_label": "label", "score": job.measure.name}
    rows = ~np.isnan(table["score"])
    return {new: table[old][rows] for old, new in names.items() if old in table}


def match(job: Job, terms: Terms, candidates: Terms, k: int, at_least: Any) -> dict[str, Array]:
    """The columns of ``Graph.match``, and under "row" the position of each one's term."""
    if isinstance(k, bool) or not isinstance(k, int | np.integer) or k < 1:
        raise InputError(f"k must be a whole number from 1 up, not {k!r}.")
    if at_least is not None and (not isinstance(at_least, Real) or np.isnan(float(at_least))):
        raise InputError(f"at_least must be a number, not {at_least!r}.")
    if at_least is not None and job.measure.is_distance:
        raise InputError(f"at_least is for a similarity, and {job.measure.name} is a distance.")
    a, b = job.select_both(terms, candidates)
    job.warn_of_members(a, b)
    if b is not a and (lacking := job.describe_unknown(b)):
        warn_unscored(f"Among the candidates, {lacking}.")
    nothing = Matches(np.zeros(0, int), np.zeros(0, int), np.zeros(0))
    blocks = [nothing, *_best_matches(job, a, b, k, at_least, among_own=candidates is None)]
    found = Matches(*map(np.concatenate, zip(*blocks, strict=True)))

    # A term with no match keeps one row, whose column is -1.
    lonely = np.flatnonzero(np.bincount(found.rows, minlength=len(a)) == 0)
    places = np.searchsorted(found.rows, lonely)
    gaps: tuple[Any, ...] = lonely, -1, np.nan
    rows, columns, scores = (np.insert(x, places, y) for x, y in zip(found, gaps, strict=True))
    matched = columns >= 0
    table = {
        "row": rows,
        "term": job.names(a)[rows],
        "match": np.append(job.names(b), np.array(None))[columns],
        "score": scores,
        "rank": np.arange(len(rows)) - np.searchsorted(rows, rows) + 1,
    }
    status = np.where(matched, "ok", np.where(job.knows(a)[rows], "no match", "not found"))
    status = status.astype(object)
    status[matched & ~job.knows(a)[rows]] = "ok, by spelling"
    heads = _by_head(a)[rows], np.append(_by_head(b), False)[columns]
    note_heads(status, *heads, ("term", "match"))
    if isinstance(job, SetJob):
        table |= _set_labels(a, b, rows, columns)
    else:
        table |= _senses(job, a, b, found, matched)
    return table | {"status": status}


def _best_matches(
    job: Job, a: Side, b: Side, k: int, at_least: Any, *, among_own: bool
) -> Iterator[Matches]:
    if not len(b):
        return
    fill, sign = job.against(b), -1 if job.measure.is_distance else 1
    codes_a, codes_b = _identities(a, b)
    height = max(1, (_SET_BLOCK_CELLS if isinstance(b, Sets) else _BLOCK_CELLS) // len(b))
    for first in range(0, len(a), height):
        some = a[first : first + height] if len(a) > height else a
        scores = np.empty((len(some), len(b)))
        fill(some, scores)
        same = codes_a[first : first + height, None] == codes_b
        if among_own:
            own = np.arange(len(some)), first + np.arange(len(some))
            scores[own], same[own] = np.nan, False
        if isinstance(b, Resolved):
            scores[same & np.isnan(scores)] = job.measure.perfect_score
        merits = np.fmax(sign * scores, -np.inf)  # no score is the worst
        least = np.maximum(_kth_best(merits, k), -1e300 if at_least is None else at_least) - _TIE
        i, j = np.divmod(np.flatnonzero((merits >= least[:, None]) | same), len(b))
        if at_least is not None or isinstance(b, Sets):
            wanted = merits[i, j] >= (-1e300 if at_least is None else at_least - _TIE)
            i, j = i[wanted], j[wanted]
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


def _identities(a: Side, b: Side) -> tuple[Ints, Ints]:
    """Numbers that are equal for identical terms, or for sets with identical members."""
    if isinstance(a, Sets) or a.lang != b.lang:
        return np.full(len(a), -1, np.int32), np.full(len(b), -2, np.int32)
    codes: dict[Hashable, int] = {}
    own = np.array([codes.setdefault(key, len(codes)) for key in _keys(b)], np.int32)
    codes.pop("", None)
    return np.array([codes.get(key, -1) for key in _keys(a)], np.int32), own


def _keys(terms: Resolved) -> list[Any]:
    """A word by its spelling, and a synset by its number."""
    keys: list[Any] = list(map(word_key, np.where(terms.by_head, terms.terms, terms.looked_up)))
    senses = terms.all_senses
    for row in np.flatnonzero(~terms.is_word & (senses.lengths() > 0)).tolist():
        keys[row] = int(senses.values[senses.starts[row]])
    return keys


def _by_head(side: Side) -> Bools:
    if isinstance(side, Resolved):
        return side.by_head
    return side.members.keep(side.vocabulary.by_head[side.members.values]).lengths() > 0


def _senses(job: Job, a: Resolved, b: Resolved, found: Matches, matched: Bools) -> dict[str, Array]:
    """The senses that gave each score: by name on a wordnet, and else by id and label."""
    sides = job.usable(a[found.rows]), job.usable(b[found.columns])
    won = job.scorer.pairs(*sides, job.options["workers"])
    columns = {}
    for prefix, terms, winners in zip(("term", "match"), sides, won[1:3], strict=True):
        numbers = np.full(len(matched), -1)
        only = np.append(terms.senses.values, -1)[terms.senses.starts[:-1]]
        numbers[matched] = np.where(terms.senses.lengths() == 1, only, winners)
        if job.store.info.is_wordnet:
            columns[f"{prefix}_sense"] = synset_names(job.store, numbers)
        else:
            columns[f"{prefix}_id"] = synset_ids(job.store, numbers)
            columns[f"{prefix}_label"] = synset_names(job.store, numbers)
    return columns


def _set_labels(a: Sets, b: Sets, rows: Ints, columns: Ints) -> dict[str, Array]:
    sides = ("term", a.labels, rows), ("match", b.labels, columns)
    return {
        f"{prefix}_label": np.append(labels, np.array(None))[places]
        for prefix, labels, places in sides
        if labels is not None
    }
