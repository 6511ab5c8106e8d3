"""How common each of a term's senses is, by the counts of a sense-tagged corpus."""

from typing import NamedTuple

import numpy as np

from wngraph._base.arrays import Array, Ints, starts_run
from wngraph._base.caches import per_graph
from wngraph.stores.base import Store
from wngraph.terms.morphology import Lemma, lemmas_of
from wngraph.terms.resolved import Resolved

_REMEMBERED_WORDS = 200_000


class Tagged(NamedTuple):
    """One entry for each of ``terms.senses.values``."""

    lemmas: Array  # the base form that has the sense; "" for a synset or a foreign word
    numbers: Ints  # its place among that base form's senses in its part of speech, from 1
    counts: Ints


def tagged(store: Store, terms: Resolved) -> Tagged:
    """The base form, sense number and tag count of each sense that the terms have left."""
    size = len(terms.senses.values)
    found = Tagged(np.full(size, "", object), np.ones(size, int), np.zeros(size, int))
    if terms.lang or not len(rows := np.flatnonzero(terms.is_word & terms.found)):
        return found
    words: dict[str, int] = {}
    codes = np.full(len(terms), -1)
    codes[rows] = [words.setdefault(word, len(words)) for word in terms.looked_up[rows]]
    known = _senses(store, list(words))
    keys = codes[terms.senses.owners()] * store.info.size + terms.senses.values
    distinct, places = np.unique(keys, return_inverse=True)
    columns = zip(*(known.get(key, ("", 1, 0)) for key in distinct.tolist()), strict=True)
    for column, values in zip(found, columns, strict=True):
        column[:] = np.array(values, column.dtype)[places]
    return found


def commonest(store: Store, terms: Resolved) -> Resolved:
    """Keep each term's commonest sense in each part of speech.

    Each base form puts up its first sense, and the one that is tagged most often wins. So *men*
    is man.n.01, although WordNet also lists *men* itself, as a work force.
    """
    groups = terms.senses.owners() * 4 + store.info.pos_places(terms.senses.values)
    lemmas, _, counts = tagged(store, terms)
    opens = starts_run(groups)
    opens[1:] |= lemmas[1:] != lemmas[:-1]
    firsts = np.flatnonzero(opens)
    firsts = firsts[np.lexsort((-counts[firsts], groups[firsts]))]
    wanted = np.zeros(len(groups), bool)
    wanted[firsts[starts_run(groups[firsts])]] = True
    return terms.keep(wanted)


def base_forms(store: Store, keys: list[str]) -> list[str]:
    """The base form of each word that is tagged most often. An unknown word stays as it is.

    >>> import wngraph
    >>> base_forms(wngraph.open().store, ["geese", "was", "news", "xyzzy"])
    ['goose', 'be', 'news', 'xyzzy']
    """
    if len(known := _remembered_bases(store)) > _REMEMBERED_WORDS:
        known.clear()
    bases = {key: known.get(key) for key in keys}
    if new := [key for key, base in bases.items() if base is None]:
        found = _base_forms(store, new)
        known.update(found)
        bases.update(found)
    return [bases[key] or key for key in keys]


@per_graph()
def _remembered_bases(_store: Store) -> dict[str, str]:
    return {}


def _base_forms(store: Store, keys: list[str]) -> dict[str, str]:
    # Morphology is slow, and needless for a word whose senses are all its own.
    every = store.ready_lookups(keys).senses.lengths()
    is_base = ((every > 0) & (every == store.senses(keys).lengths())).tolist()
    others = [key for key, done in zip(keys, is_base, strict=True) if not done]
    lemmas = lemmas_of(store, others)
    counts = _counts(store, lemmas)

    def tags(lemma: Lemma) -> int:
        return sum(map(counts[lemma.text].__getitem__, lemma.synsets))

    return {key: key for key in keys} | {
        key: max(forms, key=tags).text if forms else key
        for key, forms in zip(others, lemmas, strict=True)
    }


def _counts(store: Store, lemmas: list[list[Lemma]]) -> dict[str, dict[int, int]]:
    """The tag count of each synset of each of these base forms."""
    texts = list({lemma.text: None for forms in lemmas for lemma in forms})
    listed = zip(texts, store.senses(texts).lists(), store.tag_counts(texts).lists(), strict=True)
    return {text: dict(zip(senses, tags, strict=True)) for text, senses, tags in listed}


def _senses(store: Store, words: list[str]) -> dict[int, tuple[str, int, int]]:
    """The entries of Tagged, by a word's place times the graph's size, plus a synset."""
    lemmas, size = lemmas_of(store, words), store.info.size
    counts = _counts(store, lemmas)
    return {
        place * size + synset: (lemma.text, number, counts[lemma.text][synset])
        for place, forms in enumerate(lemmas)
        for lemma in reversed(forms)  # a sense that two base forms share goes to the first
        for number, synset in enumerate(lemma.synsets, 1)
    }
