"""embedding: the cosine of two terms' vectors in a table that is trained on the wordnet itself."""

from functools import cache

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints, Ragged, starts_run
from wngraph._base.records import PARTS_OF_SPEECH
from wngraph.engine.cosines import unit
from wngraph.engine.scorer import MatrixFiller, Measure, OneByOne
from wngraph.measures.embedding.leanings import Leanings
from wngraph.measures.embedding.products import Located, fill_cosines, one_cosine, pair_cosines
from wngraph.measures.embedding.table import Quantised, Table, table
from wngraph.measures.vectors.dense import DenseScorer, distinct_terms
from wngraph.measures.walk.seeds import Seeds, Weigher
from wngraph.stores.base import Store
from wngraph.terms.options import Options
from wngraph.terms.resolved import Resolved

__all__ = ["EMBEDDING", "EmbeddingScorer"]

_BLOCK = 8192  # vectors summed at once


class EmbeddingScorer(DenseScorer):
    """The cosine of two vectors that were trained to imitate the measure walk.

    Examples
    --------
    >>> import wngraph
    >>> scores = wngraph.open().score("big", ["large", "small"], measure="embedding")
    >>> (scores > 0.5).tolist()
    [True, False]
    """

    def __init__(self, store: Store, _options: Options) -> None:
        self._store = store
        self._weigh = Weigher(store.index())

    def vectors(self, terms: Resolved, workers: int | None) -> Array:
        quantised, rows = self.located(terms, workers)
        return unit(quantised.vectors[rows])

    def scores(self, left: Resolved, right: Resolved, workers: int | None) -> Floats:
        return pair_cosines(self.located(left, workers), self.located(right, workers), workers)

    def indexed(
        self, left: Resolved, i: Ints, right: Resolved, j: Ints, workers: int | None
    ) -> Floats:
        a, b = self.located(left, workers), self.located(right, workers)
        return pair_cosines(a.take(i), b.take(j), workers)

    def one_by_one(self) -> OneByOne:
        return OneByOne(lambda term: self.located(term, None).only(), one_cosine)

    def against(self, columns: Resolved) -> MatrixFiller:
        across = cache(lambda workers: self.located(columns, workers))

        def fill(rows: Resolved, out: Array, workers: int | None) -> None:
            fill_cosines(self.located(rows, workers), across(workers), out, workers)

        return fill

    def located(self, terms: Resolved, workers: int | None) -> Located:
        """Each term's vector. One with no row of its own gets a sum of rows."""
        trained = table(self._store, workers)
        rows = trained.rows(terms.senses)
        if not len(lacking := np.flatnonzero((rows < 0) & terms.found)):
            return Located(trained.quantised, rows)
        firsts, places = distinct_terms(terms[lacking])
        sums = _sums(trained.quantised, self._parts(terms[lacking[firsts]], trained))
        used, rows = np.unique(rows, return_inverse=True)
        rows[lacking] = len(used) + places
        both = zip(trained.quantised.take(used), sums, strict=True)
        return Located(Quantised(*map(np.concatenate, both)), rows)

    def leanings(self, terms: Resolved, workers: int | None) -> Leanings:
        """Each term's leanings. One with no row of its own gets a sum of rows."""
        trained = table(self._store, workers)
        rows = trained.rows(terms.senses)
        if not len(lacking := np.flatnonzero((rows < 0) & terms.found)):
            return trained.leanings.take(rows)
        own = Seeds(Ragged.singles(rows), np.ones(len(rows)))
        places = np.arange(len(rows))
        places[lacking] = len(rows) + np.arange(len(lacking))
        return trained.leanings.sums(own.joined(self._parts(terms[lacking], trained)).take(places))

    def _parts(self, terms: Resolved, trained: Table) -> Seeds:
        """The weighted rows that stand in for terms with no row of their own.

        A part of speech with all its senses has a row. Otherwise each sense has its synset's.
        """
        senses, weights = self._weigh(terms)
        groups = senses.owners() * len(PARTS_OF_SPEECH) + self._store.info.pos_places(senses.values)
        starts = np.append(np.flatnonzero(starts_run(groups)), len(groups))
        by_pos = Ragged(starts, senses.values)
        rows = trained.rows(by_pos)[by_pos.owners()]
        return Seeds(senses._replace(values=np.where(rows < 0, senses.values, rows)), weights)


def _sums(quantised: Quantised, parts: Seeds) -> Quantised:
    sums = np.empty((parts.size, quantised.vectors.shape[1]), np.float32)
    for first in range(0, parts.size, _BLOCK):
        rows, weights = parts.take(np.arange(first, min(first + _BLOCK, parts.size)))
        vectors, scales = quantised.take(rows.values)
        weighted = vectors * (weights * scales).astype(np.float32)[:, None]
        sums[first : first + _BLOCK] = np.add.reduceat(weighted, rows.starts[:-1])
    return Quantised.of(sums)


EMBEDDING = Measure(
    "embedding",
    EmbeddingScorer,
    "The cosine of two vectors that were trained to imitate walk.",
    pos="nvar",
    mixed=True,
    low=-1.0,
    needs_wordnet=True,
)
