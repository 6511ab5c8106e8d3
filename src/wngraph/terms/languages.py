"""Words of other languages, from Open Multilingual Wordnet, which keys them by 3.0's offsets."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wngraph._base.arrays import Ragged
from wngraph._base.caches import per_graph
from wngraph._base.corpora import Folder, corpus
from wngraph._base.records import word_key
from wngraph.errors import InputError
from wngraph.stores.base import Store
from wngraph.terms.lookup import look_up

# Each language's code in the collection, and its two-letter code.
LANGUAGES = {
    "als": "sq", "arb": "ar", "bul": "bg", "cat": "ca", "cmn": "zh", "dan": "da", "ell": "el",
    "eus": "eu", "fin": "fi", "fra": "fr", "glg": "gl", "heb": "he", "hrv": "hr", "ind": "id",
    "isl": "is", "ita": "it", "ita_iwn": "-", "jpn": "ja", "lit": "lt", "nld": "nl",
    "nno": "nn", "nob": "nb", "pol": "pl", "por": "pt", "ron": "ro", "slk": "sk", "slv": "sl",
    "spa": "es", "swe": "sv", "tha": "th", "zsm": "ms",
}  # fmt: skip
_LONG_CODES = {"en": "eng", **{short: code for code, short in LANGUAGES.items()}}
_FOLDERS = {  # where it is not the code
    **{"cmn": "cow", "ita_iwn": "iwn", "lit": "slk", "ind": "msa", "zsm": "msa"},
    **{"cat": "mcr", "eus": "mcr", "glg": "mcr", "spa": "mcr", "nno": "nor", "nob": "nor"},
}
_LEMMA_ROW = re.compile(r"^(\d{8}-[nvasr])\t(?:\w+:)?lemma\t([^\t\r\n]+)", re.MULTILINE)
_LEAST_KEYS_FOUND = 0.5  # of a sample of 3.0's sense keys, in a wordnet that descends from it


class _Lexicon(NamedTuple):
    words: dict[str, list[str]]  # each word's offsets, with a for a satellite too
    variants: dict[str, list[str]]  # other ways of typing them


def language_code(tag: str) -> str:
    """The three-letter code that this package knows a language by.

    >>> language_code("es"), language_code("en-GB"), language_code("FRA")
    ('spa', 'eng', 'fra')
    """
    code = tag.strip().lower().partition("-")[0]
    return _LONG_CODES.get(code, code)


def senses_in_language(store: Store, words: Sequence[str], lang: str) -> Ragged:
    """Each word's synsets, by part of speech. The data ranks no senses, so corpus counts do."""
    if _is_own(store, lang):
        return look_up(store, words).senses
    lexicon = _lexicon_for(store, lang)
    found = [
        lexicon.words.get(key) or lexicon.variants.get(key, ()) for key in map(word_key, words)
    ]
    offsets = list({offset for own in found for offset in own})
    numbers = dict(zip(offsets, _synset_numbers(store, offsets), strict=True))
    senses = Ragged.from_lists([list({numbers[offset] for offset in own} - {-1}) for own in found])
    values = senses.values
    ranks = (values, -store.column("own_count")[values], store.info.pos_places(values))
    return Ragged(senses.starts, values[np.lexsort((*ranks, senses.owners()))])


def words_in_language(store: Store, lang: str) -> list[str]:
    """Every word of a language, sorted."""
    if _is_own(store, lang):
        return store.words()
    return sorted(_lexicon_for(store, lang).words)


def language_file(code: str, name: str = "") -> Folder:
    """The table of a language's words, or another file that stands beside it."""
    return corpus("omw-1.4") / _FOLDERS.get(code, code) / (name or f"wn-data-{code[:3]}.tab")


def _is_own(store: Store, lang: str) -> bool:
    if not isinstance(lang, str):
        raise InputError(f"A language is a code such as 'spa', not {lang!r}.")
    return language_code(lang) == store.info.language


def _lexicon_for(store: Store, lang: str) -> _Lexicon:
    info = store.info
    if info.version != "3.0" and not _has_keys(store):
        raise InputError(
            f"lang={lang!r} needs WordNet 3.0, or a wordnet that keeps its sense keys. "
            f"{info.title} is neither."
        )
    if (code := language_code(lang)) not in LANGUAGES:
        raise InputError(f"There is no wordnet for {lang!r}. Use eng, {', '.join(LANGUAGES)}.")
    return _lexicon(store, code)


@per_graph(size=8)
def _lexicon(_store: Store, code: str) -> _Lexicon:
    lexicon = _Lexicon({}, {})
    for offset, lemma in _LEMMA_ROW.findall(language_file(code).read_text("utf-8")):
        if not (key := word_key(lemma.lstrip("!"))) or lemma.endswith("GAP!"):  # it has no word
            continue
        offset, variants = offset.replace("s", "a"), set()
        if code in ("cmn", "jpn") and "+" in key.rstrip("+"):  # a stem, and an ending it may take
            key, variants = key.replace("+", ""), {key, key.partition("+")[0]}
        elif code in ("arb", "heb"):  # vowel marks are seldom typed
            variants = {"".join(c for c in key if not unicodedata.combining(c))}
        lexicon.words.setdefault(key, []).append(offset)
        for variant in variants:
            lexicon.variants.setdefault(variant, []).append(offset)
    for word in lexicon.variants.keys() & lexicon.words.keys():
        lexicon.words[word] += lexicon.variants.pop(word)
    return lexicon


def _synset_numbers(store: Store, offsets: list[str]) -> list[int]:
    """The synset that stands for each of 3.0's offsets here, or -1."""
    if store.info.version == "3.0":
        satellites = [offset.replace("a", "s") for offset in offsets]
        return np.maximum(store.find("id", offsets), store.find("id", satellites)).tolist()
    keys = [_sense_keys(store).get(offset, []) for offset in offsets]
    found = iter(store.find("key", [key for own in keys for key in own]).tolist())
    return [_majority([next(found) for _ in own]) for own in keys]


def _majority(numbers: list[int]) -> int:
    """The synset that holds more than half of these senses, or -1 if none does."""
    votes = Counter(number for number in numbers if number >= 0)
    return next((number for number, n in votes.items() if n > votes.total() / 2), -1)


@per_graph()
def _has_keys(store: Store) -> bool:
    if not (store.info.is_wordnet and store.info.language == "eng"):
        return False
    sample = [keys[0] for keys in list(_sense_keys(store).values())[::500]]
    return bool(np.mean(store.find("key", sample) >= 0) >= _LEAST_KEYS_FOUND)


@per_graph()
def _sense_keys(_store: Store) -> dict[str, list[str]]:
    """The sense keys of each of 3.0's synsets."""
    keys: dict[str, list[str]] = {}
    for line in (corpus("wordnet") / "index.sense").read_text("utf-8").splitlines():
        key, offset, *_ = line.split()
        keys.setdefault(f"{offset}-{' nvara'[int(key.partition('%')[2][0])]}", []).append(key)
    return keys
