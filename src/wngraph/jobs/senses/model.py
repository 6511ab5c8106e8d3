"""More evidence for a sense: how alike the text model finds its gloss and the word in context."""

from itertools import pairwise

import numpy as np

from wngraph._base.arrays import Array, Floats
from wngraph.engine.cosines import unit
from wngraph.jobs.senses.evidence import Evidence, Passage
from wngraph.measures.vectors.models import MINILM
from wngraph.stores.base import Store
from wngraph.stores.index import SEPARATOR
from wngraph.terms.resolved import Resolved

_LONGEST_SENTENCE = 100  # tokens; a longer one is read in parts
_PHRASE = 2  # tokens on either side


def in_list(store: Store, terms: Resolved, workers: int | None) -> Evidence:
    words = MINILM.embed([_spaced(term) for term in terms.terms], workers).astype(np.float32)
    words[~terms.is_word | bool(terms.lang)] = 0  # the model would misread an id or a foreign word
    return _cosines(store, terms, {"model word": words}, workers)


def in_passage(store: Store, terms: Resolved, passage: Passage, workers: int | None) -> Evidence:
    texts = [_spaced(token) for token in passage.typed]
    ends = {i + 1 for i, text in enumerate(texts) if text in (".", "?", "!")}
    sentences = [
        texts[first : min(first + _LONGEST_SENTENCE, last)]
        for start, last in pairwise(sorted({0, *ends, len(texts)}))
        for first in range(start, last, _LONGEST_SENTENCE)
    ]
    words = np.nan_to_num(unit(MINILM.in_context(sentences, workers)))
    padded, places = np.pad(words, ((_PHRASE, _PHRASE), (0, 0))), passage.places
    contexts = {
        "model word": words[places],
        "model phrase": np.sum([padded[places + step] for step in range(2 * _PHRASE + 1)], axis=0),
    }
    return _cosines(store, terms, contexts, workers)


def _spaced(word: str) -> str:
    return word.replace("_", " ")


def _cosines(
    store: Store, terms: Resolved, contexts: dict[str, Array], workers: int | None
) -> Evidence:
    owners = terms.senses.owners()
    open_choice = np.flatnonzero(terms.senses.lengths()[owners] > 1)
    synsets, rows = np.unique(terms.senses.values[open_choice], return_inverse=True)
    fields = (store.index().strings(n).take(synsets) for n in ("lemmas", "definition", "examples"))
    texts = [
        f"{_spaced(lemmas).replace(SEPARATOR, ', ')}: "
        + "; ".join(filter(None, [definition, *examples.split(SEPARATOR)]))
        for lemmas, definition, examples in zip(*fields, strict=True)
    ]
    senses = MINILM.embed(texts, workers)[rows]

    def cosines(vectors: Array) -> Floats:
        found, vectors = np.zeros(len(owners)), np.nan_to_num(unit(vectors))
        found[open_choice] = np.einsum("ij,ij->i", senses, vectors[owners[open_choice]])
        return found

    return {name: cosines(vectors) for name, vectors in contexts.items()}
