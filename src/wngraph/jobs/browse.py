"""Following links from a term, and asking whether one term is a kind of another."""

import warnings
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from wngraph._base.arrays import Bools, Ints
from wngraph._base.caches import per_graph
from wngraph._base.records import (
    HOLONYM_TYPES,
    PARTS_OF_SPEECH,
    SYMMETRIC_LINK_TYPES,
    Synset,
    word_key,
)
from wngraph.engine.kernels import Meeting
from wngraph.engine.scorer import Scorer
from wngraph.errors import InputError, UnscoredWarning
from wngraph.measures.formulas import OverAncestors
from wngraph.stores.base import Store
from wngraph.stores.reach import DESCENDANTS, Leg
from wngraph.terms.options import LEFT, RIGHT, Options, checked
from wngraph.terms.parts_of_speech import part_of_speech
from wngraph.terms.resolved import Resolved, Term, Terms, is_single, spell
from wngraph.terms.selection import select, select_pairs, within_key
from wngraph.terms.unknown import unknown_term

# The name of each type of link when it is followed backwards.
_INVERSES = {
    "HYPERNYM": "hyponym",
    "MEMBER_HOLONYM": "member_meronym",
    "PART_HOLONYM": "part_meronym",
    "SUBSTANCE_HOLONYM": "substance_meronym",
    "ENTAILS": "entailed_by",
    "CAUSES": "caused_by",
    "TOPIC_DOMAIN": "in_topic_domain",
    "REGION_DOMAIN": "in_region_domain",
    "USAGE_DOMAIN": "in_usage_domain",
    "PERTAINYM": "inverse_pertainym",
    "PARTICIPLE": "inverse_participle",
    "ALSO_SEE": "inverse_also_see",
}
LINKS = {
    **{
        name: leg
        for link, inverse in _INVERSES.items()
        for name, leg in [(link.lower(), Leg((link,))), (inverse, Leg((), (link,)))]
    },
    "holonym": Leg(HOLONYM_TYPES),
    "meronym": Leg((), HOLONYM_TYPES),
    **{link.lower(): Leg((link,), (link,)) for link in sorted(SYMMETRIC_LINK_TYPES)},
}
_OTHER_NAMES = {"parent": "hypernym", "child": "hyponym", "entailment": "entails"}
_REMEMBERED_TERMS = 100_000


def known(store: Store, term: Term, options: Options, side: int = LEFT) -> Resolved:
    """Look one term up, and raise if the options leave it no sense."""
    if not is_single(options["pos"]):
        raise InputError("One term takes one part of speech.")
    if not (found := select(store, spell(term), options, side)).found[0]:
        raise unknown_term(store, found, part_of_speech(options["pos"]))
    return found


def related(
    store: Store, term: Term, link: str, depth: int | None, options: Options
) -> list[Synset]:
    """The synsets within ``depth`` links of any sense of a term: nearest first, then by id."""
    leg = _leg(link, depth)
    steps = store.follow(leg, known(store, term, options).senses.values)
    nodes, costs = steps.nodes[steps.costs > 0], steps.costs[steps.costs > 0]
    nodes = nodes[np.lexsort((nodes, costs))]
    return store.synsets(nodes[np.sort(np.unique(nodes, return_index=True)[1])])


def synset_numbers(store: Store, options: Options) -> Ints:
    """Every synset that ``pos`` and ``within`` leave, in order of id."""
    numbers: Ints = np.arange(store.info.size)
    if tops := within_key(store, options):
        numbers = np.unique(store.follow(DESCENDANTS, np.array(tops)).nodes)
    if pos := part_of_speech(options["pos"]):
        numbers = numbers[store.info.pos_places(numbers) == PARTS_OF_SPEECH.find(pos)]
    return numbers


def is_a(store: Store, a: Terms, b: Terms, options: Options) -> bool | Bools:
    """Whether some sense of ``a`` is, or lies below, some sense of ``b``."""
    a, b = (spell(side) if isinstance(side, tuple) else side for side in (a, b))
    if is_single(a) and is_single(b) and is_single(options["pos"]):
        within = options["within"]
        key = {**options, "within": within if is_single(within) else tuple(map(spell, within))}
        return _single_pairs(store, tuple(key.items()))(spell(a), spell(b))
    left, right = select_pairs(store, a, b, options)
    if unknown := np.count_nonzero(~(left.found & right.found)):
        warnings.warn(
            f"{unknown:,} of {len(left):,} pairs have a term that was not found, and are False. "
            "resolve(terms).found tells which.",
            UnscoredWarning,
            stacklevel=3,
        )
    return _scorer(store).scores(left, right, None) == 1


def _b_is_the_ancestor(m: Meeting) -> float:
    return 1.0 if m.up_b == 0 else 0.0


@per_graph()
def _scorer(store: Store) -> Scorer:
    return OverAncestors(_b_is_the_ancestor)(store, checked({}))


@per_graph(size=16)
def _single_pairs(store: Store, options: Any) -> Callable[[str, str], bool]:
    """Remembers its terms, since looking them up is most of the work in a loop of calls."""
    prepare, score = _scorer(store).one_by_one()

    @lru_cache(_REMEMBERED_TERMS)
    def term(text: str, side: int) -> Any:
        return prepare(known(store, text, checked(dict(options)), side))

    return lambda a, b: bool(score(term(a, LEFT), term(b, RIGHT)) == 1)


def _leg(link: str, depth: int | None) -> Leg:
    if depth is not None and not (isinstance(depth, int | np.integer) and depth >= 0):
        raise InputError(f"depth is a number of links, or None for no limit, not {depth!r}.")
    typed = word_key(str(link)).replace("-", "_")
    for name in (typed, typed.removesuffix("s"), typed.removesuffix("ren")):
        if leg := LINKS.get(_OTHER_NAMES.get(name, name)):
            return leg._replace(limit=depth)
    raise InputError(f"{link!r} is no kind of link. They are {', '.join(LINKS)}.")
