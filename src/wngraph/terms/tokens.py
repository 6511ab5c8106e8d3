"""Cuts running text into words, and keeps the graph's compounds whole."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from wngraph._base.arrays import Array, Bools, Ints, Ragged, starts_of
from wngraph._base.caches import per_graph
from wngraph._base.corpora import stop_words
from wngraph._base.records import word_key
from wngraph.stores.base import Store
from wngraph.terms.tagged import base_forms

# A hyphen parts words as a space does.
_TOKEN = re.compile(
    r"""
    [a-zA-Z]{2,}+(?![\w'’\u0300-\u036f])  # a plain word, which is tried first for speed
    | (?:[^\W\d_]\.){2,}  # an abbreviation
    | \d++(?:[.,:]\d+)+  # a number
    | [^\W_]+(?:[\u0300-\u036f'’]+[^\W_]+)*[\u0300-\u036f]*  # any other word
    | [^\w\s-]  # a mark
    """,
    re.VERBOSE,
)
_CLITIC = re.compile(r"'(?:s|re|ve|ll|d|m)$")
_PARTICLES = frozenset({"up", "out", "off", "down", "away"})  # these may end a compound verb
# NLTK lists these as halves of "won't" and the like, which are not cut in two here.
_NO_STOP_WORDS = frozenset({"won", "haven", "don", "ma"})
_LONGEST_COMPOUND = 4  # words


class Tokens(NamedTuple):
    """Texts as runs of tokens. The arrays have an entry for each distinct token."""

    runs: Ragged  # each text's places in the arrays
    typed: Array
    keys: Array  # in lower case, less any 's
    bases: Array  # the commonest base form, or the key if the graph has none
    is_content: Bools  # neither a stop word nor a mark


def tokens_of(store: Store, texts: Sequence[str]) -> Tokens:
    """The words, numbers and marks of each text.

    >>> import wngraph
    >>> tokens = tokens_of(wngraph.open().store, ["The dog's ice creams melted."])
    >>> tokens.bases[tokens.runs.values].tolist()
    ['the', 'dog', 'ice_cream', 'melt', '.']
    """
    lists = list(map(_TOKEN.findall, texts))
    flat = list(chain.from_iterable(lists))
    codes = {token: code for code, token in enumerate(dict.fromkeys(flat))}
    runs = Ragged(
        starts_of(np.fromiter(map(len, lists), np.int64, len(lists))),
        np.fromiter(map(codes.__getitem__, flat), np.int32, len(flat)),
    )
    typed = list(codes)
    keys = [text.lower() if text.isascii() else word_key(text) for text in typed]
    keys = [_CLITIC.sub("", key) if "'" in key else key for key in keys]
    bases = base_forms(store, keys)
    arrays = np.array(typed, object), np.array(keys, object), np.array(bases, object)
    return _with_compounds(store, Tokens(runs, *arrays, content_words(store, keys)))


def content_words(store: Store, keys: Sequence[str]) -> Bools:
    """Which of these are neither marks nor, on an English graph, stop words."""
    ignored = stop_words() - _NO_STOP_WORDS if store.info.language in ("eng", "") else frozenset()
    return np.array([key[:1].isalnum() and key not in ignored for key in keys], bool)


def _with_compounds(store: Store, tokens: Tokens) -> Tokens:
    """Make one token of each compound, taking the longest, from left to right."""
    found = _compounds_in(store, tokens)
    if not found:
        return tokens
    values, kept = tokens.runs.values.copy(), np.ones(len(tokens.runs.values), bool)
    new: dict[tuple[tuple[int, ...], str], int] = {}
    free = 0
    for start in sorted(found):
        if start >= free:
            free = start + len(found[start][0])
            values[start] = new.setdefault(found[start], len(tokens.typed) + len(new))
            kept[start + 1 : free] = False
    typed = [" ".join(tokens.typed[list(parts)]) for parts, _ in new]
    keys = ["_".join(tokens.keys[list(parts)]) for parts, _ in new]
    return Tokens(
        Ragged(tokens.runs.starts, values).keep(kept),
        np.append(tokens.typed, np.array(typed, object)),
        np.append(tokens.keys, np.array(keys, object)),
        np.append(tokens.bases, np.array([base for _, base in new], object)),
        np.append(tokens.is_content, np.ones(len(new), bool)),
    )


def _compounds_in(store: Store, tokens: Tokens) -> dict[int, tuple[tuple[int, ...], str]]:
    """By position, the tokens and the base form of the longest compound that starts there."""
    compounds = _compounds(store)
    keys, bases, is_content = tokens.keys.tolist(), tokens.bases.tolist(), tokens.is_content

    @cache
    def compound(parts: tuple[int, ...]) -> str | None:
        *front, last = map(keys.__getitem__, parts)
        if not is_content[parts[-1]]:
            is_phrasal = len(parts) == 2 and last in _PARTICLES
            return compounds.spaced.get(f"{bases[parts[0]]} {last}") if is_phrasal else None
        start, find = " ".join(front), compounds.spaced.get
        if as_typed := find(f"{start} {last}"):
            return as_typed
        inflected = find(f"{start} {bases[parts[-1]]}")
        return None if inflected and _is_clause(store, inflected, bases[parts[-1]]) else inflected

    values = tokens.runs.values
    starts = np.flatnonzero(is_content[values[:-1]])
    starts = starts[compounds.may_begin(keys, bases, values[starts], values[starts + 1])]
    ends = tokens.runs.starts[np.searchsorted(tokens.runs.starts, starts, "right")]
    found = {}
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        ahead = tuple(values[start : min(end, start + _LONGEST_COMPOUND)].tolist())
        for length in range(len(ahead), 1, -1):
            if base := compound(ahead[:length]):
                found[start] = ahead[:length], base
                break
    return found


def _is_clause(store: Store, compound: str, last: str) -> bool:
    """Whether a rare noun ends in what is usually a verb: "the cat sleeps" is no *cat sleep*."""
    senses, counts = store.senses([compound, last]), store.tag_counts([compound, last])
    verbs = store.info.span("v")
    is_verb = (senses.values >= verbs.start) & (senses.values < verbs.stop)
    as_verb, in_all = (np.bincount(senses.owners(), counts.values * k, 2) for k in (is_verb, 1))
    return not is_verb[: senses.starts[1]].any() and not in_all[0] and 2 * as_verb[1] > in_all[1]


class _Compounds:
    """A graph's words of several parts."""

    def __init__(self, store: Store) -> None:
        words = (word for word in store.words() if "_" in word or "-" in word)
        self.spaced = {word.replace("_", " ").replace("-", " "): word for word in words}
        parts = [part for text in self.spaced for part in text.split(" ", 2)[:2]]
        self._codes = {part: code for code, part in enumerate(dict.fromkeys(parts), 1)}
        first, second = self._coded(parts).reshape(-1, 2).T
        self._beginnings = np.sort(np.append(first << 32 | second, np.iinfo(np.int64).max))

    def may_begin(self, keys: list[str], bases: list[str], first: Ints, second: Ints) -> Bools:
        """Whether a compound begins with each pair of tokens, one of which may be inflected."""
        as_typed, as_base = self._coded(keys), self._coded(bases)
        found = np.zeros(len(first), bool)
        for a, b in ((as_typed, as_typed), (as_typed, as_base), (as_base, as_typed)):
            pairs = a[first] << 32 | b[second]
            found |= self._beginnings[np.searchsorted(self._beginnings, pairs)] == pairs
        return found

    def _coded(self, parts: list[str]) -> Ints:
        return np.fromiter(map(self._codes.get, parts, repeat(0)), np.int64, len(parts))


@per_graph()
def _compounds(store: Store) -> _Compounds:
    return _Compounds(store)
