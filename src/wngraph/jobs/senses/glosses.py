"""The words that define each synset and its neighbours, as sparse vectors."""

from typing import Any
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array, diags_array

from wngraph._base.arrays import Floats, Ints, Ragged
from wngraph._base.caches import per_graph
from wngraph._base.home import say
from wngraph.measures.walk.network import LINKS
from wngraph.measures.walk.saved import kept
from wngraph.stores.base import Store
from wngraph.stores.index import Index
from wngraph.terms.tokens import tokens_of

Sparse = Any  # SciPy's csr_array

_VERSION = 2  # of the files on disk: raise it whenever the vectors change
_WORTH_TELLING = 20_000  # synsets


class Glosses:
    """A synset's gloss is its lemmas, definition and examples. Rare words weigh most in it."""

    def __init__(self, store: Store) -> None:
        index = store.index()
        # The name of a kept file does not follow the examples, which only this kind reads.
        version = crc32(index["examples.data"].data, _VERSION)
        arrays = kept(store, "glosses", version, lambda: _build(store))
        self._words = index.strings("word")
        self._glosses = _matrix(
            arrays["weights"], arrays.ragged("words"), len(index["shortcut_is_word"])
        )
        links = arrays.ragged("links")
        self._links = _matrix(np.ones(len(links.values), np.float32), links, store.info.size)

    def extended(self, synsets: Ints) -> Sparse:
        """A unit vector for each synset: half its own gloss, and half those of linked synsets."""
        return unit_rows(self._glosses[synsets] + unit_rows(self._links[synsets] @ self._glosses))

    def mentions(self, synsets: Ints, lemmas: list[str]) -> Floats:
        """How many of the synsets that are linked to each one have its lemma in their gloss."""
        links = self._links[synsets]
        owners = np.repeat(np.arange(len(synsets)), np.diff(links.indptr))
        words = self._words.find(lemmas)[owners]
        if not (known := words >= 0).any():
            return np.zeros(len(synsets))
        used = self._glosses[links.indices[known], words[known]] > 0
        return np.bincount(owners[known], used, len(synsets)).astype(float)


@per_graph()
def glosses(store: Store) -> Glosses:
    return Glosses(store)


def unit_rows(matrix: Sparse) -> Sparse:
    norms = np.sqrt(matrix.multiply(matrix).sum(axis=1))
    return diags_array(1 / np.where(norms > 0, norms, 1)) @ matrix


def _matrix(values: Any, rows: Ragged, width: int) -> Sparse:
    return csr_array((values, rows.values, rows.starts), (rows.size, width))


def _build(store: Store) -> Index:
    index, size = store.index(), store.info.size
    if size >= _WORTH_TELLING:
        say(f"Reading the definitions of {store.info.title}. This is done once.")
    fields = (index.strings(name).tolist() for name in ("lemmas", "definition", "examples"))
    tokens = tokens_of(store, [" ; ".join(texts) for texts in zip(*fields, strict=True)])
    words = np.where(tokens.is_content, index.strings("word").find(tokens.bases.tolist()), -1)
    used = Ragged(tokens.runs.starts, words[tokens.runs.values])
    used = used.keep(used.values >= 0)
    counts = _matrix(np.ones(len(used.values)), used, len(index["shortcut_is_word"]))
    counts.sum_duplicates()
    rarity = np.log((size + 1) / (1 + np.bincount(counts.indices, minlength=counts.shape[1])))
    weights = unit_rows(counts.sqrt() @ diags_array(rarity**2))
    weights.sort_indices()
    sources, targets = index.links(LINKS, LINKS)
    links = np.divmod(np.unique(sources.astype(np.int64) * size + targets), size)
    built = Index(index.info, {"weights": weights.data.astype(np.float32)})
    built.put("words", Ragged(weights.indptr.astype(np.int32), weights.indices.astype(np.int32)))
    built.put("links", Ragged.from_pairs(*links, size))
    return built
