"""Cuts running text into words, and keeps the graph's compounds whole."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from wngraph._base.arrays import Array, Bools, Ints, Ragged, starts_of
from wngraph._base.caches import per_graph
from wngraph._base.corpora import stop_words
from wngraph._base.records import word_key
from wngraph.stores.base import Store
from wngraph.terms.tagged import base_forms

# An abbreviation, a number, a word, or a mark. A hyphen parts words as a space does.
_TOKEN = re.compile(
    r"(?:[^\W\d_]\.){2,}|\d+(?:[.,:]\d+)+|[^\W_]+(?:[\u0300-\u036f'’]+[^\W_]+)*[\u0300-\u036f]*"
    r"|[^\w\s-]"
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
    compounds, beginnings = _compounds(store)
    values, keys, bases = tokens.runs.values, tokens.keys.tolist(), tokens.bases.tolist()
    is_content = tokens.is_content.tolist()
    ends = tokens.runs.starts[1:][tokens.runs.owners()]

    def compound(parts: tuple[int, ...]) -> str | None:
        *front, last = map(keys.__getitem__, parts)
        if not is_content[parts[-1]]:
            return (
                compounds.get(f"{bases[parts[0]]} {last}")
                if len(parts) == 2 and last in _PARTICLES
                else None
            )
        start = " ".join(front)
        return compounds.get(f"{start} {last}") or compounds.get(f"{start} {bases[parts[-1]]}")

    opens = np.array([k in beginnings or b in beginnings for k, b in zip(keys, bases, strict=True)])
    starts: Ints = np.flatnonzero((opens & tokens.is_content)[values]) if len(values) else values
    grams, places = [(code,) for code in range(len(keys))], values[starts]
    found = {}
    for length in range(2, _LONGEST_COMPOUND + 1):
        inside = starts + length <= ends[starts]
        starts = starts[inside]
        longer = places[inside].astype(np.int64) * len(keys) + values[starts + length - 1]
        distinct, places = np.unique(longer, return_inverse=True)
        grams = [(*grams[code // len(keys)], code % len(keys)) for code in distinct.tolist()]
        whole = list(map(compound, grams))
        hits = np.array(list(map(bool, whole)), bool)[places]
        for start, place in zip(starts[hits].tolist(), places[hits].tolist(), strict=True):
            found[start] = grams[place], whole[place] or ""
        goes_on = np.array([" ".join(map(keys.__getitem__, g)) in beginnings for g in grams], bool)
        starts, places = starts[goes_on[places]], places[goes_on[places]]
    return found


@per_graph()
def _compounds(store: Store) -> tuple[dict[str, str], set[str]]:
    """The words of several parts, by their spelling with spaces; and all that begins one."""
    spaced = (word for word in store.words() if "_" in word or "-" in word)
    compounds = {word.replace("_", " ").replace("-", " "): word for word in spaced}
    beginnings, shorter = set(), set(compounds)
    while shorter := {text.rpartition(" ")[0] for text in shorter} - {""}:
        beginnings |= shorter
    return compounds, beginnings
