"""What speaks for each sense of a word: how familiar the sense is, and how it fits the context.

Each function gives named columns, with one number for each of ``terms.senses.values``.
"""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wngraph._base.arrays import Array, Bools, Floats, Ints
from wngraph._base.records import word_key
from wngraph.engine.cosines import distinct
from wngraph.jobs.senses.glosses import Sparse, glosses, unit_rows
from wngraph.measures.walk.seeds import tag_totals
from wngraph.stores.base import Store
from wngraph.stores.embedded import embedded
from wngraph.stores.index import SEPARATOR
from wngraph.stores.reach import ANCESTORS
from wngraph.terms.resolved import Resolved
from wngraph.terms.tagged import Tagged

Evidence = dict[str, Floats]

_NEARBY = 3  # tokens, over which a neighbour's weight falls to 1 / e
# Added before taking logarithms, so that a chance overlap with the context counts for little.
_LEAST_NEARBY, _LEAST_TOPIC, _LEAST_KIN = 0.03, 0.003, 0.1
_WORD_OR_MARK = re.compile(r"\w+|[^\w\s]")
# The parts of speech that usually follow these words.
_CUES = {
    **dict.fromkeys(("a", "an", "the", "my", "your", "his", "its", "our", "their"), "na"),
    **dict.fromkeys(("of", "in", "on", "at", "with", "for", "from", "no", "every"), "na"),
    **dict.fromkeys(("i", "you", "he", "she", "we", "they", "who", "to", "not"), "vr"),
    **dict.fromkeys(("can", "could", "will", "would", "shall", "should", "may", "must"), "vr"),
}


class Passage(NamedTuple):
    """Some running text, and the places in it of the terms whose senses are to be chosen."""

    typed: Array  # every token, with stop words and marks
    places: Ints
    is_content: Bools  # for each term: it is no stop word, and so tells about the others


def familiarity(store: Store, terms: Resolved, tags: Tagged) -> Evidence:
    """What is known of a sense before any context is seen."""
    synsets, lemmas = terms.senses.values, tags.lemmas.tolist()
    names = [text.split(SEPARATOR) for text in store.texts("lemmas", synsets)]
    places = [
        next((i for i, name in enumerate(row) if word_key(name) == lemma), -1)
        for row, lemma in zip(names, lemmas, strict=True)
    ]
    is_name = [i >= 0 and not row[i].islower() for row, i in zip(names, places, strict=True)]
    in_lower_case = np.array([text.islower() for text in terms.terms], bool)
    # Another language has no counts, so a sense has those of all its synset's English words.
    counts = tag_totals(embedded(store))[synsets] if terms.lang else tags.counts
    return {
        "tag count": np.log1p(counts),
        "sense number": np.log(tags.numbers),
        "first lemma": (np.array(places) == 0).astype(float),
        "mentions": np.log1p(glosses(store).mentions(synsets, lemmas)),
        "lacks capital": (np.array(is_name, bool) & in_lower_case[terms.senses.owners()]) * 1.0,
    }


def in_list(store: Store, terms: Resolved, prior: Floats) -> Evidence:
    """How each sense fits the other terms of a list, whose order does not matter."""
    senses = glosses(store).extended(terms.senses.values)
    shares = _shares(terms, prior)
    words = unit_rows(shares @ senses)
    owners, others = terms.senses.owners(), max(1, len(terms) - 1)
    overlaps = senses @ words.sum(axis=0) - _own_overlaps(senses, words, owners)
    return {
        "topic": np.log(overlaps.clip(0) / others + _LEAST_TOPIC),
        **_kin(store, terms, prior),
        "same part of speech": np.log(
            _others_with(store.info.pos_places(terms.senses.values), owners, prior) + _LEAST_KIN
        ),
    }


