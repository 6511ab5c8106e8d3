"""Moves word vectors so that they agree with a wordnet's synonyms, antonyms and hypernyms."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wngraph._base.arrays import Array, Ints
from wngraph._base.home import say
from wngraph._base.jit import Kernel
from wngraph.errors import InputError
from wngraph.measures.vectors.files import Vectors
from wngraph.stores.index import Index

_SWEEPS = 10
_STEPS, _RATE = 20, 0.1
_NEAR = 0.8  # words that start with a higher cosine than this are kept as close as they were
_MOST_NEAR = 100  # for each word, which keeps memory linear even if all vectors are alike
_BLOCK_CELLS = 1 << 24


class Constraints(NamedTuple):
    """Symmetric Boolean matrices over the rows of a table of vectors."""

    alike: csr_array
    opposite: csr_array


def fit(index: Index, vectors: Vectors, method: str, *, hypernyms: bool) -> Vectors:
    """The same words, with unit vectors fitted by one of METHODS."""
    wanted = constraints(index, vectors, hypernyms=hypernyms)
    alike, opposite = (links.nnz // 2 for links in wanted)
    if not alike + opposite:
        raise InputError(
            f"No two of these {len(vectors.words):,} words are linked in {index.info.title}, so "
            f"there is nothing to fit. The first are: {', '.join(vectors.words[:3])}."
        )
    say(f"Fitting {len(vectors.words):,} words ({alike:,} like pairs, {opposite:,} opposite) ...")
    return Vectors(vectors.words, METHODS[method](vectors.table, wanted))


def constraints(index: Index, vectors: Vectors, *, hypernyms: bool) -> Constraints:
    """Words in one synset or across a hypernym link are alike, unless they are opposite."""
    senses, size = index.ragged("senses"), len(vectors.words)
    rows = vectors.rows(index.strings("word").tolist())
    rows[
        np.count_nonzero(vectors.table, axis=1)[rows] == 0
    ] = -1  # zeros have no direction to move from
    members = _matrix(rows[senses.owners()], senses.values, (size, index.info.size))

    def across(link: str) -> csr_array:
        return members @ _matrix(*index.links((link,), (link,)), (index.info.size,) * 2) @ members.T

    alike, opposite = members @ members.T, across("ANTONYM")
    if hypernyms:
        alike += across("HYPERNYM")
    itself = _matrix(np.arange(size), np.arange(size), (size, size))
    return Constraints(alike > opposite + itself, opposite > itself)


def retrofit(table: Array, wanted: Constraints) -> Array:
    """Draw each word halfway from where it began to the mean of the words like it.

    Faruqui and others (2015), "Retrofitting word vectors to semantic lexicons", NAACL.
    """
    start = _normalised(table)
    fitted, alike = start.copy(), wanted.alike
    for _ in range(_SWEEPS):
        _sweep(0.2 * alike.nnz * table.shape[1], alike.indptr, alike.indices, start, fitted)
    return _normalised(fitted)


def counterfit(table: Array, wanted: Constraints) -> Array:
    """Push antonyms apart, pull like words together, and keep near words as near as they were.

    Mrkšić and others (2016), "Counter-fitting word vectors to linguistic constraints", NAACL.
    """
    fitted = _normalised(table)
    linked = np.flatnonzero(np.diff((wanted.alike + wanted.opposite).indptr))
    kinds = wanted.opposite, wanted.alike, _near(fitted, linked) > wanted.opposite
    i, j = np.concatenate([kind.nonzero() for kind in kinds], axis=1)
    i, j, kind = (a[i < j] for a in (i, j, np.repeat([0, 1, 2], [kind.nnz for kind in kinds])))
    # A pair is pulled (1) or pushed (-1) for as long as its cosine falls short of its goal.
    pulls = np.where(kind == 0, -1, 1).astype(np.float32)
    goals = np.choose(kind, [0, 1, _cosines(fitted, i, j)])
    size = len(table)
    for _ in range(_STEPS):
        cosines = _cosines(fitted, i, j)
        active = pulls * (goals - cosines) > 1e-6
        a, b = np.append(i[active], j[active]), np.append(j[active], i[active])
        counts = np.bincount(a, minlength=size).astype(np.float32)
        shares = _RATE * np.tile(pulls[active], 2) / counts[a]
        # The gradient of cos(u, v) for u is v - u cos(u, v).
        moves = csr_array((shares, (a, b)), (size, size)) @ fitted
        fitted *= 1 - np.einsum("ij,ij->i", moves, fitted)[:, None]
        fitted += moves
        fitted = _normalised(fitted)
    return fitted


METHODS = {"counterfit": counterfit, "retrofit": retrofit}


def _matrix(rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    there = (rows >= 0) & (columns >= 0)
    return csr_array((there[there], (rows[there], columns[there])), shape)


def _normalised(table: Array) -> Array:
    lengths = np.sqrt(np.einsum("ij,ij->i", table, table))
    return table / np.where(lengths > 0, lengths, 1)[:, None]


def _cosines(table: Array, i: Ints, j: Ints) -> Array:
    parts = len(i) // 1024 + 1
    blocks = zip(np.array_split(i, parts), np.array_split(j, parts), strict=True)
    return np.concatenate([np.einsum("ij,ij->i", table[a], table[b]) for a, b in blocks])


def _near(table: Array, words: Ints) -> csr_array:
    """The pairs of one of these words and any other that are near."""
    found = [np.empty((2, 0), np.int64)]
    height = max(256, _BLOCK_CELLS // len(table))
    for first in range(0, len(words), height):
        some = words[first : first + height]
        cosines = table[some] @ table.T
        cosines[np.arange(len(some)), some] = 0
        near = cosines > _NEAR
        for row in np.flatnonzero(np.count_nonzero(near, axis=1) > _MOST_NEAR):
            near[row, np.argpartition(cosines[row], -_MOST_NEAR)[:-_MOST_NEAR]] = False
        rows, columns = np.divmod(np.flatnonzero(near), len(table))
        found.append(np.array([some[rows], columns]))
    i, j = np.concatenate(found, axis=1)
    return _matrix(np.append(i, j), np.append(j, i), (len(table), len(table)))


@Kernel
def _sweep(starts: Ints, neighbours: Ints, start: Array, fitted: Array) -> None:
    for word in range(len(starts) - 1):
        count = starts[word + 1] - starts[word]
        if count:
            for k in range(start.shape[1]):
                fitted[word, k] = start[word, k] / 2
            for place in range(starts[word], starts[word + 1]):
                other = neighbours[place]
                for k in range(start.shape[1]):
                    fitted[word, k] += fitted[other, k] * (0.5 / count)
