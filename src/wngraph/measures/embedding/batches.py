"""Batches of rows to train on: small groups of related terms, which are unrelated to each other."""

import numpy as np
from scipy.sparse import csr_array

from wngraph._base.arrays import Floats, Ints, Ragged
from wngraph.measures.embedding.rows import Rows
from wngraph.stores.index import Index

BATCH = 256  # rows
COMPANIONS = 11  # drawn for each anchor
TO_ANTONYM = 0.3  # the chance that a companion is drawn from a synset's antonym instead

_ANCHORS = 30  # enough to fill a batch, though companions repeat


class Batches:
    """Draws an anchor by its importance, and then companions from where its walk goes."""

    def __init__(self, index: Index, rows: Rows, walks: csr_array) -> None:
        size, (senses, weights) = index.info.size, rows.seeds
        importance = 1 + 3 * np.sqrt(rows.tags.clip(max=50)) + (senses.lengths() > 1)
        self._importance = np.cumsum(importance) / importance.sum()
        shares = importance[senses.owners()] * weights
        self._terms = Ragged.from_pairs(senses.values, senses.owners(), size)
        self._shares = shares[np.argsort(senses.values, kind="stable")]
        self._appeal = np.sqrt(np.bincount(senses.values, shares, walks.shape[1]))
        self._antonyms = index.neighbours(("ANTONYM",), ("ANTONYM",))
        self._walks = walks
        self._share_sums = _running_sums(self._shares)

    def draw(self, number: int) -> Ints:
        """The batch of this number, which is always the same."""
        random = np.random.default_rng(number).random
        anchors = np.searchsorted(self._importance[:-1], random(_ANCHORS))
        walks = self._walks[anchors]
        owners = np.repeat(np.arange(_ANCHORS), COMPANIONS)
        sums = _running_sums(walks.data * self._appeal[walks.indices])
        synsets = walks.indices[_choose(walks.indptr, sums, owners, random(len(owners)))]
        first, last = self._antonyms.starts[synsets], self._antonyms.starts[synsets + 1]
        moves = (last > first) & (random(len(owners)) < TO_ANTONYM)
        places = first + (random(len(owners)) * (last - first)).astype(int)
        synsets[moves] = self._antonyms.values[places[moves]]
        chosen = _choose(self._terms.starts, self._share_sums, synsets, random(len(owners)))
        drawn = np.column_stack([anchors, self._terms.values[chosen].reshape(_ANCHORS, -1)]).ravel()
        return drawn[np.sort(np.unique(drawn, return_index=True)[1])[:BATCH]]


def _running_sums(weights: Floats) -> Floats:
    return np.append(0, np.cumsum(weights))


def _choose(starts: Ints, sums: Floats, rows: Ints, chances: Floats) -> Ints:
    """One entry of each of these rows of a ragged array, in proportion to its weight."""
    low, high = sums[starts[rows]], sums[starts[rows + 1]]
    places = np.searchsorted(sums, low + chances * (high - low), side="right") - 1
    return np.minimum(places, starts[rows + 1] - 1)
