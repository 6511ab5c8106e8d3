"""The nearest neighbours of one term."""

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints
from wngraph._base.records import word_key
from wngraph.engine.scorer import MatrixFiller
from wngraph.errors import InputError
from wngraph.jobs.candidates import candidates_for, near_as_names, wanted_for
from wngraph.jobs.compare import synset_ids, synset_names
from wngraph.jobs.job import Job
from wngraph.jobs.ranking import check_count, rarity, single_senses
from wngraph.terms.morphology import lemmas_of
from wngraph.terms.options import LEFT, RIGHT
from wngraph.terms.resolved import Resolved, Term, Terms


def nearest(
    job: Job, term: Term, k: int, among: Terms, everything: bool = False
) -> dict[str, Array]:
    """The columns of ``Graph.nearest``."""
    check_count(k)
    known = job.known(term, LEFT)
    query = job.usable(known)
    if not (query.found[0] or job.measure.any_word):
        raise InputError(job.why_not(known, known))
    if among is None:
        top, scores = _of_the_graph(job, query, k, everything)
    else:
        candidates = job.usable(job.select(among, RIGHT))
        scores = _scores(job, query, candidates, job.scorer.against(candidates), k)
        ranked = _best(job, query, candidates, scores, k, _identical(job, query, candidates))
        top, scores = candidates[ranked], scores[ranked]
    columns = _columns(job, query, top, scores)
    if among is None and query.is_word[0] and "label" in columns:
        columns["term"] = columns["label"]
    return columns


def _of_the_graph(job: Job, query: Resolved, k: int, everything: bool) -> tuple[Resolved, Floats]:
    """The best of the graph's own terms, and their scores."""
    wanted = wanted_for(job, query, everything=everything)
    candidates, fill = candidates_for(job, wanted)
    left_out = _forms_of(job, query, candidates, inflections=not everything)
    count = k if wanted.names else 2 * k  # some to spare, since a few may turn out to be names
    while True:
        scores = _scores(job, query, candidates, fill, count + len(left_out))
        scores[left_out] = np.nan
        ranked = _best(job, query, candidates, scores, count)
        names = [] if wanted.names else near_as_names(job, query, candidates[ranked])
        if len(ranked) < count or len(ranked) - len(names) >= k:
            ranked = np.delete(ranked, names)[:k]
            return candidates[ranked], scores[ranked]
        left_out = np.append(left_out, ranked[names])


def _scores(job: Job, query: Resolved, candidates: Resolved, fill: MatrixFiller, k: int) -> Floats:
    """The scores, of which those may be NaN that are sure not to be among the k best."""
    workers = job.options["workers"]
    if (scores := job.scorer.top_k(query, candidates, k, workers)) is None:
        scores = np.empty(len(candidates))
        fill(query, scores[None], workers)
    return scores


def _best(
    job: Job,
    query: Resolved,
    candidates: Resolved,
    scores: Floats,
    k: int,
    first: Ints | None = None,
) -> Ints:
    """The positions of the k best. Ties go to the commoner senses, and then keep their order."""
    # Rounding keeps the last bits of a float from breaking a true tie.
    keys = np.round(scores if job.measure.is_distance else -scores, 12)
    if first is not None:
        keys[first[~np.isnan(keys[first])]] = -np.inf
    cut = np.partition(keys, k - 1)[k - 1] if k <= len(keys) else np.nan
    close = np.flatnonzero(keys <= (np.inf if np.isnan(cut) else cut))
    _, levels, counts = np.unique(keys[close], return_inverse=True, return_counts=True)
    rarities = np.zeros(len(close))
    if len(tied := np.flatnonzero(counts[levels] > 1)):
        left, right = query[np.zeros_like(tied)], candidates[close[tied]]
        won = job.scorer.pairs(left, right, job.options["workers"])
        rarities[tied] = rarity(job.store, left, won.left) + rarity(job.store, right, won.right)
    return close[np.lexsort((rarities, levels))[:k]]


def _columns(job: Job, query: Resolved, top: Resolved, scores: Floats) -> dict[str, Array]:
    store = job.store
    won = job.scorer.pairs(query[np.zeros(len(top), int)], top, job.options["workers"])
    senses = np.where(top.is_word & store.info.is_wordnet, won.right, single_senses(top, won.right))
    columns = {
        "term": top.terms,
        job.measure.name: scores,
        "sense": synset_names(store, senses),
        "query_sense": synset_names(store, won.left),
    }
    if store.info.is_wordnet:
        return columns
    return columns | {"id": synset_ids(store, senses), "label": columns["sense"]}


def _identical(job: Job, query: Resolved, candidates: Resolved) -> Ints:
    """The candidates that are the same word as the query, or the same synset."""
    if not query.is_word[0]:
        rows = _sharing_a_sense(job, query, candidates)
        return rows[~candidates.is_word[rows]]
    rows = (
        _sharing_a_sense(job, query, candidates)
        if query.found[0]
        else np.flatnonzero(~candidates.found)
    )
    word = word_key(query.terms[0])
    return rows[np.array([word_key(text) == word for text in candidates.terms[rows]], bool)]


def _forms_of(job: Job, query: Resolved, candidates: Resolved, inflections: bool) -> Ints:
    """The candidates that are the query itself, its base form or, if asked, its inflections."""
    rows = _sharing_a_sense(job, query, candidates)
    if not len(rows) or not candidates.is_word[0]:
        return rows
    if candidates.lang != query.lang:
        return rows[:0]
    texts = [query.looked_up[0], *candidates.terms[rows]]
    forms = [{word_key(text)} for text in texts]
    if not query.lang:
        bases = lemmas_of(job.store, texts if inflections else texts[:1])
        for spellings, lemmas in zip(forms, bases, strict=False):
            spellings.update(lemma.text for lemma in lemmas)
    return rows[np.array([not forms[0].isdisjoint(others) for others in forms[1:]], bool)]


def _sharing_a_sense(job: Job, query: Resolved, candidates: Resolved) -> Ints:
    senses = candidates.all_senses
    is_own = np.zeros(job.store.info.size, bool)
    is_own[query.all_senses.values] = True
    rows = np.searchsorted(senses.starts, np.flatnonzero(is_own[senses.values]), side="right") - 1
    return rows[np.diff(rows, prepend=-1) > 0]
