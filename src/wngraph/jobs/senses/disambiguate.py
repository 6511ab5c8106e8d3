"""The sense that is meant by each word of a text or a list."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from wngraph._base.arrays import Array, Floats
from wngraph._base.records import word_key
from wngraph.engine.cosines import distinct
from wngraph.errors import InputError
from wngraph.jobs.job import warn_unscored
from wngraph.jobs.senses.choice import probabilities
from wngraph.jobs.senses.evidence import Passage
from wngraph.stores.base import Store
from wngraph.stores.embedded import embedded
from wngraph.terms.options import Options
from wngraph.terms.parts_of_speech import part_of_speech
from wngraph.terms.resolved import Resolved, is_single
from wngraph.terms.selection import select
from wngraph.terms.tagged import tagged
from wngraph.terms.tokens import content_words, tokens_of

_LONGEST_TERM = 3  # words; more are likely a sentence


class Choices(NamedTuple):
    terms: Resolved  # each with one sense at most
    confidence: Floats  # NaN for a term with none


def disambiguate(
    store: Store, words: Any, options: Options, *, running: bool | None, model: bool
) -> dict[str, Array]:
    """The columns of ``Graph.disambiguate``."""
    store = embedded(store)
    if options["senses"] != "all":
        raise InputError("disambiguate chooses the senses itself, so leave senses out.")
    if isinstance(words, str) and running is False:
        words = [words]
    if isinstance(words, str) or running:
        shown, terms, passage = in_text(store, words, options)
        choices = choose(store, terms, passage, model, options["workers"])
    else:
        terms = select(store, words, options)
        if not terms.found.any() and any(len(text.split()) > _LONGEST_TERM for text in terms.terms):
            warn_unscored("A list is read as terms, and none was found. Give one text at a time.")
        shown, choices = terms.terms, in_list(store, terms, model, options["workers"])
    return _columns(store, shown, choices)


def in_text(store: Store, words: Any, options: Options) -> tuple[Array, Resolved, Passage]:
    """The words to report as they were typed, the same as terms, and the text around them."""
    if options["lang"] not in (None, store.info.language):
        raise InputError("Running text must be in the graph's language. Give a list of words.")
    if isinstance(words, str):
        if not is_single(options["pos"]):
            raise InputError("For a part of speech for each word, give the text as a list.")
        tokens = tokens_of(store, [words])
        typed, codes = tokens.typed[tokens.runs.values], tokens.runs.values
        places = np.flatnonzero(tokens.is_content[codes])
        # Keys are in lower case, but the choice of a name's sense depends on a capital.
        spellings = [
            key if text.islower() else key.upper()
            for text, key in zip(tokens.typed, tokens.keys, strict=True)
        ]
        terms = select(store, spellings, options)[codes[places]]
        return typed[places], terms, Passage(typed, places, np.ones(len(places), bool))
    terms = select(store, words, options)
    is_content = content_words(store, list(map(word_key, terms.looked_up)))
    # A stop word such as "have" gets a sense only if a tag of its own says that it has one.
    pos: Any = options["pos"]
    is_tagged = np.array(["#" in text for text in terms.terms], bool)
    if not is_single(pos):
        is_tagged |= np.array([bool(part_of_speech(tag)) for tag in pos], bool)
    terms = terms.keep((is_content | is_tagged)[terms.senses.owners()])
    return terms.terms, terms, Passage(terms.looked_up, np.arange(len(terms)), is_content)


def in_list(store: Store, terms: Resolved, model: bool, workers: int | None) -> Choices:
    """Choose for a list. Neither its order nor a repeated term makes a difference."""
    keys = list(zip(terms.terms.tolist(), map(tuple, terms.senses.lists()), strict=True))
    firsts, places = distinct(keys)
    order = np.array(sorted(range(len(firsts)), key=lambda i: keys[firsts[i]]), int)
    chosen, confidence = choose(store, terms[firsts[order]], None, model, workers)
    rows = np.argsort(order)[places]
    return Choices(replace(terms, senses=chosen.senses.take(rows)), confidence[rows])


def choose(
    store: Store, terms: Resolved, passage: Passage | None, model: bool, workers: int | None
) -> Choices:
    confidence = np.full(len(terms), np.nan)
    if not (found := terms.found).any():
        return Choices(terms, confidence)
    if passage:
        passage = Passage(passage.typed, passage.places[found], passage.is_content[found])
    known = terms[found]
    chances = probabilities(store, known, passage, model, workers)
    best = np.lexsort((-chances, known.senses.owners()))[known.senses.starts[:-1]]
    wanted = np.zeros(len(chances), bool)
    wanted[best], confidence[found] = True, chances[best]
    return Choices(terms.keep(wanted), confidence)


def _columns(store: Store, words: Array, choices: Choices) -> dict[str, Array]:
    terms = choices.terms
    unique, rows = np.unique(terms.senses.values, return_inverse=True)
    records = store.synsets(unique)
    synsets = [records[row] for row in rows.tolist()]
    lemmas = tagged(store, terms).lemmas

    def column(values: list[str]) -> Array:
        texts = np.full(len(terms), None, object)
        texts[terms.found] = [value or None for value in values]
        return texts

    return {
        "word": words,
        "id": column([synset.id for synset in synsets]),
        "name": column([synset.name for synset in synsets]),
        "key": column([synset.key(lemma) for synset, lemma in zip(synsets, lemmas, strict=True)]),
        "confidence": choices.confidence,
        "definition": column([synset.definition for synset in synsets]),
    }
