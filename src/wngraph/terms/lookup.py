"""Finds the synsets of a text that is either a word or a synset in any usual spelling."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

import numpy as np

from wngraph._base.arrays import Ints, Ragged
from wngraph._base.records import word_key
from wngraph.stores.base import Lookups, Store
from wngraph.terms.morphology import lemmas_of

OFFSET = re.compile(
    r"(?:wn:?|(?:eng|ili)-30-|omw-en-)?(?:(\d{8})-?([nvasr])|([nvasr])-?(\d{8}))", re.IGNORECASE
)
_NUMBERED_SENSE = re.compile(r"(.+)[.#]([nvasr])[.#](\d{1,3})")
_LEMMA_OF_SENSE = re.compile(r"(.+?\.[nvasr]\.\d{2,3})\.(.+)")  # dog.n.01.domestic_dog
_PRINTED = re.compile(r"(?:synset|lemma)\((['\"])(.+)\1\)")  # as NLTK prints its objects
_SATELLITE_KEY = re.compile(r"(.+)%[35](:\d\d:\d\d:[^:]+?)(?:\((?:a|p|ip)\))?(:\d\d)")
_OBO_PURL = "http://purl.obolibrary.org/obo/"
_OBO_ID = re.compile(r"(?:https?://purl\.obolibrary\.org/obo/|obo:)?([A-Za-z]+)[_:]([A-Z]?\d+)")
_DIGIT = re.compile(r"\d")


def look_up(
    store: Store, texts: Sequence[str], senses_of: Callable[[list[str]], Ragged] | None = None
) -> Lookups:
    """Each text's synsets, and whether it was a word. ``senses_of`` is for another language."""
    texts = [text.strip() for text in texts]
    numbers = _synset_numbers(store, texts)
    if not (is_word := numbers < 0).any():
        return Lookups(Ragged.singles(numbers), is_word)
    words = [text for text, wanted in zip(texts, is_word.tolist(), strict=True) if wanted]
    senses = senses_of(words) if senses_of else _word_senses(store, words)
    places = np.where(is_word, np.cumsum(is_word) - 1, len(words) + np.arange(len(texts)))
    return Lookups(senses.joined(Ragged.singles(numbers)).take(places), is_word)


def _word_senses(store: Store, words: list[str]) -> Ragged:
    quick = store.ready_lookups(list(map(word_key, words)))
    missing = np.flatnonzero((quick.senses.lengths() == 0) | ~quick.is_word)
    slow = [
        list(dict.fromkeys(number for lemma in lemmas for number in lemma.synsets))
        for lemmas in lemmas_of(store, [words[i] for i in missing])
    ]
    return quick.senses.replaced(missing, Ragged.from_lists(slow), np.arange(len(missing)))


def _synset_numbers(store: Store, texts: list[str]) -> Ints:
    numbers = np.array(store.find("id", texts), np.int32)

    def attempt(field: Literal["id", "name", "key"], spell: Callable[[str], str | None]) -> None:
        spelled = {i: new for i, text in left.items() if numbers[i] < 0 and (new := spell(text))}
        if spelled:
            numbers[list(spelled)] = store.find(field, list(spelled.values()))

    if not store.info.is_wordnet:
        # A taxonomy's second ids, such as a whole path, are stored as sense keys.
        left = {i: texts[i] for i in np.flatnonzero(numbers < 0).tolist()}
        attempt("key", str)
        left = {i: text for i, text in left.items() if _OBO_ID.fullmatch(text)}
        for spelling in (r"\1:\2", r"\1_\2", _OBO_PURL + r"\1_\2"):
            attempt("id", partial(_OBO_ID.sub, spelling))
            attempt("key", partial(_OBO_ID.sub, spelling))
        return numbers
    # Every other spelling of a synset has a digit, and few words do.
    left = {i: word_key(text) for i, text in enumerate(texts) if _DIGIT.search(text)}
    left |= {i: match[2] for i, text in left.items() if (match := _PRINTED.fullmatch(text))}
    with_lemma = {
        i: match for i, text in left.items() if (match := _LEMMA_OF_SENSE.fullmatch(text))
    }
    left |= {i: match[1] for i, match in with_lemma.items()}
    attempt("id", lambda text: _as_id(text, adjective="a"))
    attempt("id", lambda text: _as_id(text, adjective="s"))
    attempt("key", lambda text: text if "%" in text else None)
    attempt("key", _as_satellite_key)
    attempt("name", lambda text: text if _NUMBERED_SENSE.fullmatch(text) else None)
    numbered = {
        i: match
        for i, text in left.items()
        if numbers[i] < 0 and (match := _NUMBERED_SENSE.fullmatch(text))
    }
    if numbered:
        senses = store.senses([match[1] for match in numbered.values()]).lists()
        for (i, match), synsets in zip(numbered.items(), senses, strict=True):
            numbers[i] = _numbered_sense(store, synsets, match[2], int(match[3]))
    if with_lemma:
        senses = store.senses([match[2] for match in with_lemma.values()]).lists()
        for i, synsets in zip(with_lemma, senses, strict=True):
            numbers[i] = numbers[i] if numbers[i] in synsets else -1
    return numbers


def _as_satellite_key(text: str) -> str | None:
    """Some corpora give a satellite the type 3 in place of 5, or keep the marker of its head."""
    match = _SATELLITE_KEY.fullmatch(text)
    return f"{match[1]}%5{match[2]}{match[3]}" if match else None


def _as_id(text: str, adjective: str) -> str | None:
    """An offset as WordNet 3.0's id. Other wordnets' ids have a prefix, so it finds none there."""
    if not (match := OFFSET.fullmatch(text)):
        return None
    pos = match[2] or match[3]
    return f"{match[1] or match[4]}-{adjective if pos in 'as' else pos}"


def _numbered_sense(store: Store, synsets: list[int], pos: str, number: int) -> int:
    """As in NLTK, ``a`` counts all of a word's adjective senses and ``s`` only its satellites."""
    letters = "as" if pos == "a" else pos
    synsets = [n for n in synsets if chr(store.column("pos")[n]) in letters]
    return synsets[number - 1] if 1 <= number <= len(synsets) else -1
