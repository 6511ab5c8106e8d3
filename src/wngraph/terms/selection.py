"""The senses that the options leave a term."""

from collections.abc import Hashable, Iterator
from functools import partial
from itertools import compress, repeat
from typing import Any

import numpy as np

from wngraph._base.arrays import Bools
from wngraph._base.caches import per_graph
from wngraph.errors import InputError
from wngraph.stores.base import Store
from wngraph.stores.reach import DESCENDANTS
from wngraph.terms.options import LEFT, RIGHT, Options, language
from wngraph.terms.parts_of_speech import in_pos
from wngraph.terms.phrases import headed, respaced
from wngraph.terms.qualified import qualified
from wngraph.terms.resolved import Resolved, Terms, is_single, resolve
from wngraph.terms.tagged import commonest
from wngraph.terms.unknown import unknown_term


class ChosenSenses:
    """What ``senses="context"`` becomes, once ``jobs.senses`` has seen all of a call's terms."""

    def __init__(self) -> None:
        self._chosen: dict[Hashable, int] = {}

    def add(self, terms: Resolved, chosen: Resolved) -> None:
        keys = compress(self._keys(terms), chosen.found)
        self._chosen.update(zip(keys, chosen.senses.values.tolist(), strict=True))

    def applied(self, terms: Resolved) -> Resolved:
        """Terms that were not there to be seen, such as nearest's candidates, keep every sense."""
        synsets = np.array([self._chosen.get(key, -1) for key in self._keys(terms)], int)
        chosen = synsets[terms.senses.owners()]
        return terms.keep((chosen < 0) | (chosen == terms.senses.values))

    def _keys(self, terms: Resolved) -> Iterator[Hashable]:
        return zip(repeat(terms.lang), terms.terms.tolist(), map(tuple, terms.senses.lists()))


def before_context(options: Options) -> Options:
    """The options to look terms up with while their context is not yet known."""
    return options | {"senses": "all"} if options["senses"] == "context" else options


def select(store: Store, terms: Terms, options: Options, side: int = LEFT) -> Resolved:
    """Look terms up, and keep the senses that the options allow."""

    def find(texts: Terms) -> Resolved:
        return respaced(store, resolve(store, texts, language(options, side)))

    def with_heads(found: Resolved) -> Resolved:
        return headed(store, found) if options["phrases"] == "head" else found

    if isinstance(terms, Resolved):
        found = with_heads(resolve(store, terms))
    else:
        found = with_heads(qualified(store, find(terms), lambda words: with_heads(find(words))))
    pos: Any = options["pos"]
    if is_single(terms) and not is_single(pos):
        found = found[np.zeros(len(pos), int)]
    if pos is not None:
        found = in_pos(store.info, found, pos)
    if tops := within_key(store, options):
        found = found.keep(_below(store, tops)[found.senses.values])
    if options["senses"] == "first":
        found = commonest(store, found)
    elif isinstance(options["senses"], ChosenSenses):
        found = options["senses"].applied(found)
    elif options["senses"] == "context":
        raise InputError(
            "senses='context' is for a call that is given all of its terms at once, such as "
            "score, matrix or match. See also disambiguate."
        )
    return found


def select_pairs(
    store: Store, left: Terms, right: Terms, options: Options
) -> tuple[Resolved, Resolved]:
    """Both sides of a batch. A single term is paired with every row of the other side."""
    a, b = select(store, left, options, LEFT), select(store, right, options, RIGHT)
    if is_single(left) and len(a) == 1:
        a = a[np.zeros(len(b), int)]
    if is_single(right) and len(b) == 1:
        b = b[np.zeros(len(a), int)]
    if len(a) != len(b):
        raise InputError(
            f"The two sides have {len(a):,} and {len(b):,} terms. They are scored row by row; "
            "for every term against every other, use matrix()."
        )
    return a, b


def within_key(store: Store, options: Options) -> tuple[int, ...]:
    """The numbers of the synsets that ``within`` names; none if it is not given."""
    if options["within"] is None:
        return ()
    find = partial(resolve, store)
    if not len(tops := qualified(store, find(options["within"]), find)):
        raise InputError("within names no synset.")
    for missing in np.flatnonzero(~tops.found):
        raise unknown_term(store, tops[missing])
    return tuple(tops.senses.values.tolist())


@per_graph(size=16)
def _below(store: Store, tops: tuple[int, ...]) -> Bools:
    below = np.zeros(store.info.size, bool)
    below[store.follow(DESCENDANTS, np.array(tops)).nodes] = True
    return below
