"""The best candidates for each term or set, as a long table."""

from collections.abc import Iterator, Mapping
from numbers import Real
from typing import Any

import numpy as np

from wngraph._base.arrays import Array, Bools, Ints
from wngraph.errors import InputError, UnknownTermError
from wngraph.jobs.best_matches import Matches, best_matches
from wngraph.jobs.compare import note_heads, synset_ids, synset_names
from wngraph.jobs.job import Job, warn_unscored
from wngraph.jobs.ranking import check_count, default_measure, single_senses
from wngraph.jobs.sets import SetJob, jobs_on
from wngraph.measures import DEFAULT_MEASURE, WORD_MEASURE
from wngraph.measures.category import CATEGORY
from wngraph.stores.base import Store
from wngraph.terms.options import LEFT, RIGHT, Options, language
from wngraph.terms.resolved import Resolved, Terms
from wngraph.terms.selection import before_context, select
from wngraph.terms.set_sources import make_sets
from wngraph.terms.sets import Categories, Sets, is_word_name

_STATUSES = "not found", "no match", "ok, by spelling", "ok"  # by whether matched, and known


def as_sides(store: Store, terms: Any, candidates: Any, options: Options) -> tuple[Any, Any]:
    """The two sides of a match. A dict is sets or, as the candidates for terms, categories."""
    left, right = (
        before_context(options) | {"lang": language(options, side)} for side in (LEFT, RIGHT)
    )
    if isinstance(terms, Mapping):
        terms = make_sets(store, terms, left)
    if isinstance(candidates, Mapping):
        make = make_sets if isinstance(terms, Sets) else _categories
        candidates = make(store, candidates, right)
    a, b = (list(side) if isinstance(side, Iterator) else side for side in (terms, candidates))
    return a, b


def _categories(store: Store, examples: Mapping[Any, Any], options: Options) -> Categories:
    """A category's name counts as one of its examples, if the graph has it."""
    members = make_sets(store, examples, options).to_dict()
    names = [name for name in members if isinstance(name, str)]
    for name, found in zip(names, select(store, names, options).found, strict=True):
        if not members[name] or (found and is_word_name(name)):
            members[name].setdefault(name, 1.0)
    sets = make_sets(store, members, options)
    for_words = default_measure(store, sets.vocabulary, options).name == WORD_MEASURE
    measure = CATEGORY if for_words else None
    return Categories(sets.names, sets.vocabulary, sets.members, sets.weights, measure=measure)


def ranking_job(store: Store, measure: Any, options: Options, *sides: Any) -> Job:
    """The job for ranking one side by another, which has a default measure of its own."""
    default: Any = DEFAULT_MEASURE
    for side, terms in zip((LEFT, RIGHT), sides, strict=True):
        undecided = measure is None and store.info.is_wordnet and default == DEFAULT_MEASURE
        if undecided and not isinstance(terms, Iterator | None):
            members = terms.vocabulary if isinstance(terms, Sets) else terms
            members = select(store, members, before_context(options) | {"pos": None}, side)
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
    check_count(k)
    if at_least is not None and (not isinstance(at_least, Real) or np.isnan(float(at_least))):
        raise InputError(f"at_least must be a number, not {at_least!r}.")
    if at_least is not None and job.measure.is_distance:
        raise InputError(f"at_least is for a similarity, and {job.measure.name} is a distance.")
    a, b = job.select_both(terms, candidates)
    job.warn_of_members(a, b)
    if b is not a and (lacking := job.describe_unknown(b)):
        warn_unscored(f"Among the candidates, {lacking}.")
    nothing = Matches(np.zeros(0, int), np.zeros(0, int), np.zeros(0))
    blocks = [nothing, *best_matches(job, a, b, k, at_least, among_own=candidates is None)]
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
        "match": _picked(job.names(b), columns, None),
        "score": scores,
        "rank": np.arange(len(rows)) - np.searchsorted(rows, rows) + 1,
    }
    status = np.array(_STATUSES, object)[2 * matched + job.knows(a)[rows]]
    status[job.obsolete(a)[rows] & ~matched] = "obsolete"
    heads = a.by_head[rows], _picked(b.by_head, columns, False)
    note_heads(status, *heads, ("term", "match"))
    if isinstance(job, SetJob):
        table |= _set_labels(a, b, rows, columns)
    else:
        table |= _senses(job, a, b, found, matched)
    return table | {"status": status}


def _picked(values: Array, places: Ints, gap: Any) -> Array:
    """The values at these places, and ``gap`` for -1."""
    picked = np.full(len(places), gap, values.dtype)
    picked[places >= 0] = values[places[places >= 0]]
    return picked


def _senses(job: Job, a: Resolved, b: Resolved, found: Matches, matched: Bools) -> dict[str, Array]:
    """The senses that gave each score: by name on a wordnet, and else by id and label."""
    sides = job.usable(a[found.rows]), job.usable(b[found.columns])
    won = job.scorer.pairs(*sides, job.options["workers"])
    columns = {}
    for prefix, terms, winners in zip(("term", "match"), sides, won[1:3], strict=True):
        numbers = np.full(len(matched), -1)
        numbers[matched] = single_senses(terms, winners)
        if job.store.info.is_wordnet:
            columns[f"{prefix}_sense"] = synset_names(job.store, numbers)
        else:
            columns[f"{prefix}_id"] = synset_ids(job.store, numbers)
            columns[f"{prefix}_label"] = synset_names(job.store, numbers)
    return columns


def _set_labels(a: Sets, b: Sets, rows: Ints, columns: Ints) -> dict[str, Array]:
    sides = ("term", a.labels, rows), ("match", b.labels, columns)
    return {
        f"{prefix}_label": _picked(labels, places, None)
        for prefix, labels, places in sides
        if labels is not None
    }
