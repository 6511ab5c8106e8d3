"""category: how well a term fits into the category that another term names."""

import re
from functools import cache

import numpy as np

from wngraph._base.arrays import Array, Bools, Floats, Ints, Ragged
from wngraph._base.records import word_key
from wngraph.engine.ancestry import ancestors_of
from wngraph.engine.cosines import unit
from wngraph.engine.scorer import MatrixFiller, Measure, Scored, Scorer
from wngraph.measures.embedding.measure import EmbeddingScorer
from wngraph.measures.embedding.products import Located, fill_cosines
from wngraph.measures.embedding.table import Quantised, table
from wngraph.measures.vectors.dense import distinct_terms
from wngraph.measures.walk.measure import WALK_RELATED
from wngraph.measures.walk.seeds import Weigher
from wngraph.stores.base import Store
from wngraph.stores.embedded import embedded
from wngraph.stores.reach import DESCENDANTS, Leg
from wngraph.terms.options import Options
from wngraph.terms.resolved import Resolved, resolve

__all__ = ["CATEGORY", "CategoryScorer"]

# From scripts/fit_category.py.
_WALK, _COSINE, _IS_A = 0.52, 0.33, 0.15
_TYPICAL, _NEAREST = 1500, 3  # synsets

_TERMS_AT_ONCE, _CATEGORIES_AT_ONCE = 512, 32
_PARTS = Leg(backward=("PART_HOLONYM",))
_PREPOSITIONS = {"of", "with", "without", "in", "on", "at", "for", "from", "to", "by", "and", "or"}
_ARTICLES = {"a", "an", "the"}


