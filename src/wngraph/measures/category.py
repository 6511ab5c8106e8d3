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
from wngraph.measures.walk.measure import WALK_RELATED
from wngraph.measures.walk.seeds import Weigher
from wngraph.stores.base import Store
from wngraph.stores.embedded import embedded
from wngraph.stores.reach import DESCENDANTS
from wngraph.terms.options import Options
from wngraph.terms.resolved import Resolved, resolve

__all__ = ["CATEGORY", "CategoryScorer"]

# These were chosen on the odd rows of THINGS (Hebart et al. 2019).
_WALK, _PROTOTYPE, _IS_A = 0.6, 0.28, 0.12
_MODIFIER = 2.0
_PREPOSITIONS = {"of", "with", "without", "in", "on", "at", "for", "from", "to", "by", "and", "or"}
_ARTICLES = {"a", "an", "the"}


class CategoryScorer(Scorer):
    """How well a term a fits into a category b, ``0.6 walk + 0.28 cos(a, prototype) + 0.12 is-a``.

    The walk is ``walk_related``. The prototype is the mean embedding of everything that is a kind
    of b. Is-a is 1 if a sense of a is such a kind, and otherwise 0.

    If b is a phrase that is known only by its head, such as *kitchen tool*, its modifier joins the
    prototype and gives half of the walk. Is-a is then 1/2, since the graph cannot tell.

    Examples
    --------
    >>> import wngraph
    >>> scores = wngraph.open().score("deer", ["animal", "body part"], measure="category")
    >>> bool(scores[0] > scores[1])
    True
    """

    def __init__(self, store: Store, options: Options) -> None:
        self._store = store
        self._embedding = EmbeddingScorer(store, options)
        self._walk = WALK_RELATED.prepare(store, options)
        self._weigh = Weigher(store.index())

    def pairs(self, left: Resolved, right: Resolved, workers: int | None) -> Scored:
        scores = _score(*self._parts(left, right, workers))
        return Scored(scores, *np.full((3, len(left)), -1, np.int32))

    def term_facts(self, left: Resolved, right: Resolved) -> dict[str, float | str]:
        parts = zip(("walk", "cosine", "is-a"), self._parts(left, right, 1), strict=True)
        return {name: float(values[0]) for name, values in parts}

    def against(self, columns: Resolved) -> MatrixFiller:
        modifiers = self._modifiers(columns)
        walk_fillers = [self._walk.against(side) for side in (columns, modifiers)]
        prototypes = cache(lambda workers: self._prototypes(columns, modifiers, workers))

        def fill(rows: Resolved, out: Array, workers: int | None) -> None:
            walks = np.empty((2, *out.shape))
            for fill_walks, part in zip(walk_fillers, walks, strict=True):
                fill_walks(rows, part, workers)
            cosines = all_cosines(self._embedding.vectors(rows, workers), prototypes(workers))
            is_a = np.zeros(out.shape)
            is_a.flat[self._kinds(rows, columns)] = 1
            out[:] = _score(_both(*walks), cosines, np.where(columns.by_head, 0.5, is_a))

        return fill

    def _parts(self, left: Resolved, right: Resolved, workers: int | None) -> tuple[Floats, ...]:
        """The three numbers of the formula, row against row."""
        (rows, i), (columns, j) = distinct_terms(left), distinct_terms(right)
        terms, categories = left[rows], right[columns]
        modifiers = self._modifiers(categories)
        walks = _both(*(self._walk.scores(left, side, workers) for side in (right, modifiers[j])))
        vectors = self._embedding.vectors(terms, workers)
        cosines = row_cosines(vectors, i, self._prototypes(categories, modifiers, workers), j)
        is_a = np.isin(i * len(categories) + j, self._kinds(terms, categories), kind="sort")
        return walks, cosines, np.where(right.by_head, 0.5, is_a)

    def _modifiers(self, categories: Resolved) -> Resolved:
        """The modifier of each phrase that is known by its head, and for the rest no term."""
        phrases = zip(categories.terms, categories.looked_up, categories.by_head, strict=True)
        words = [_modifier(phrase, head) if by_head else "" for phrase, head, by_head in phrases]
        return resolve(self._store, words)

    def _prototypes(self, categories: Resolved, modifiers: Resolved, workers: int | None) -> Array:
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
        extra = np.nan_to_num(self._embedding.vectors(modifiers, workers))
        return unit(unit(sums) + _MODIFIER * extra)

    def _kinds(self, terms: Resolved, categories: Resolved) -> Ints:
        """The cells of the matrix whose term is a kind of their category."""
        senses = categories.senses
        naming = Ragged.from_pairs(senses.values, senses.owners(), self._store.info.size)
        above = ancestors_of(embedded(self._store), terms.senses)
        hits = naming.take(above.values)
        return above.owners()[hits.owners()] * len(categories) + hits.values


def _score(walks: Floats, cosines: Floats, is_a: Floats) -> Floats:
    return np.minimum(_WALK * walks + _PROTOTYPE * cosines + _IS_A * is_a, 1)


def _both(head: Floats, modifier: Floats) -> Floats:
    return np.where(np.isnan(modifier), head, (head + modifier) / 2)


def _modifier(phrase: str, head: str) -> str:
    """The last word of a phrase that says something, other than its head.

    >>> _modifier("parts of a car", "parts"), _modifier("small kitchen tool", "tool")
    ('car', 'kitchen')
    """
    others = {*_PREPOSITIONS, *_ARTICLES, *word_key(head).split("_")}
    words = re.findall(r"[^\W_]+", phrase.lower())
    return next((word for word in reversed(words) if word not in others), "")


CATEGORY = Measure(
    "category",
    CategoryScorer,
    "How well a fits into the category b: 0.6 walk + 0.28 cosine with b's kinds + 0.12 is-a.",
    pos="nvar",
    mixed=True,
    low=-_PROTOTYPE,
    symmetric=False,
    needs_wordnet=True,
)
