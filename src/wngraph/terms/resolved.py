"""Terms as users give them, and the senses that each stands for."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from wngraph._base.arrays import Array, Bools, Ints, Ragged
from wngraph._base.records import Synset, pos_of_tag
from wngraph.errors import InputError
from wngraph.stores.base import Store
from wngraph.terms.languages import senses_in_language
from wngraph.terms.lookup import look_up

Term = Any  # a word, (word, tag), a spelling of a synset, a Synset, or NLTK's synset or lemma
Terms = Any  # a list, array or Series of terms, or a Resolved; one term stands for every row


@dataclass(frozen=True, eq=False, repr=False)
class Resolved:
    """Terms that have been looked up. Pass it in place of them, as often as you like."""

    terms: Array  # each as a text; "" for a missing value
    is_word: Bools
    all_senses: Ragged
    senses: Ragged  # those that pos, within and senses have left
    lang: str | None  # None for the graph's own language
    fingerprint: str  # of the graph, whose synset numbers these are
    spellings: Array | None = None  # see looked_up and by_head
    heads: Bools | None = None

    def __len__(self) -> int:
        return len(self.terms)

    def __repr__(self) -> str:
        return f"<Resolved: {len(self):,} terms, {np.count_nonzero(self.found):,} found>"

    def __getitem__(self, rows: Any) -> "Resolved":
        """The terms at a slice, a mask or an array of positions."""
        if isinstance(rows, slice):
            rows = np.arange(*rows.indices(len(self)))
        else:
            rows = np.atleast_1d(np.arange(len(self))[rows])
        senses = self.senses.take(rows)
        every = senses if self.all_senses is self.senses else self.all_senses.take(rows)
        return replace(
            self,
            terms=self.terms[rows],
            is_word=self.is_word[rows],
            all_senses=every,
            senses=senses,
            spellings=None if self.spellings is None else self.spellings[rows],
            heads=None if self.heads is None else self.heads[rows],
        )

    @property
    def looked_up(self) -> Array:
        """The text that gave each term its senses: itself, another spacing, or its head word."""
        return self.terms if self.spellings is None else self.spellings

    @property
    def by_head(self) -> Bools:
        """Whether each term is a phrase that stands for its head word."""
        return np.zeros(len(self), bool) if self.heads is None else self.heads

    @property
    def found(self) -> Bools:
        """Whether each term has a sense."""
        return self.senses.lengths() > 0

    def keep(self, wanted: Bools) -> "Resolved":
        """The same terms with only the wanted ones of ``senses.values``."""
        return replace(self, senses=self.senses.keep(wanted))


def resolve(store: Store, terms: Terms, lang: str | None = None) -> Resolved:
    """Look terms up. One that the graph lacks gets no senses."""
    if isinstance(terms, Resolved):
        if terms.fingerprint != store.info.fingerprint:
            raise InputError("These terms were resolved on another graph. Resolve them again.")
        store.confirm(terms.senses.values)
        return terms
    texts = _texts(terms)
    lang = None if lang == store.info.language else lang
    senses, is_word = store.ready_lookups([""] * len(texts) if lang else texts)
    array = np.fromiter(texts, object, len(texts))
    if len(left := senses.empty_rows()):
        distinct: dict[str, int] = {}
        codes = np.array([distinct.setdefault(text, len(distinct)) for text in array[left]])
        slow = look_up(
            store, list(distinct), partial(senses_in_language, store, lang=lang) if lang else None
        )
        if not lang:
            store.remember(list(distinct), slow)
        senses = senses.replaced(left, slow.senses, codes)
        is_word[left] = slow.is_word[codes]
    store.confirm(senses.values)
    return Resolved(array, is_word, senses, senses, lang, store.info.fingerprint)


def resolved_synsets(store: Store, numbers: Ints) -> Resolved:
    """Synsets that are already known by number, as terms."""
    ids, senses = np.array(store.texts("id", numbers), object), Ragged.singles(numbers)
    return Resolved(ids, np.zeros(len(ids), bool), senses, senses, None, store.info.fingerprint)


def is_single(terms: Terms) -> bool:
    return isinstance(terms, (str, bytes)) or not isinstance(terms, (Iterable, Resolved))


def spell(term: Term) -> str:
    """A term as text. A missing value is the empty text."""
    if isinstance(term, str):
        return str(term)
    if isinstance(term, Synset):
        return term.id
    if term is None or type(term).__name__ in ("NAType", "NaTType"):
        return ""
    if isinstance(term, Real):  # pandas reads a column of numeric ids as numbers
        return "" if math.isnan(term) else str(term).removesuffix(".0")
    if isinstance(term, bytes):
        return term.decode(errors="replace")
    if isinstance(term, tuple) and len(term) == 2:  # a word and its tag, as taggers give them
        word, tag = map(spell, term)
        if pos := pos_of_tag(tag):
            return word and f"{word}#{pos}"
        if not tag:
            return word
        raise InputError(f"{tag!r}, in the term {term!r:.60}, is no part of speech.")
    if callable(getattr(term, "synset", None)) and hasattr(term, "key"):  # NLTK's lemma
        term = term.synset()
    if callable(getattr(term, "lemma_names", None)):
        return term.lemmas()[0].key()  # unlike NLTK's offset, a key holds in any version
    raise InputError(f"A term is a word or a synset, not {type(term).__name__}: {term!r:.60}")


def _texts(terms: Terms) -> list[str]:
    if is_single(terms):
        return [spell(terms)]
    if getattr(terms, "ndim", 1) != 1 or isinstance(terms, Mapping):
        raise InputError(f"Give one list or column of terms, not a {type(terms).__name__} of them.")
    for method in ("tolist", "to_pylist"):
        if hasattr(terms, method):
            terms = getattr(terms, method)()
    texts = terms if isinstance(terms, list) else list(terms)
    try:
        "".join(texts)  # the quickest check that all are text already
    except TypeError:
        return list(map(spell, texts))
    return texts
