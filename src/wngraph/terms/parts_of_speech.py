"""Parts of speech: as users spell them, and as terms have them."""

from bisect import bisect
from itertools import accumulate
from typing import Any

import numpy as np

from wngraph._base.arrays import Bools, Ints
from wngraph._base.records import NO_POS, PARTS_OF_SPEECH, Info, pos_of_tag
from wngraph.errors import InputError
from wngraph.terms.resolved import Resolved, is_single, spell


def part_of_speech(text: Any) -> str:
    """One of n, v, a and r, from any usual spelling or tag; "" for "any" or a missing value.

    A tag such as DT gives NO_POS, in which no term has a sense.

    >>> part_of_speech("Noun"), part_of_speech("JJR"), part_of_speech("DT")
    ('n', 'a', 'x')
    """
    if (spelling := spell(text).strip().lower()) in ("", "any"):
        return ""
    if (pos := pos_of_tag(spelling)) is None:
        raise InputError(
            f"{text!r} is no part of speech. Use n, v, a or r, or a Penn, Universal or BNC tag."
        )
    return pos


def only_pos(info: Info, terms: Resolved, wanted: str) -> Resolved:
    """Keep the senses that are in any of these parts of speech."""
    numbers = terms.senses.values
    if len(numbers) == 0:
        return terms
    ends = list(accumulate(info.sizes))
    first, last = bisect(ends, int(numbers.min())), bisect(ends, int(numbers.max()))
    if set(PARTS_OF_SPEECH[first : last + 1]) <= set(wanted):
        return terms
    allowed = np.array([pos in wanted for pos in PARTS_OF_SPEECH])
    return terms.keep(allowed[info.pos_places(numbers)])


def in_pos(info: Info, terms: Resolved, pos: Any) -> Resolved:
    """Apply the option ``pos``: one part of speech, or one for each term."""
    if is_single(pos):
        return only_pos(info, terms, part_of_speech(pos) or PARTS_OF_SPEECH)
    spellings = list(pos)
    if len(spellings) != len(terms):
        raise InputError(f"pos has {len(spellings):,} values for {len(terms):,} rows.")
    letters = PARTS_OF_SPEECH + NO_POS
    places = {text: letters.find(part_of_speech(text) or "?") for text in set(spellings)}
    wanted = np.fromiter(map(places.__getitem__, spellings), int)[terms.senses.owners()]
    return terms.keep((wanted < 0) | (wanted == info.pos_places(terms.senses.values)))


def pos_bits(info: Info, terms: Resolved) -> Ints:
    """For each term, one bit for each part of speech that it has a sense in."""
    bits = np.zeros(len(terms), np.uint8)
    places = info.pos_places(terms.senses.values)
    np.bitwise_or.at(bits, terms.senses.owners(), np.uint8(1) << places)
    return bits


def comparable(a: Ints, b: Ints, *, mixed: bool) -> Bools:
    """From ``pos_bits``: whether terms share a part of speech or, if mixed, each has one."""
    return (a > 0) & (b > 0) if mixed else (a & b) > 0
