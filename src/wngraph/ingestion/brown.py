"""Counts the Brown corpus into an English wordnet."""

import re
from collections import Counter
from dataclasses import replace

from wngraph._base.corpora import corpus
from wngraph._base.tables import Tables
from wngraph.ingestion.build import lexicon
from wngraph.stores.embedded import EmbeddedStore
from wngraph.terms.counts import WordCounts, synset_counts

_POS_OF_TAG = {"NN": "n", "NP": "n", "NR": "n", "VB": "v"}


def count_brown(tables: Tables) -> Tables:
    """The same tables, with each synset's own count."""
    store = EmbeddedStore(lexicon(tables))
    counts = synset_counts(store, brown_counts()).tolist()
    by_id = dict(zip(store.index().strings("id").tolist(), counts, strict=True))
    synsets = [row._replace(own_count=by_id[row.id]) for row in tables.synsets]
    return replace(tables, synsets=synsets, info=replace(tables.info, has_counts=True))


def brown_counts() -> WordCounts:
    """Brown's nouns and verbs, each counted in the part of speech that it is tagged with."""
    from nltk.tag import str2tuple

    tokens: Counter[str] = Counter()
    for file in corpus("brown").iterdir():
        if re.fullmatch(r"c[a-z]\d\d", file.name):
            tokens.update(file.read_text("ascii").split())
    counts: Counter[tuple[str, str]] = Counter()
    for token, count in tokens.items():
        word, tag = str2tuple(token)
        if pos := _POS_OF_TAG.get((tag or "")[:2]):
            counts[word.lower().removesuffix("'s") if pos == "n" else word.lower(), pos] += count
    return WordCounts(dict(sorted(counts.items())))
