"""category: how well a term fits into the category that another term names."""

import re
from functools import cache

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints, Ragged
from wngraph._base.records import word_key
from wngraph.engine.ancestry import ancestors_of
from wngraph.engine.cosines import all_cosines, row_cosines, unit
from wngraph.engine.scorer import MatrixFiller, Measure, Scored, Scorer
from wngraph.measures.embedding.measure import EmbeddingScorer
from wngraph.measures.embedding.table import table
from wngraph.measures.vectors.dense import distinct_terms
from wngraph.measures.walk.seeds import Weigher
from wngraph.stores.base import Store
from wngraph.stores.embedded import embedded
from wngraph.stores.reach import DESCENDANTS
from wngraph.terms.options import Options
from wngraph.terms.resolved import Resolved, resolve

__all__ = ["CATEGORY", "CategoryScorer"]

# Both were chosen on the odd rows of THINGS (Hebart et al. 2019).
_IS_A = 0.25
_MODIFIER = 2.0
_PREPOSITIONS = {"of", "with", "without", "in", "on", "at", "for", "from", "to", "by", "and", "or"}
_ARTICLES = {"a", "an", "the"}


class CategoryScorer(Scorer):
    """How well a term a fits into a category b, ``0.75 cos(a, prototype) + 0.25 sqrt(share)``.

    The prototype is the mean embedding of everything that is a kind of b. The share is that of a's
    senses, weighted by how common they are, that are kinds of b. If b is a phrase that is known
    only by its head, such as *kitchen tool*, its other words are added to the prototype, and the
    share is 0, since not every tool is a kitchen tool.

    Examples
    --------
    >>> import wngraph
    >>> scores = wngraph.open().score("deer", ["animal", "body part"], measure="category")
    >>> (scores > 0.5).tolist()
    [True, False]
    """

    def __init__(self, store: Store, options: Options) -> None:
        self._store = store
        self._embedding = EmbeddingScorer(store, options)
        self._weigh = Weigher(store.index())

    def pairs(self, left: Resolved, right: Resolved, workers: int | None) -> Scored:
        scores = self.indexed(left, np.arange(len(left)), right, np.arange(len(right)), workers)
        return Scored(scores, *np.full((3, len(left)), -1, np.int32))

    def indexed(
        self, left: Resolved, i: Ints, right: Resolved, j: Ints, workers: int | None
    ) -> Floats:
        (rows, places_a), (columns, places_b) = distinct_terms(left), distinct_terms(right)
        left, i, right, j = left[rows], places_a[i], right[columns], places_b[j]
        vectors = self._embedding.vectors(left, workers)
        cosines = row_cosines(vectors, i, self._prototypes(right, workers), j)
        cells, shares = self._shares(left, right)
        places = np.searchsorted(cells, wanted := i * len(right) + j)
        found = np.append(cells, -1)[places] == wanted
        return (1 - _IS_A) * cosines + _IS_A * np.sqrt(found * np.append(shares, 0)[places])

    def against(self, columns: Resolved) -> MatrixFiller:
        prototypes = cache(lambda workers: self._prototypes(columns, workers))

        def fill(rows: Resolved, out: Array, workers: int | None) -> None:
            vectors = self._embedding.vectors(rows, workers)
            scores = (1 - _IS_A) * all_cosines(vectors, prototypes(workers))
            cells, shares = self._shares(rows, columns)
            scores.ravel()[cells] += _IS_A * np.sqrt(shares)
            out[:] = scores

        return fill

    def term_facts(self, left: Resolved, right: Resolved) -> dict[str, float | str]:
        cosines = all_cosines(self._embedding.vectors(left, 1), self._prototypes(right, 1))
        return {"cosine": float(cosines[0, 0]), "share": float(self._shares(left, right)[1].sum())}

    def _prototypes(self, categories: Resolved, workers: int | None) -> Array:
        quantised = table(self._store, workers).quantised
        senses, weights = self._weigh(categories)
        below = embedded(self._store).follow(DESCENDANTS, senses.values)
        kinds = Ragged.from_pairs(below.rows, below.nodes, len(weights))
        sums = np.zeros((len(categories), quantised.vectors.shape[1]))
        for sense, (row, weight) in enumerate(zip(senses.owners(), weights, strict=True)):
            vectors, scales = quantised.take(kinds.row(sense))
            total = np.einsum("i,ij->j", np.nan_to_num(scales), vectors)
            # A sense with many kinds below it is more likely to be meant as a category.
            sums[row] += weight * np.sqrt(len(vectors)) * total / (np.linalg.norm(total) or 1)
        prototypes = unit(sums)
        for row in np.flatnonzero(categories.by_head).tolist():
            words = _modifiers(categories.terms[row], categories.looked_up[row])
            vectors = self._embedding.vectors(resolve(self._store, words), workers)
            prototypes[row] = unit(prototypes[row] + _MODIFIER * np.nansum(vectors, axis=0))
        return prototypes

    def _shares(self, terms: Resolved, categories: Resolved) -> tuple[Ints, Floats]:
        """The cells of the matrix whose share is above 0, in order, and their shares."""
        senses, weights = self._weigh(terms)
        named = categories.senses.keep(~categories.by_head[categories.senses.owners()])
        naming = Ragged.from_pairs(named.values, named.owners(), self._store.info.size)
        above = ancestors_of(embedded(self._store), Ragged.singles(senses.values))
        hits = naming.take(above.values)
        pairs = np.unique(above.owners()[hits.owners()] << 32 | hits.values)
        sense, category = pairs >> 32, pairs & 0xFFFFFFFF
        cells = senses.owners()[sense] * len(categories) + category
        cells, places = np.unique(cells, return_inverse=True)
        return cells, np.bincount(places, weights[sense], len(cells)).clip(max=1)


def _modifiers(phrase: str, head: str) -> list[str]:
    """The words of a phrase that say something, other than its head.

    >>> _modifiers("parts of a car", "parts")
    ['car']
    """
    others = {*_PREPOSITIONS, *_ARTICLES, *word_key(head).split("_")}
    return [word for word in re.findall(r"[^\W_]+", phrase.lower()) if word not in others]


CATEGORY = Measure(
    "category",
    CategoryScorer,
    "How well a fits into the category b: 0.75 cosine with b's kinds + 0.25 sqrt(is-a share).",
    pos="nvar",
    mixed=True,
    low=-1.0,
    symmetric=False,
    needs_wordnet=True,
)
