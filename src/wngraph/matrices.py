"""Every term against every other, and the nearest neighbours of one."""

import warnings
from typing import Any

import numpy as np

from wngraph.arrays import Array, Floats, Ints
from wngraph.comparison import synset_names
from wngraph.engine.scorer import MatrixFiller
from wngraph.errors import InputError, UnscoredWarning
from wngraph.home import size_text
from wngraph.job import Job
from wngraph.morphology import lemmas_of
from wngraph.options import LEFT, RIGHT, only_pos
from wngraph.records import PARTS_OF_SPEECH, word_key
from wngraph.terms import Resolved, Term, Terms, is_single, pos_bits, resolve, resolved_synsets

_BLOCK_CELLS = 20_000_000  # between chances to answer Ctrl-C
_ALWAYS_FITS = 2**27  # bytes


def matrix(
    job: Job, rows: Terms, columns: Terms, *, dtype: Any, distance: bool, out: Array | None
) -> Array:
    store, options = job.store, job.options
    if not is_single(options.pos):
        raise InputError("A matrix takes one part of speech, not one for each row.")
    a = options.resolve(store, rows, LEFT)
    b = a if columns is None else options.resolve(store, columns, RIGHT)
    out = _checked(out, (len(a), len(b))) if out is not None else _allocated(len(a), len(b), dtype)
    if distance:
        _check_all_found(job, a, b)
    else:
        _warn_of_unknown(job, a, b)
    a, b = job.usable(a), job.usable(b)
    fill = job.scorer.against(b)
    converts = distance and not job.measure.is_distance
    if converts:
        own_a, own_b = (job.scorer.scores(side, side, options.workers) for side in (a, b))
    height = max(1, _BLOCK_CELLS // max(1, len(b)))
    for first in range(0, len(a), height):
        block = np.asarray(out[first : first + height])
        fill(a[first : first + height], block, options.workers)
        if converts:
            own = (own_a[first : first + height, None] + own_b) / 2
            np.maximum(own.astype(block.dtype) - block, 0, out=block)
        if distance and np.isnan(block).any():
            i, j = np.argwhere(np.isnan(block))[0]
            reason = job.why_not(a[first + i], b[j])
            raise InputError(f"A distance matrix needs every cell, and {reason}")
    return out


def nearest(job: Job, term: Term, k: int, among: Terms) -> dict[str, Array]:
    """The columns of ``Graph.nearest``."""
    if not isinstance(k, int | np.integer) or k < 1:
        raise InputError(f"k must be a whole number from 1 up, not {k!r}.")
    store, workers = job.store, job.options.workers
    known = job.known(term, LEFT)
    query = job.usable(known)
    if not (query.found[0] or job.measure.any_word):
        raise InputError(job.why_not(known, known))
    if among is None:
        candidates, fill = _everything(job, query)
    else:
        candidates = job.usable(job.options.resolve(store, among, RIGHT))
        fill = job.scorer.against(candidates)
    itself = _is_itself(job, query, candidates)
    scores = job.scorer.leaders(query, candidates, k + len(itself), workers)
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
        terms = only_pos(store, job.usable(options.resolve(store, terms, RIGHT)), pos)
        terms = terms[terms.found]
        return terms, job.scorer.against(terms)

    tops = (
        None if options.within is None else resolve(store, options.within).senses.values.tobytes()
    )
    key = (job.scorer, pos, as_words, options.pos, tops, options.senses, options.language(RIGHT))
    recent: dict[Any, tuple[Resolved, MatrixFiller]] = store.cached("nearest", dict)
    if key not in recent and len(recent) >= 8:  # each holds tens of megabytes
        recent.clear()
    return recent.get(key) or recent.setdefault(key, prepare())


def _all_words(job: Job) -> list[str]:
    lang = job.options.language(RIGHT)
    if lang in (None, job.store.info.language):
        return job.store.cached("words", job.store.words)
    from wngraph.languages import foreign_words

    return foreign_words(job.store, lang)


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


def _unknown(job: Job, *sides: Resolved) -> list[str]:
    lacking = (side.terms[~job.scorer.knows(job.usable(side))] for side in sides)
    return list(dict.fromkeys(text for texts in lacking for text in texts))


def _describe(job: Job, unknown: list[str]) -> str:
    shown = ", ".join(map(repr, unknown[:5])) + (", ..." if len(unknown) > 5 else "")
    return f"{len(unknown):,} term(s) have no sense that {job.measure.name} can score: {shown}"


def _warn_of_unknown(job: Job, *sides: Resolved) -> None:
    if unknown := _unknown(job, *sides):
        message = f"{_describe(job, unknown)}. Their cells are NaN."
        warnings.warn(message, UnscoredWarning, stacklevel=4)


def _check_all_found(job: Job, *sides: Resolved) -> None:
    if unknown := _unknown(job, *sides):
        raise InputError(f"A distance matrix needs every cell, and {_describe(job, unknown)}.")


def _allocated(height: int, width: int, dtype: Any) -> Array:
    size = height * width * _float_type(dtype).itemsize
    if size > _ALWAYS_FITS:
        import psutil

        if size > (free := psutil.virtual_memory().available):
            raise InputError(
                f"A {height:,} x {width:,} matrix takes {size_text(size)}, and "
                f"{size_text(free)} of memory is free. Use float32, fewer rows at a time, "
                "or write it to a .npy file."
            )
    return np.empty((height, width), dtype)


def _checked(out: Array, shape: tuple[int, int]) -> Array:
    _float_type(out.dtype)
    if out.shape != shape or not (out.flags.c_contiguous and out.flags.writeable):
        raise InputError(f"out must be a writable C-ordered array of shape {shape}.")
    return out


def _float_type(dtype: Any) -> np.dtype[Any]:
    if dtype not in (np.float32, np.float64, "float32", "float64", float):
        raise InputError(f"dtype is float64 or float32, not {dtype!r}.")
    return np.dtype(dtype)
