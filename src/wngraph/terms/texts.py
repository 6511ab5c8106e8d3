"""Texts as weighted sets of words."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from wngraph._base.arrays import Array, Bools, Floats, Ragged, starts_of
from wngraph._base.records import word_key
from wngraph.errors import InputError
from wngraph.stores.base import Store
from wngraph.terms.options import Options
from wngraph.terms.resolved import Resolved, is_single, spell
from wngraph.terms.selection import select
from wngraph.terms.sets import Sets, pandas_index
from wngraph.terms.tokens import tokens_of

__all__ = ["Texts"]

# A word weighs ln(_COMMONEST / (tag count + _UNSEEN)). From scripts/fit_texts.py.
_COMMONEST, _UNSEEN, _LEAST_WEIGHT = 20_000, 5, 0.5
_NEGATIONS = frozenset({"no", "not", "never", "nor", "neither", "cannot"})
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_TEENS = "fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMERALS = {
    word: str(number)
    for word, number in zip(
        f"{_SMALL} {_TEENS} {_TENS}".split(), [*range(20), *range(20, 100, 10)], strict=True
    )
}


class Texts(Sets):
    """Texts, each as the weighted set of its words. Get them from ``Graph.texts``.

    Examples
    --------
    >>> import wngraph
    >>> texts = wngraph.open().texts(["Three children were eating ice cream in Xyzzyville."])
    >>> [*texts.vocabulary.terms]
    ['3', 'child', 'eat', 'ice cream', 'xyzzyville']
    """

    @property
    def texts(self) -> Array:
        """Each text as it was given."""
        return self.names if self.labels is None else self.labels

    def __repr__(self) -> str:
        return f"<Texts: {len(self):,} texts, {len(self.vocabulary):,} distinct words>"


def make_texts(store: Store, source: Any, options: Options, measure: str | None) -> Texts:
    """Texts from one string, a list or Series of them, or a dict of name to text."""
    if options["lang"] not in (None, store.info.language):
        raise InputError("Texts must be in the graph's own language, so leave lang out.")
    if not is_single(options["pos"]):
        raise InputError("Texts take one part of speech, not one for each row.")
    if getattr(source, "ndim", 1) > 1:
        raise InputError(f"Give one list or column of texts, not a {type(source).__name__}.")
    is_named = isinstance(source, Mapping)
    given = source.values() if is_named else [source] if is_single(source) else source
    given = given.to_pylist() if hasattr(given, "to_pylist") else given
    strings = [text if type(text) is str else _as_text(text) for text in given]
    words, members = _words(store, strings)
    vocabulary = select(store, words, options)
    vocabulary = vocabulary.keep(~is_literal(words)[vocabulary.senses.owners()])
    weights = _rarities(store, vocabulary)
    texts = np.fromiter(strings, object, len(strings))
    names, labels = (np.fromiter(source, object, len(source)), texts) if is_named else (texts, None)
    weights, index = weights[members.values], pandas_index(source)
    return Texts(names, vocabulary, members, weights, labels, measure, literal=True, index=index)


def is_literal(words: Iterable[str]) -> Bools:
    """Which words match only themselves: 12 is not nearly 13, and "not" is like nothing else."""
    return np.array([word[:1].isdigit() or word == "not" for word in words], bool)


def _as_text(text: Any) -> str:
    if isinstance(text, list | tuple | np.ndarray):
        raise InputError("A text is one string. For lists of words, use graph.sets().")
    return spell(text)


def _words(store: Store, texts: list[str]) -> tuple[list[str], Ragged]:
    """The distinct words that count, and each text's places among them."""
    tokens = tokens_of(store, texts)
    spellings = [base.replace("_", " ") for base in tokens.bases.tolist()]
    if store.info.language in ("eng", ""):
        spellings = list(map(_standard, spellings))
    is_word = np.array([text[:1].isalnum() for text in spellings], bool)
    counts = tokens.is_content | np.array([text == "not" for text in spellings], bool)
    values, owners = tokens.runs.values, tokens.runs.owners()
    # "To be, or what?" has nothing but stop words, so there they count.
    is_bare = np.bincount(owners, tokens.is_content[values], len(texts)) == 0
    wanted = counts[values] | (is_word[values] & is_bare[owners])
    values, owners = values[wanted], owners[wanted]

    used = np.flatnonzero(np.bincount(values, minlength=len(spellings))).tolist()
    words = sorted({spellings[token] for token in used})
    places = {word: place for place, word in enumerate(words)}
    values = np.array([places.get(text, -1) for text in spellings], np.int64)[values]
    firsts = np.sort(np.unique(owners * len(words) + values, return_index=True)[1])
    starts = starts_of(np.bincount(owners[firsts], minlength=len(texts)))
    return words, Ragged(starts, values[firsts].astype(np.int32))


def _standard(word: str) -> str:
    """One spelling for all ways to write a number, and one for all ways to say no."""
    if "," in word and _THOUSANDS.fullmatch(word):
        return word.replace(",", "")
    return "not" if word in _NEGATIONS or word.endswith("n't") else _NUMERALS.get(word, word)


def _rarities(store: Store, words: Resolved) -> Floats:
    """The weights depend on the graph alone, and so a score does not depend on the batch."""
    tags = store.tag_counts(list(map(word_key, words.looked_up.tolist())))
    counts = np.bincount(tags.owners(), tags.values, len(words)) * words.found
    return np.log(_COMMONEST / (counts + _UNSEEN)).clip(_LEAST_WEIGHT)
