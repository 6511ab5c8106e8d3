"""The options that every scoring call takes, and the senses that they leave a term."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypedDict

import numpy as np

from wngraph.arrays import Bools
from wngraph.engine.jit import thread_count
from wngraph.engine.reach import DESCENDANTS
from wngraph.errors import InputError
from wngraph.messages import unknown_term
from wngraph.records import PARTS_OF_SPEECH, POS_OF_TAG
from wngraph.stores.base import Store
from wngraph.terms import Resolved, Terms, is_single, pos_places, resolve, spell

LEFT, RIGHT = 0, -1


class Keywords(TypedDict, total=False):
    """Options, as they are passed."""

    pos: Any
    ic: Any
    virtual_root: bool
    within: Any
    senses: str
    lang: str | tuple[str, str] | None
    vectors: Any
    workers: int | None


class Options(NamedTuple):
    pos: Any = None  # one part of speech, or one for each row
    ic: Any = None
    virtual_root: bool = True
    within: Any = None
    senses: str = "all"
    lang: str | tuple[str, str] | None = None
    vectors: Any = None
    workers: int | None = None

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> "Options":
        if unknown := [name for name in keywords if name not in cls._fields]:
            raise InputError(f"{unknown[0]} is no option. They are {', '.join(cls._fields)}.")
        options = cls(**keywords)
        if options.senses not in ("all", "first"):
            raise InputError(f"senses is 'all' or 'first', not {options.senses!r}.")
        is_pair = isinstance(options.lang, tuple | list) and len(options.lang) == 2
        if not (is_pair or isinstance(options.lang, str | None)):
            raise InputError("lang is one language, or a pair: one for each side.")
        if options.workers is not None:
            thread_count(options.workers)  # refuses a bad number
        return options

    def language(self, side: int) -> str | None:
        return self.lang if isinstance(self.lang, str | None) else self.lang[side]

    def resolve(self, store: Store, terms: Terms, side: int = LEFT) -> Resolved:
        """Look terms up, and keep the senses that these options allow."""
        found = resolve(store, terms, self.language(side))
        if is_single(terms) and not is_single(self.pos):
            found = found[np.zeros(len(self.pos), int)]
        if self.pos is not None:
            found = _in_pos(store, found, self.pos)
        if self.within is not None:
            found = found.keep(_below(store, self.within)[found.senses.values])
        if self.senses == "first":
            groups = found.senses.owners() * 4 + pos_places(store.info, found.senses.values)
            found = found.keep(np.diff(groups, prepend=-1) != 0)
        return found


def part_of_speech(text: Any) -> str:
    """One of n, v, a and r, from any usual spelling; "" for "any" or a missing value.

    >>> part_of_speech("Noun"), part_of_speech("ADJ")
    ('n', 'a')
    """
    spelling = spell(text).strip().lower()
    if spelling not in ("", "any", *POS_OF_TAG):
        raise InputError(f"{text!r} is no part of speech. Use n, v, a or r.")
    return POS_OF_TAG.get(spelling, "")


def only_pos(store: Store, terms: Resolved, wanted: str) -> Resolved:
    """Keep the senses that are in any of these parts of speech."""
    numbers = terms.senses.values
    if len(numbers) == 0:
        return terms
    ends = pos_places(store.info, np.array([numbers.min(), numbers.max()]))
    if set(PARTS_OF_SPEECH[ends[0] : ends[1] + 1]) <= set(wanted):
        return terms
    allowed = np.array([pos in wanted for pos in PARTS_OF_SPEECH])
    return terms.keep(allowed[pos_places(store.info, numbers)])


def _in_pos(store: Store, terms: Resolved, pos: Any) -> Resolved:
    if is_single(pos):
        return only_pos(store, terms, part_of_speech(pos) or PARTS_OF_SPEECH)
    spellings = list(pos)
    if len(spellings) != len(terms):
        raise InputError(f"pos has {len(spellings):,} values for {len(terms):,} rows.")
    places = {text: PARTS_OF_SPEECH.find(part_of_speech(text) or "?") for text in set(spellings)}
    wanted = np.fromiter(map(places.__getitem__, spellings), int)[terms.senses.owners()]
    return terms.keep((wanted < 0) | (wanted == pos_places(store.info, terms.senses.values)))


def _below(store: Store, within: Terms) -> Bools:
    tops = resolve(store, within)
    for missing in np.flatnonzero(~tops.found):
        raise unknown_term(store, tops[missing])

    def mark() -> Bools:
        below = np.zeros(store.info.size, bool)
        below[store.follow(DESCENDANTS, tops.senses.values).nodes] = True
        return below

    return store.cached(("below", tops.senses.values.tobytes()), mark)
