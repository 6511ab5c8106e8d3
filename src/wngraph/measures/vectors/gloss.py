"""gloss: how alike a text model finds two terms' definitions."""

import numpy as np

from wngraph._base.arrays import Array, Bools, Floats, Ints
from wngraph.engine.cosines import row_cosines, unit
from wngraph.engine.scorer import Measure, SenseScorer
from wngraph.measures.vectors.dense import DenseScorer, spelled_words, spellings
from wngraph.measures.vectors.models import BERT, MINILM
from wngraph.measures.walk.seeds import Weigher
from wngraph.stores.base import Store
from wngraph.stores.index import SEPARATOR
from wngraph.terms.options import Options
from wngraph.terms.resolved import Resolved

_BLOCK = 4096


class GlossScorer(DenseScorer):
    """A term's vector is the weighted mean of its senses' vectors, plus that of the bare word."""

    text_model = MINILM.embed

    def __init__(self, store: Store, _options: Options) -> None:
        self._index = store.index()
        self._weigh = Weigher(self._index)

    def knows(self, terms: Resolved) -> Bools:
        return terms.found | english_words(terms)

    def vectors(self, terms: Resolved, workers: int | None) -> Array:
        seeds, is_word = self._weigh(terms), english_words(terms)
        synsets, places = np.unique(seeds.senses.values, return_inverse=True)
        lemmas, definitions = (
            self._index.strings(name).take(synsets) for name in ("lemmas", "definition")
        )
        texts = [
            f"{names.replace(SEPARATOR, ', ').replace('_', ' ')}: {definition}"
            for names, definition in zip(lemmas, definitions, strict=True)
        ]
        embedded = MINILM.embed(texts + list(map(as_read, spellings(terms)[is_word])), workers)
        seeds = seeds._replace(senses=seeds.senses._replace(values=places))
        word_rows = len(texts) + np.cumsum(is_word) - 1
        vectors = np.empty((len(terms), MINILM.width), np.float32)
        for first in range(0, len(terms), _BLOCK):
            rows = np.arange(first, min(first + _BLOCK, len(terms)))
            senses, weights = seeds.take(rows)
            sums, found = np.zeros((len(rows), MINILM.width)), terms.found[rows]
            weighted = embedded[senses.values] * weights[:, None]
            sums[found] = unit(np.add.reduceat(weighted, senses.starts[:-1][found]))
            sums[is_word[rows]] += embedded[word_rows[rows][is_word[rows]]]
            vectors[rows] = unit(sums)
        return vectors


def as_read(word: str) -> str:
    """A word as a text model is given it."""
    return " ".join(word.lower().replace("_", " ").split())


def english_words(terms: Resolved) -> Bools:
    """The model would misread a word of another language, which thus has only its senses."""
    return spelled_words(terms) & (terms.lang is None)


class BertScorer(SenseScorer):
    """Yang and Yin's set-up: the best pair of senses, each embedded by its definition alone."""

    def __init__(self, store: Store, _options: Options) -> None:
        super().__init__(store, mixed=True)
        self._definitions = store.index().strings("definition")

    def synset_pairs(self, a: Ints, b: Ints, workers: int | None) -> Floats:
        synsets, places = np.unique(np.append(a, b), return_inverse=True)
        definitions = self._definitions.take(synsets)
        vectors = unit(BERT.embed(definitions, workers))
        vectors[[not text for text in definitions]] = np.nan
        return row_cosines(vectors, places[: len(a)], vectors, places[len(a) :])


GLOSS = Measure(
    "gloss",
    GlossScorer,
    "The cosine of MiniLM's vectors for two terms and their definitions.",
    pos="nvar",
    mixed=True,
    low=-1.0,
    any_word=True,
)
GLOSS_BERT = Measure(
    "gloss_bert",
    BertScorer,
    "The cosine of two definitions' mean token vectors in layer 11 of BERT base.",
    pos="nvar",
    mixed=True,
    low=-1.0,
    needs_wordnet=True,
)
