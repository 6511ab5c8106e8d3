"""From a word as typed to the lemmas that the graph has for it."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from wngraph._base.records import PARTS_OF_SPEECH, word_key
from wngraph.stores.base import Inflections, Store

SUFFIX_RULES = {
    "n": [
        *[("s", ""), ("ses", "s"), ("ves", "f"), ("xes", "x"), ("zes", "z"), ("ches", "ch")],
        *[("shes", "sh"), ("men", "man"), ("ies", "y")],
    ],
    "v": [
        *[("s", ""), ("ies", "y"), ("es", "e"), ("es", "")],
        *[("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    ],
    "a": [("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
    "r": [],
}
_SUFFIXES = {pos: tuple(suffix for suffix, _ in rules) for pos, rules in SUFFIX_RULES.items()}
_MOST_TOKENS = 10  # WordNet's longest lemma has nine
_MOST_SPELLINGS = 64


class Lemma(NamedTuple):
    pos: str
    text: str
    synsets: list[int]  # in sense order


def lemmas_of(store: Store, words: Sequence[str]) -> list[list[Lemma]]:
    """The lemmas that each word may be a form of, by part of speech, the word itself first."""
    if not (keys := [word_key(word) for word in words]):
        return []
    inflections = store.inflections()
    if store.info.language != "eng":  # no suffix rules, only the forms that the source lists
        return _in_graph(store, keys, lambda k, pos: [k, *inflections.get(pos, {}).get(k, ())])
    lemmas = _in_graph(store, keys, lambda key, pos: base_forms(key, pos, inflections))
    if missing := [i for i, found in enumerate(lemmas) if not found]:
        retried = _in_graph(
            store,
            [keys[i] for i in missing],
            lambda key, pos: list(islice(_compounds(key, pos, inflections), _MOST_SPELLINGS)),
        )
        for i, found in zip(missing, retried, strict=True):
            lemmas[i] = found
    return lemmas


def may_be_inflected(store: Store, keys: Sequence[str]) -> list[bool]:
    """False for each word that is certainly a form of no other."""
    irregular = {form for forms in store.inflections().values() for form in forms}
    suffixes = sum(_SUFFIXES.values(), ()) if store.info.language == "eng" else ()
    return [key.endswith(suffixes) or key in irregular for key in keys]


def _in_graph(
    store: Store, keys: list[str], spellings: Callable[[str, str], list[str]]
) -> list[list[Lemma]]:
    spans = {pos: span for pos in PARTS_OF_SPEECH if (span := store.info.span(pos))}
    tried = [[(pos, text) for pos in spans for text in spellings(key, pos)] for key in keys]
    texts = list({text: None for candidates in tried for _, text in candidates})
    senses = dict(zip(texts, store.senses(texts).lists(), strict=True))
    return [
        [
            Lemma(pos, text, synsets)
            for pos, text in dict.fromkeys(candidates)
            if senses[text] and (synsets := [n for n in senses[text] if n in spans[pos]])
        ]
        for candidates in tried
    ]


def base_forms(form: str, pos: str, inflections: Inflections) -> list[str]:
    """The form itself, then its listed bases or else what each suffix rule makes of it."""
    if irregular := inflections.get(pos, {}).get(form):
        return [form, *irregular]
    if not form.endswith(_SUFFIXES[pos]):
        return [form]
    rules = SUFFIX_RULES[pos]
    return [form, *(form.removesuffix(old) + new for old, new in rules if form.endswith(old))]


def _compounds(form: str, pos: str, inflections: Inflections) -> Iterator[str]:
    """Spellings such as boxful for boxesful, and attorney_general for attorneys-general."""
    if pos == "n" and form.endswith("ful"):
        yield from (base + "ful" for base in base_forms(form[:-3], pos, inflections))
    tokens = re.split("[_-]", form)
    if not 1 < len(tokens) <= _MOST_TOKENS:
        return
    as_typed = re.sub("[^_-]+", "{}", form) if all(tokens) else None
    for bases in product(*(base_forms(token, pos, inflections) for token in tokens)):
        yield from ("_".join(bases), "-".join(bases))
        if as_typed:
            yield as_typed.format(*bases)
