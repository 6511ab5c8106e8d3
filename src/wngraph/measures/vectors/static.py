"""vectors: the cosine of two words' vectors from the user's file."""

import numpy as np

from wngraph._base.arrays import Array, Bools
from wngraph.engine.cosines import unit
from wngraph.engine.scorer import Measure
from wngraph.errors import InputError
from wngraph.measures.vectors.dense import DenseScorer, spelled_words, spellings
from wngraph.measures.vectors.files import read_vectors
from wngraph.stores.base import Store
from wngraph.terms.options import Options
from wngraph.terms.resolved import Resolved


class StaticScorer(DenseScorer):
    def __init__(self, store: Store, options: Options) -> None:
        if options["vectors"] is None:
            raise InputError(
                "The measure vectors needs a word2vec, GloVe, fastText or PARAGRAM file. "
                "Name it with --vectors FILE, or vectors= in Python."
            )
        self._store, self._file = store, read_vectors(options["vectors"])

    def knows(self, terms: Resolved) -> Bools:
        vectors, places = self._distinct(terms, 1)
        return ~np.isnan(vectors[places, 0])

    def vectors(self, terms: Resolved, workers: int | None) -> Array:
        """A word has its own vector, and a synset the mean of its lemmas'."""
        vectors = self._of_words(spellings(terms).tolist())
        vectors[~spelled_words(terms)] = np.nan
        rows = np.flatnonzero(~terms.is_word & terms.found)
        synsets = self._store.synsets(terms.senses.take(rows).values) if len(rows) else []
        for row, synset in zip(rows, synsets, strict=True):
            vectors[row] = unit(np.nansum(self._of_words(list(synset.lemmas)), axis=0))
        return vectors

    def _of_words(self, words: list[str]) -> Array:
        rows = self._file.rows(words)
        vectors = np.full((len(rows), self._file.table.shape[1]), np.nan, np.float32)
        vectors[rows >= 0] = unit(self._file.table[rows[rows >= 0]])
        if self._file.subwords is not None:
            for i in np.flatnonzero(rows < 0):
                vectors[i] = unit(self._file.subwords.get_vector("_".join(words[i].split())))
        return vectors


VECTORS = Measure(
    "vectors",
    StaticScorer,
    "The cosine of two word vectors from a file.",
    pos="nvar",
    mixed=True,
    low=-1.0,
    any_word=True,
    options=("vectors",),
)
