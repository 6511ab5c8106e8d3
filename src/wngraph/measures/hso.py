"""Hirst and St-Onge (1998): short paths that seldom change direction.

The allowed paths spell U, D, H, UD, UH, HD, DH, HU or UHD in upward, downward and horizontal runs.
Seen from its other end a downward run is an upward one, so every such path is one of four routes
from one synset that meets an upward run, perhaps empty, from the other.

The score is 8 - links - turns, or 16 for a strong relation. From "Lexical chains as representations
of context for the detection and correction of malapropisms".

>>> import wngraph
>>> wngraph.open().similarity("dog.n.01", "cat.n.01", measure="hso")
3.0
"""

import math
import re

import numpy as np

from wngraph._base.arrays import Array, Ints
from wngraph._base.jit import jittable
from wngraph._base.records import HOLONYM_TYPES
from wngraph.engine.formula import PathScorer
from wngraph.engine.kernels import Meeting, kernels_of
from wngraph.engine.routes import cost_to, followed_by, leg_reach, links_by, packed, trace
from wngraph.engine.scorer import Evidence, Measure
from wngraph.stores.base import Store
from wngraph.stores.reach import LazyReach, Leg, Steps
from wngraph.terms.options import Options
from wngraph.terms.resolved import Resolved

STRONG, BASE, LONGEST = 16.0, 8.0, 5
_LEVEL = ("ANTONYM", "ALSO_SEE", "ATTRIBUTE", "PERTAINYM", "SIMILAR_TO")
UP = Leg(("HYPERNYM",), (*HOLONYM_TYPES, "ENTAILS", "CAUSES"), LONGEST)
ACROSS = Leg(_LEVEL, _LEVEL, LONGEST)
U, H, UH, HU = range(4)
ROUTES = {U: [UP], H: [ACROSS], UH: [UP, ACROSS], HU: [ACROSS, UP]}


@jittable
def strength(route: int, links: int, down: int) -> float:
    """The score of a route of so many links, and then a downward run."""
    if links + down > LONGEST or (route == HU and down):
        return -math.inf
    if links + down == 0 or (route == H and links == 1 and not down):
        return STRONG
    turns = (route >= UH) + (links > 0 and down > 0)
    return BASE - links - down - turns


def hso(m: Meeting) -> float:
    best = -math.inf
    for route in range(4):
        one_way = strength(route, links_by(route, m.up_a), links_by(U, m.up_b))
        best = max(best, one_way, strength(route, links_by(route, m.up_b), links_by(U, m.up_a)))
    return best


class HirstStOnge(PathScorer):
    mixed = True
    word_rule = "one word is part of the other, so one link is a strong relation"

    def __init__(self, store: Store, _options: Options) -> None:
        across = leg_reach(store, ACROSS)
        up = leg_reach(store, UP)

        def find(numbers: Ints) -> Steps:
            u, h = up.steps(numbers), across.steps(numbers)
            uh, hu = followed_by(u, across, LONGEST), followed_by(h, up, LONGEST)
            return packed({U: u, H: h, UH: uh, HU: hu})

        super().__init__(store, kernels_of(hso), LazyReach(store.info.size, find, np.int64))

    def finish(self, left: Resolved, right: Resolved, scores: Array) -> None:
        super().finish(left, right, scores)
        for cell, forms, others in self.word_pairs(left, right, scores == BASE - 1):
            if any(_is_part(a, b) or _is_part(b, a) for a in forms for b in others):
                scores[cell] = STRONG

    def evidence(self, a: int, b: int, subsumer: int) -> Evidence:
        if subsumer < 0:
            return Evidence({"links": f"no allowed path of up to {LONGEST}"})
        cost = {end: cost_to(self.reach, end, subsumer) for end in (a, b)}
        ways = {
            (route, one): strength(route, links_by(route, cost[one]), links_by(U, cost[other]))
            for route in ROUTES
            for one, other in ((a, b), (b, a))
        }
        route, one = max(ways, key=ways.__getitem__)
        paths = [
            trace(self.store, ROUTES[route if end == one else U], end, subsumer) for end in (a, b)
        ]
        links, score = sum(map(len, paths)), ways[route, one]
        turns = 0 if score == STRONG else int(BASE - links - score)
        return Evidence({"links": links, "turns": turns}, *paths)


def _is_part(word: str, compound: str) -> bool:
    inner, outer = (re.sub("[_-]", " ", f" {text} ") for text in (word, compound))
    return inner != outer and inner in outer


HSO = Measure(
    "hso",
    HirstStOnge,
    "Hirst-St-Onge relatedness, 8 - links - turns, or 16 for a strong relation.",
    pos="nvar",
    mixed=True,
    high=STRONG,
    needs_wordnet=True,
)
