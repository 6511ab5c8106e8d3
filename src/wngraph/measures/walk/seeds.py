"""Terms as weighted senses. A word's common senses count for more than its rare ones."""

from typing import Any, NamedTuple

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints, Ragged, ranges, starts_of
from wngraph._base.caches import per_graph
from wngraph.stores.embedded import EmbeddedStore
from wngraph.stores.index import Index
from wngraph.terms.morphology import lemmas_of
from wngraph.terms.resolved import Resolved


class Seeds(NamedTuple):
    """Each term's senses, with weights that sum to 1."""

    senses: Ragged
    weights: Floats  # one for each of senses.values

    @property
    def size(self) -> int:
        return self.senses.size

    def take(self, rows: Ints) -> "Seeds":
        first = self.senses.starts[rows]
        lengths = self.senses.starts[rows + 1] - first
        places = ranges(first, lengths)
        return Seeds(Ragged(starts_of(lengths), self.senses.values[places]), self.weights[places])

    def matrix(self, width: int) -> Any:
        """A sparse row of weights for each term."""
        from scipy.sparse import csr_array

        parts = self.weights, self.senses.values, self.senses.starts
        return csr_array(parts, (self.size, width), copy=True)

    def joined(self, other: "Seeds") -> "Seeds":
        return Seeds(self.senses.joined(other.senses), np.append(self.weights, other.weights))

    def keys(self) -> list[tuple[Any, ...]]:
        """Each term's senses and then their weights: equal for a word and its plural."""
        starts, weights = self.senses.starts.tolist(), self.weights.tolist()
        return [
            (*senses, *weights[first : first + len(senses)])
            for first, senses in zip(starts, self.senses.lists(), strict=False)
        ]


class Weigher:
    """Weighs a sense by sqrt((tag count + 1) / sense number)."""

    def __init__(self, index: Index) -> None:
        self._lexicon = EmbeddedStore(index)
        self._words = index.strings("word")
        self._senses = index.ragged("senses")
        self._tags, self._numbers = index["sense_tag_count"], index["sense_number"]

    def __call__(self, terms: Resolved) -> Seeds:
        senses, owners = terms.senses, terms.senses.owners()
        weights = self._other_language(senses) if terms.lang else self._own_language(terms)
        return Seeds(senses, weights / np.bincount(owners, weights, len(terms))[owners])

    def _other_language(self, senses: Ragged) -> Floats:
        """Other languages have no counts, so a synset has those of all its English words."""
        return np.sqrt(tag_totals(self._lexicon)[senses.values] + 1)

    def _own_language(self, terms: Resolved) -> Floats:
        owners, synsets = terms.senses.owners(), terms.senses.values
        entries = self._entries(self._words.find(terms.looked_up.tolist())[owners], synsets)
        # The rest are senses of a base form, or of the word in another spelling.
        rest = np.flatnonzero((entries < 0) & (terms.senses.lengths() > 1)[owners])
        if len(rest):
            rows = np.flatnonzero(np.bincount(owners[rest])).tolist()
            bases = {
                (row, synset): lemma.text
                for row, lemmas in zip(
                    rows, lemmas_of(self._lexicon, terms.looked_up[rows].tolist()), strict=True
                )
                for lemma in reversed(lemmas)
                for synset in lemma.synsets
            }
            wanted = zip(owners[rest].tolist(), synsets[rest].tolist(), strict=True)
            words = self._words.find([bases[sense] for sense in wanted])
            entries[rest] = self._entries(words, synsets[rest])
        weights, known = np.ones(len(entries)), entries[entries >= 0]
        weights[entries >= 0] = np.sqrt((self._tags[known] + 1) / self._numbers[known].clip(1))
        return weights

    def _entries(self, words: Ints, synsets: Ints) -> Ints:
        """The place among all senses of each pair of a word and a synset, or -1."""
        listed = self._senses.take(words)
        owners = listed.owners()
        matches = np.flatnonzero(listed.values == synsets[owners])
        rows, entries = owners[matches], np.full(len(words), -1)
        entries[rows] = self._senses.starts[words[rows]] + matches - listed.starts[rows]
        return entries


@per_graph()
def tag_totals(store: EmbeddedStore) -> Array:
    index = store.index()
    return np.bincount(index["senses.values"], index["sense_tag_count"], store.info.size)
