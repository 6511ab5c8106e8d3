"""Scores one pair of terms by a formula over ancestors, without waiting for Numba.

The kernel's merge of two arrays is slow as long as it runs uncompiled. Here each synset's ancestors
are a dict, lowest first, and the search stops at the first one that no higher one can beat.
"""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from wngraph._base.arrays import Ints
from wngraph.engine.formula import NO_WINNERS, UNREAD_SCORE, FormulaScorer
from wngraph.engine.kernels import Meeting
from wngraph.engine.scorer import OneByOne
from wngraph.terms.resolved import Resolved

_SENSE_PAIR_COST = 2  # microseconds
_new_tuple = tuple.__new__  # takes half the time of Meeting(...)


class _Ancestry(NamedTuple):
    links_up: dict[int, float]  # to each ancestor, lowest first
    ic: float
    # From this depth up there is one line of ancestors, each further and no more informative.
    line_depth: float


_Term = tuple[Ints, Ints, tuple[_Ancestry, ...]]  # its senses, as a kernel takes them and as dicts


def one_by_one(
    scorer: FormulaScorer, formula: Callable[[Meeting], float], *, is_built_in: bool
) -> OneByOne:
    """A built-in formula goes over to its kernel once that is compiled, and may stop early."""
    kernel, reach, sign = scorer.kernels.pairs, scorer.reach, scorer.sign
    facts, node_limit = scorer.facts, scorer.node_limit
    ancestries = _Ancestries(scorer)
    node_facts, worst = ancestries.node_facts, -math.inf
    shared_starts: dict[int, Ints] = {}  # so that fewer arrays have to be fetched from memory

    def prepare(term: Resolved) -> _Term:
        starts, synsets = term.senses
        reach.covering(synsets)
        dicts = () if is_built_in and kernel.compiled else ancestries.of(synsets)
        return shared_starts.setdefault(len(synsets), starts), synsets, dicts

    def score(left: _Term, right: _Term) -> float:
        (starts_a, a, of_a), (starts_b, b, of_b) = left, right
        if is_built_in and (run := kernel.compiled):
            spans, nodes, costs = reach.lists
            return run(
                0, 1, starts_a, a, starts_b, b, spans, nodes, costs,
                facts, node_limit, sign, (), UNREAD_SCORE, NO_WINNERS,
            )  # fmt: skip
        if is_built_in:
            kernel.chosen_for(_SENSE_PAIR_COST * len(of_a) * len(of_b))
        best = worst
        for from_a, ic_a, line_a in of_a:
            for from_b, ic_b, line_b in of_b:
                for node in from_a:
                    if node in from_b:
                        up_a, up_b, (depth, height, ic) = (
                            from_a[node],
                            from_b[node],
                            node_facts[node],
                        )
                        meeting = up_a, up_b, up_a + up_b, depth, height, ic, ic_a, ic_b
                        if (value := sign * formula(_new_tuple(Meeting, meeting))) > best:
                            best = value
                        if depth <= line_a and depth <= line_b and is_built_in:
                            break
        return sign * best if best > worst else math.nan

    return OneByOne(prepare, score)


class _Ancestries:
    def __init__(self, scorer: FormulaScorer) -> None:
        self._scorer = scorer
        self._size = scorer.store.info.size
        self._known: dict[int, _Ancestry] = {}
        self.node_facts: dict[int, tuple[float, ...]] = {}  # depth, height and IC

    def of(self, synsets: Ints) -> tuple[_Ancestry, ...]:
        for synset in (numbers := synsets.tolist()):
            if synset not in self._known:
                self._known[synset] = self._ancestry(synset)
        return tuple(map(self._known.__getitem__, numbers))

    def _ancestry(self, synset: int) -> _Ancestry:
        spans, nodes, costs = self._scorer.reach.lists
        places, facts, ranked = slice(*spans[synset].tolist()), self.node_facts, []
        for node, cost in zip(nodes[places].tolist(), costs[places].tolist(), strict=True):
            if node < self._scorer.node_limit:
                if node not in facts:
                    facts[node] = tuple(self._scorer.facts[:, node].tolist())
                depth, _, ic = facts[node]
                ranked.append((depth if node < self._size else 0, node, cost, ic))
        ranked.sort(reverse=True)
        line_depth = ranked[0][0]
        for (depth, _, cost, ic), (next_depth, _, next_cost, next_ic) in pairwise(ranked):
            if next_depth == depth or next_cost < cost or next_ic > ic:
                line_depth = depth - 1
        return _Ancestry({node: cost for _, node, cost, _ in ranked}, facts[synset][2], line_depth)
