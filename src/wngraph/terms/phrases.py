"""Terms that the graph lacks as typed: their other spacings, and the head of a phrase."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from wngraph._base.arrays import starts_of
from wngraph._base.caches import per_graph
from wngraph._base.records import word_key
from wngraph.stores.base import Store
from wngraph.terms.morphology import SUFFIX_RULES
from wngraph.terms.resolved import Resolved, resolve

_ARTICLES = ("a_", "an_", "the_")  # "a part" is not "apart"
_SPACING = re.compile("[_-]")
_LETTERS = re.compile(r"[^\W\d_]+(?:['_-][^\W\d_]+)*")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# What follows one of these only describes the head: "bottle of wine", "cheese, grated".
_AFTER_HEAD = re.compile(r"[,;:]|_(?:of|with|without|in|on|at|for|from|to|by)_")
_PHRASE_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_LONGEST_HEAD = 4  # words


def respaced(store: Store, terms: Resolved) -> Resolved:
    """Find *wine glass* as *wineglass*, and *polarbear* as *polar bear*."""
    return _retried(store, terms, lambda key: _spacings(store, key), by_head=False)


def headed(store: Store, terms: Resolved) -> Resolved:
    """Let an English phrase that the graph lacks stand for its head: *potted plant* for *plant*."""
    if store.info.language not in ("eng", ""):
        return terms

    def heads(key: str) -> list[str]:
        return [text for head in _heads(key) for text in (head, *_spacings(store, head))]

    return _retried(store, terms, heads, by_head=True)


def _retried(
    store: Store, terms: Resolved, spellings: Callable[[str], list[str]], *, by_head: bool
) -> Resolved:
    """Give each unknown word the senses of the first of its spellings that the graph has."""
    if terms.lang or not len(rows := terms.all_senses.empty_rows()):
        return terms
    words: dict[str, int] = {}
    codes = np.array([words.setdefault(word, len(words)) for word in terms.terms[rows]])
    lists = [spellings(word_key(word)) for word in words]
    tried = resolve(store, [text for texts in lists for text in texts])
    hits = np.append(np.flatnonzero(tried.found & tried.is_word), len(tried))
    starts = starts_of(np.array(list(map(len, lists))))
    firsts = hits[np.searchsorted(hits, starts[:-1])]
    mended = (firsts < starts[1:])[codes]
    if not mended.any():
        return terms
    rows, places = rows[mended], firsts[codes[mended]]
    looked_up, heads = terms.looked_up.copy(), terms.by_head.copy()
    looked_up[rows], heads[rows] = tried.terms[places], by_head
    return replace(
        terms,
        all_senses=terms.all_senses.replaced(rows, tried.senses, places),
        senses=terms.senses.replaced(rows, tried.senses, places),
        spellings=looked_up,
        heads=heads,
    )


def _spacings(store: Store, key: str) -> list[str]:
    if not _LETTERS.fullmatch(key) or key.startswith(_ARTICLES):
        return []
    joined, compounds = _SPACING.sub("", key), _compounds(store)
    rules = SUFFIX_RULES["n"] if store.info.language == "eng" else []
    bases = [joined, *(joined.removesuffix(old) + new for old, new in rules if key.endswith(old))]
    return [joined] * (joined != key) + [compounds[base] for base in bases if base in compounds]


@per_graph()
def _compounds(store: Store) -> dict[str, str]:
    """The words that have spaces or hyphens, by their spelling without."""
    spaced = [word for word in store.words() if "_" in word or "-" in word]
    return {word.replace("_", "").replace("-", ""): word for word in spaced}


def _heads(key: str) -> list[str]:
    """What the head may be, longest first: the ends of the phrase's main part.

    >>> _heads("red_wine_glass_(empty)_with_a_stem")
    ['red_wine_glass', 'wine_glass', 'glass']
    """
    if "#" in key or not _SPACING.search(key):  # one word, dog#n, or an id such as GO:0008150
        return []
    main = _AFTER_HEAD.split(_ASIDE.sub("", key), maxsplit=1)[0]
    words = _PHRASE_WORD.findall(main)[-_LONGEST_HEAD:]
    heads = ["_".join(words[first:]) for first in range(len(words))]
    # A number or a letter is no head, although WordNet lists them: "room 12", "plan b".
    return [head for head in heads if len(head) > 1 and not head.isdigit()]
