"""Counts the words of the Brown corpus, for an English wordnet's information content."""

import re
from collections import Counter

from wngraph._base.corpora import corpus
from wngraph.terms.counts import WordCounts

_POS_OF_TAG = {"NN": "n", "NP": "n", "NR": "n", "VB": "v"}


def brown_counts() -> WordCounts:
    """Brown's nouns and verbs, each counted in the part of speech that it is tagged with."""
    tokens: Counter[str] = Counter()
    for file in corpus("brown").iterdir():
        if re.fullmatch(r"c[a-z]\d\d", file.name):
            tokens.update(file.read_text("ascii").split())
    counts: Counter[tuple[str, str]] = Counter()
    for token, count in tokens.items():
        word, slash, tag = token.rpartition("/")
        if slash and (pos := _POS_OF_TAG.get(tag[:2].upper())):
            counts[word.lower().removesuffix("'s") if pos == "n" else word.lower(), pos] += count
    return WordCounts(dict(sorted(counts.items())))
