"""hybrid: the embedding and a text model together, with weights fitted to human ratings."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from wngraph._base.arrays import Array, Bools, Floats, Ints
from wngraph.engine.scorer import MatrixFiller, Measure, OneByOne, Scored
from wngraph.engine.top_k import BoundedScorer
from wngraph.measures.embedding.leanings import (
    Leanings,
    all_oppositions,
    one_opposition,
    pair_oppositions,
)
from wngraph.measures.embedding.measure import EmbeddingScorer
from wngraph.measures.embedding.memory import VectorMemory
from wngraph.measures.embedding.products import Located, fill_cosines, one_cosine, pair_cosines
from wngraph.measures.vectors.dense import distinct_terms, spellings
from wngraph.measures.vectors.gloss import GlossScorer, as_read, english_words
from wngraph.measures.vectors.models import MINILM, PARAPHRASE
from wngraph.stores.base import Store
from wngraph.stores.index import SEPARATOR
from wngraph.terms.options import Options
from wngraph.terms.resolved import Resolved

__all__ = ["HYBRID", "HybridScorer"]


class Weights(NamedTuple):
    embedding: float
    text: float
    opposition: float
    slope: float  # these two are for a pair with a word that the graph lacks
    offset: float


# From scripts/fit_hybrid.py.
WEIGHTS = Weights(embedding=0.45, text=0.35, opposition=0.28, slope=0.74, offset=0.23)
WORD_SHARE = 0.4  # of the text cosine; the rest is gloss
_BLOCK = 2_000_000  # cells of a matrix in hand at once


class Parts(NamedTuple):
    embedding: Floats  # NaN if a term has no senses
    text: Floats
    opposition: Floats


class _Prepared(NamedTuple):
    """Some terms, as each part of the score needs them."""

    embedding: Located
    text: Located
    leanings: Leanings


class HybridScorer(BoundedScorer):
    """A weighted sum of the embedding's cosine, a text model's, and the terms' opposition.

    Examples
    --------
    >>> import wngraph
    >>> scores = wngraph.open().score("selfie", ["photo", "spoon"], measure="hybrid")
    >>> (scores > 0.55).tolist()
    [True, False]
    """

    text_model = MINILM.embed

    def __init__(self, store: Store, options: Options) -> None:
        self._embedding = EmbeddingScorer(store, options)
        self._gloss = GlossScorer(store, options)
        self._texts = VectorMemory(self.text_vectors)
        self._lemmas = store.index().strings("lemmas")

    def knows(self, terms: Resolved) -> Bools:
        return self._gloss.knows(terms)

    def pairs(self, left: Resolved, right: Resolved, workers: int | None) -> Scored:
        scores = combined(self.parts(left, right, workers))
        return Scored(scores, *np.full((3, len(left)), -1, np.int32))

    def parts(self, left: Resolved, right: Resolved, workers: int | None) -> Parts:
        (some_left, i), (some_right, j) = distinct_terms(left), distinct_terms(right)
        return self._parts(left[some_left], i, right[some_right], j, workers)

    def one_by_one(self) -> OneByOne:
        def prepare(term: Resolved) -> tuple[Any, ...]:
            embedding, text, leanings = self._prepared(term, None)
            return embedding.only(), text.only(), leanings.only()

        def score(left: tuple[Any, ...], right: tuple[Any, ...]) -> float:
            cosines = one_cosine(left[0], right[0]), one_cosine(left[1], right[1])
            parts = np.array([*cosines, one_opposition(left[2], right[2])])
            return float(combined(Parts(*parts[:, None]))[0])

        return OneByOne(prepare, score)

    def indexed(
        self, left: Resolved, i: Ints, right: Resolved, j: Ints, workers: int | None
    ) -> Floats:
        return combined(self._parts(left, i, right, j, workers))

    def against(self, columns: Resolved) -> MatrixFiller:
        prepared = cache(lambda workers: self._prepared(columns, workers))

        def fill(rows: Resolved, out: Array, workers: int | None) -> None:
            across, height = prepared(workers), max(1, _BLOCK // max(1, len(columns)))
            for first in range(0, len(rows), height):
                down = self._prepared(rows[first : first + height], workers)
                embedding, text = np.empty((2, *out[first : first + height].shape))
                fill_cosines(down.embedding, across.embedding, embedding, workers)
                fill_cosines(down.text, across.text, text, workers)
                opposition = all_oppositions(down.leanings, across.leanings)
                out[first : first + height] = combined(Parts(embedding, text, opposition))

        return fill

    def upper_bounds(self, query: Resolved, columns: Resolved, workers: int | None) -> Floats:
        """As if the text model saw no difference, so that it need read only the likely words."""
        self._embedding.against(columns)(query, cosines := np.empty((1, len(columns))), workers)
        return combined(Parts(cosines[0], np.ones(len(columns)), np.zeros(len(columns))))

    def term_facts(self, left: Resolved, right: Resolved) -> dict[str, float | str]:
        parts = self.parts(left, right, 1)
        if np.isnan(parts.embedding[0]):
            rule = f"a word has no senses, so {WEIGHTS.slope} text + {WEIGHTS.offset}"
            return {"text": float(parts.text[0]), "rule": rule}
        return {name: float(part[0]) for name, part in parts._asdict().items()}

    def text_vectors(self, terms: Resolved, workers: int | None) -> Array:
        """The vectors of gloss, joined to the paraphrase model's for the bare words.

        For a synset or a foreign word, the bare word is the first lemma of its first sense.
        """
        words, named = spellings(terms), np.flatnonzero(terms.found & ~english_words(terms))
        lemmas = self._lemmas.take(terms.senses.values[terms.senses.starts[named]])
        words[named] = [text.partition(SEPARATOR)[0] for text in lemmas]
        known, bare = self.knows(terms), np.zeros((len(terms), PARAPHRASE.width), np.float32)
        bare[known] = PARAPHRASE.embed(list(map(as_read, words[known])), workers)
        gloss = self._gloss.vectors(terms, workers)
        return np.hstack([gloss * (1 - WORD_SHARE) ** 0.5, bare * WORD_SHARE**0.5])

    def _prepared(self, terms: Resolved, workers: int | None) -> _Prepared:
        embedding = self._embedding.located(terms, workers)
        leanings = self._embedding.leanings(terms, workers)
        return _Prepared(embedding, self._texts.located(terms, workers), leanings)

    def _parts(
        self, left: Resolved, i: Ints, right: Resolved, j: Ints, workers: int | None
    ) -> Parts:
        a, b = self._prepared(left, workers), self._prepared(right, workers)
        return Parts(
            pair_cosines(a.embedding.take(i), b.embedding.take(j), workers),
            pair_cosines(a.text.take(i), b.text.take(j), workers),
            pair_oppositions(a.leanings, i, b.leanings, j, workers),
        )


def combined(parts: Parts, weights: Weights = WEIGHTS) -> Floats:
    """The score: 1, less what each part falls short by."""
    embedding, text, opposition = parts
    scores = 1 - weights.embedding * (1 - embedding) - weights.text * (1 - text)
    scores -= weights.opposition * opposition
    lacking = np.isnan(embedding)
    scores[lacking] = weights.slope * text[lacking] + weights.offset
    scores[lacking & (text == 1)] = 1
    return scores.clip(0, 1, out=scores)


HYBRID = Measure(
    "hybrid",
    HybridScorer,
    f"1 - {WEIGHTS.embedding} (1 - embedding) - {WEIGHTS.text} (1 - text) - {WEIGHTS.opposition} "
    "opposition, and at least 0.",
    pos="nvar",
    mixed=True,
    needs_wordnet=True,
    any_word=True,
)
