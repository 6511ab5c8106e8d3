"""The nearest neighbours of one term."""

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints
from wngraph._base.records import PARTS_OF_SPEECH, word_key
from wngraph.engine.scorer import MatrixFiller
from wngraph.errors import InputError
from wngraph.jobs.compare import synset_names
from wngraph.jobs.job import Job
from wngraph.terms.languages import words_in_language
from wngraph.terms.morphology import lemmas_of
from wngraph.terms.options import LEFT, RIGHT, language
from wngraph.terms.parts_of_speech import only_pos, pos_bits
from wngraph.terms.resolved import Resolved, Term, Terms, resolved_synsets
from wngraph.terms.selection import select, within_key


def nearest(job: Job, term: Term, k: int, among: Terms) -> dict[str, Array]:
    """The columns of ``Graph.nearest``."""
    if not isinstance(k, int | np.integer) or k < 1:
        raise InputError(f"k must be a whole number from 1 up, not {k!r}.")
    store, workers = job.store, job.options["workers"]
    known = job.known(term, LEFT)
    query = job.usable(known)
    if not (query.found[0] or job.measure.any_word):
        raise InputError(job.why_not(known, known))
    if among is None:
        candidates, fill = _everything(job, query)
    else:
        candidates = job.usable(select(store, among, job.options, RIGHT))
        fill = job.scorer.against(candidates)
    itself = _is_itself(job, query, candidates)
    scores = job.scorer.top_k(query, candidates, k + len(itself), workers)
    if scores is None:
        scores = np.empty(len(candidates))
        fill(query, scores[None], workers)
    scores[itself] = np.nan
    ranked = _best(scores, k, job.measure.is_distance)
    top = candidates[ranked]
    winners = job.scorer.pairs(query[np.zeros(len(top), int)], top, workers)
    return {
        "term": top.terms,
        job.measure.name: scores[ranked],
        "sense": synset_names(store, winners.right),
        "query_sense": synset_names(store, winners.left),
    }


def _everything(job: Job, query: Resolved) -> tuple[Resolved, MatrixFiller]:
    """All words for a word, or all synsets for a synset, as far as they could get a score."""
    store, options, as_words = job.store, job.options, bool(query.is_word[0])
    bits = pos_bits(store.info, query)[0]
    pos = "".join(p for i, p in enumerate(PARTS_OF_SPEECH) if job.measure.mixed or bits >> i & 1)

    def prepare() -> tuple[Resolved, MatrixFiller]:
        terms = _all_words(job) if as_words else resolved_synsets(store, np.arange(store.info.size))
        terms = only_pos(store.info, job.usable(select(store, terms, options, RIGHT)), pos)
        terms = terms[terms.found]
        return terms, job.scorer.against(terms)

    chosen = options["pos"], within_key(store, options), options["senses"], language(options, RIGHT)
    # Each holds tens of megabytes.
    return store.caches.get("nearest candidates", 8, (job.scorer, pos, as_words, *chosen), prepare)


def _all_words(job: Job) -> list[str]:
    lang = language(job.options, RIGHT)
    if lang in (None, job.store.info.language):
        return job.store.words()

    return words_in_language(job.store, lang)


def _is_itself(job: Job, query: Resolved, candidates: Resolved) -> Ints:
    """The candidates that are the query in any spelling or, for a word, its base form."""
    senses = candidates.senses
    sharing = np.flatnonzero(np.isin(senses.values, query.senses.values, kind="sort"))
    rows = np.unique(np.searchsorted(senses.starts, sharing, side="right") - 1)
    rows = rows[candidates.is_word[rows] == query.is_word[0]]
    if not query.is_word[0]:
        return rows
    if not query.found[0]:
        rows = np.flatnonzero(~candidates.found)
    text = query.terms[0]
    lemmas = [] if query.lang else lemmas_of(job.store, [text])[0]
    own = {word_key(text), *(lemma.text for lemma in lemmas)}
    same_language = candidates.lang == query.lang
    return rows[[same_language and word_key(word) in own for word in candidates.terms[rows]]]


def _best(scores: Floats, k: int, is_distance: bool) -> Ints:
    """The positions of the k best scores, best first. Ties keep their order."""
    # Rounding keeps the last bits of a float from breaking a true tie.
    keys = np.round(scores if is_distance else -scores, 12)
    cut = np.partition(keys, k - 1)[k - 1] if k <= len(keys) else np.nan
    close = np.flatnonzero(keys <= (np.inf if np.isnan(cut) else cut))
    return close[np.argsort(keys[close], kind="stable")[:k]]