class CategoryScorer(Scorer):
    """How well a term a fits into a category b, ``0.52 walk + 0.33 cosine + 0.15 is-a``.

    The walk is ``walk_related``. The prototype of b is the mean embedding of all its kinds, and
    the 1,500 synsets nearest to that are typical of b. The cosine is a's mean with the three of
    those that are nearest to a. Is-a is 1 if a sense of a is a kind of b, and otherwise 0.

    If b is a phrase that is known only by its head, such as *kitchen tool*, its modifier joins the
    prototype and gives half of the walk. Is-a is then 1/2, since the graph cannot tell. It can
    tell for *part of a car*, whose kinds are the parts that a car has or inherits.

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
        typical = cache(lambda workers: self._typical(columns, modifiers, workers))

        def fill(rows: Resolved, out: Array, workers: int | None) -> None:
            walks = np.empty((2, *out.shape))
            for fill_walks, part in zip(walk_fillers, walks, strict=True):
                fill_walks(rows, part, workers)
            terms, cosines = self._embedding.located(rows, workers), np.empty(out.shape)
            for column, synsets in enumerate(typical(workers)):
                cosines[:, column] = _nearest_cosines(terms, synsets)
            is_a = np.zeros(out.shape)
            is_a.flat[self._kinds(rows, columns, modifiers)] = 1
            out[:] = _score(_both(*walks), cosines, np.where(_is_vague(columns), 0.5, is_a))

        return fill

    def _parts(self, left: Resolved, right: Resolved, workers: int | None) -> tuple[Floats, ...]:
        """The three numbers of the formula, row against row."""
        (rows, i), (columns, j) = distinct_terms(left), distinct_terms(right)
        terms, categories = left[rows], right[columns]
        modifiers = self._modifiers(categories)
        walks = _both(*(self._walk.scores(left, side, workers) for side in (right, modifiers[j])))
        located, cosines = self._embedding.located(terms, workers), np.empty(len(left))
        pairs_of = Ragged.from_pairs(j, np.arange(len(j)), len(categories))
        for column, synsets in enumerate(self._typical(categories, modifiers, workers)):
            some = pairs_of.row(column)
            cosines[some] = _nearest_cosines(located.take(i[some]), synsets)
        kinds = self._kinds(terms, categories, modifiers)
        is_a = np.isin(i * len(categories) + j, kinds, kind="sort")
        return walks, cosines, np.where(_is_vague(categories)[j], 0.5, is_a)

    def _modifiers(self, categories: Resolved) -> Resolved:
        """The modifier of each phrase that is known by its head, and for the rest no term."""
        phrases = zip(categories.terms, categories.looked_up, categories.by_head, strict=True)
        words = [_modifier(phrase, head) if by_head else "" for phrase, head, by_head in phrases]
        return resolve(self._store, words)

    def _typical(
        self, categories: Resolved, modifiers: Resolved, workers: int | None
    ) -> list[Located]:
        """For each category, the synsets that are nearest to its prototype."""
        quantised, size = table(self._store, workers).quantised, self._store.info.size
        synsets = Located(quantised, np.flatnonzero(~np.isnan(quantised.scales[:size])))
        prototypes = Quantised.of(np.nan_to_num(self._prototypes(categories, modifiers, workers)))
        count, typical = min(_TYPICAL, len(synsets.rows)), []
        for first in range(0, len(categories), _CATEGORIES_AT_ONCE):
            some = np.arange(first, min(first + _CATEGORIES_AT_ONCE, len(categories)))
            cosines = np.empty((len(some), len(synsets.rows)))
            fill_cosines(Located(prototypes, some), synsets, cosines, workers)
            typical += [synsets.take(np.argpartition(row, -count)[-count:]) for row in cosines]
        return typical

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
        return unit(unit(sums) + extra)

    def _kinds(self, terms: Resolved, categories: Resolved, modifiers: Resolved) -> Ints:
        """The cells of the matrix whose term is a kind of their category."""
        store = embedded(self._store)
        named = categories.senses.keep(~categories.by_head[categories.senses.owners()])
        kinds = _cells(ancestors_of(store, terms.senses), named, store.info.size)
        wholes = modifiers.senses.keep(_names_parts(categories)[modifiers.senses.owners()])
        wholes = ancestors_of(store, wholes)
        steps = store.follow(_PARTS, wholes.values)
        parts = Ragged.from_pairs(wholes.owners()[steps.rows], steps.nodes, len(categories))
        return np.append(kinds, _cells(terms.senses, parts, store.info.size))


def _score(walks: Floats, cosines: Floats, is_a: Floats) -> Floats:
    return np.minimum(_WALK * walks + _COSINE * cosines + _IS_A * is_a, 1)


def _cells(rows: Ragged, columns: Ragged, synsets: int) -> Ints:
    """The cells of the matrix whose row and column share a synset."""
    hits = Ragged.from_pairs(columns.values, columns.owners(), synsets).take(rows.values)
    return rows.owners()[hits.owners()] * columns.size + hits.values


def _nearest_cosines(terms: Located, synsets: Located) -> Floats:
    """Each term's mean cosine with the few of these synsets that are nearest to it."""
    means, count = np.empty(len(terms.rows)), min(_NEAREST, len(synsets.rows))
    for first in range(0, len(means), _TERMS_AT_ONCE):
        some = np.arange(first, min(first + _TERMS_AT_ONCE, len(means)))
        cosines = np.empty((len(some), len(synsets.rows)))
        fill_cosines(terms.take(some), synsets, cosines, 1)
        means[some] = np.sort(np.partition(cosines, -count)[:, -count:]).mean(axis=1)
    return means


def _names_parts(categories: Resolved) -> Bools:
    """Which are phrases such as "bicycle parts"."""
    heads = list(map(word_key, categories.looked_up))
    return categories.by_head & np.isin(heads, ["part", "parts"])


def _is_vague(categories: Resolved) -> Bools:
    """Which are phrases whose kinds the graph cannot tell."""
    return categories.by_head & ~_names_parts(categories)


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
    "How well a fits into the category b: 0.52 walk + 0.33 cosine + 0.15 is-a.",
    pos="nvar",
    mixed=True,
    low=-_COSINE,
    symmetric=False,
    needs_wordnet=True,
)