def in_passage(
    store: Store, terms: Resolved, tags: Tagged, prior: Floats, passage: Passage
) -> Evidence:
    """How each sense fits the words beside it, and the passage as a whole."""
    synsets, owners = terms.senses.values, terms.senses.owners()
    unique, rows = np.unique(synsets, return_inverse=True)
    senses = glosses(store).extended(unique)
    firsts, kinds = distinct(map(tuple, terms.senses.lists()))
    shares = csr_array((prior, rows, terms.senses.starts), (len(terms), len(unique)))[firsts]
    overlaps = (senses @ unit_rows(shares @ senses).T).toarray()[:, kinds]

    # A word says nothing about itself, wherever else it stands and in whatever form.
    lemmas = distinct(tags.lemmas[terms.senses.starts[:-1]])[1]
    tells = (lemmas[:, None] != lemmas) & passage.is_content
    nearness = tells * np.exp(-np.abs(passage.places[:, None] - passage.places) / _NEARBY)

    def mean_overlap(weights: Array) -> Floats:
        totals = weights.sum(axis=1)[owners]
        sums = np.einsum("ij,ij->i", overlaps[rows], weights[owners])
        return sums / np.where(totals > 0, totals, 1)

    keys = np.array(["", *map(word_key, passage.typed), ""], object)
    before, after = keys[passage.places][owners], keys[passage.places + 2][owners]
    letters = np.array(list("nvar"))[store.info.pos_places(synsets)]
    return {
        "nearby": np.log(mean_overlap(nearness) + _LEAST_NEARBY),
        "topic": np.log(mean_overlap(tells) + _LEAST_TOPIC),
        "next word": _seen_in_examples(store, synsets, after),
        "word before": np.array(
            [p in _CUES.get(w, "") for p, w in zip(letters, before, strict=True)], float
        ),
    }


def _shares(terms: Resolved, prior: Floats) -> Sparse:
    """A row for each term, with its senses' probabilities in their places."""
    return csr_array((prior, np.arange(len(prior)), terms.senses.starts), (len(terms), len(prior)))


def _own_overlaps(senses: Sparse, words: Sparse, owners: Ints) -> Floats:
    """The product of each sense's vector with that of its own word."""
    entries = senses.tocoo()
    if not entries.nnz:
        return np.zeros(len(owners))
    words.sort_indices()
    products = entries.data * words[owners[entries.row], entries.col]
    return np.bincount(entries.row, products, len(owners)).astype(float)


def _kin(store: Store, terms: Resolved, prior: Floats) -> Evidence:
    """How much more of the list lies below a sense's ancestors than chance would put there."""
    rows, ancestors, _ = store.follow(ANCESTORS, terms.senses.values)
    below = _others_with(ancestors, terms.senses.owners()[rows], prior[rows])
    share = (store.column("hyponym_count")[ancestors] + 1.0) / store.info.size
    by_chance = (len(terms) - 1) * share
    ratios = np.log((below + _LEAST_KIN) / (by_chance + _LEAST_KIN))
    best = np.zeros(len(prior))
    np.maximum.at(best, rows, ratios)
    return {"kin": np.bincount(rows, ratios) / np.bincount(rows), "closest kin": best}


def _others_with(traits: Ints, owners: Ints, shares: Floats) -> Floats:
    """For each entry, the sum of the shares of other terms' entries that have the same trait."""
    own = np.unique(owners * (int(traits.max()) + 1) + traits, return_inverse=True)[1]
    return np.subtract(np.bincount(traits, shares)[traits], np.bincount(own, shares)[own])


def _seen_in_examples(store: Store, synsets: Ints, after: Array) -> Floats:
    """Whether one of a synset's examples has this token straight after one of its lemmas."""
    unique, rows = np.unique(synsets, return_inverse=True)
    index, followers = store.index(), []
    for lemmas, examples in zip(
        *(index.strings(name).take(unique) for name in ("lemmas", "examples")), strict=True
    ):
        # A lemma less its last letter is the start of most of its forms: "carr" of "carried".
        stems = tuple(name[: max(3, len(name) - 1)] for name in lemmas.lower().split(SEPARATOR))
        tokens = _WORD_OR_MARK.findall(examples.lower().replace(SEPARATOR, " . "))
        followers.append({b for a, b in pairwise(tokens) if a.startswith(stems) and b != "."})
    return np.array(
        [token in followers[row] for row, token in zip(rows, after, strict=True)], float
    )
