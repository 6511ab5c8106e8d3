"""Where a synset can get to, and at what cost.

Most measures score the best place where two synsets *meet*. A store only follows links; the
lists that it finds are kept here, sorted, so that meeting is a merge of two short lists.
"""

import math
from collections.abc import Callable
from threading import Lock
from typing import NamedTuple

import numpy as np

from wngraph._base.arrays import Array, Ints, Ragged, starts_of, starts_run
from wngraph._base.jit import Kernel
from wngraph._base.records import PARTS_OF_SPEECH, Info


class Leg(NamedTuple):
    """A run of links. A symmetric link type belongs in both ``forward`` and ``backward``."""

    forward: tuple[str, ...] = ()  # link types followed as stored
    backward: tuple[str, ...] = ()  # link types followed against their direction
    limit: int | None = None  # the most links
    by_depth: bool = False  # leaving a synset costs 1 / its depth, in place of 1


ANCESTORS = Leg(forward=("HYPERNYM",))
DESCENDANTS = Leg(backward=("HYPERNYM",))


class Steps(NamedTuple):
    """The synset at ``rows[i]`` of a request reaches ``nodes[i]`` for ``costs[i]``.

    Sorted by row and then node, with no repeats. Costs are int32, or float64 by depth.
    """

    rows: Ints
    nodes: Ints
    costs: Array


def cheapest(rows: Ints, nodes: Ints, costs: Array) -> Steps:
    """Make Steps of entries in any order, keeping the least cost of any that repeat."""
    node_bits = _bits(nodes)
    keys = rows.astype(np.int64) << node_bits | nodes
    if costs.dtype.kind == "f":
        order = np.lexsort((costs, keys))
        keys, sorted_costs = keys[order], costs[order]
    else:  # sorting whole numbers is several times quicker than finding their order
        cost_bits = _bits(costs)
        keys <<= cost_bits
        keys |= costs
        keys.sort()
        sorted_costs = keys.astype(costs.dtype) & (1 << cost_bits) - 1
        keys >>= cost_bits
    if not (firsts := starts_run(keys)).all():
        keys, sorted_costs = keys[firsts], sorted_costs[firsts]
    nodes = keys.astype(np.int32) & (1 << node_bits) - 1
    return Steps((keys >> node_bits).astype(np.int32), nodes, sorted_costs)


def _bits(values: Ints) -> int:
    return int(values.max(initial=0)).bit_length()


def with_virtual_roots(steps: Steps, info: Info, depth: Array) -> Steps:
    """Add the step from a top to the virtual root, where its part of speech has one."""
    for pos in info.rooted:
        span = info.span(pos)
        is_top = np.zeros(info.size + len(PARTS_OF_SPEECH), bool)
        is_top[span.start : span.stop] = depth[span.start : span.stop] == 1
        tops = is_top[steps.nodes]
        root = np.full(np.count_nonzero(tops), info.size + PARTS_OF_SPEECH.index(pos))
        extra = cheapest(steps.rows[tops], root, steps.costs[tops] + 1)
        places = np.searchsorted(steps.rows, extra.rows, side="right")
        steps = Steps(*(np.insert(old, places, new) for old, new in zip(steps, extra, strict=True)))
    return steps


class Lists(NamedTuple):
    """Synset n reaches ``nodes[spans[n, 0]:spans[n, 1]]``, for the costs in the same places."""

    spans: Ints
    nodes: Ints
    costs: Array

    def steps(self, numbers: Ints) -> Steps:
        first, last = self.spans.take(numbers, axis=0).astype(np.int64).T
        rows = np.repeat(np.arange(len(numbers), dtype=np.int32), last - first)
        places = (first - starts_of(last - first)[:-1])[rows] + np.arange(len(rows))
        return Steps(rows, self.nodes[places].view(np.int32), self.costs[places])


def spans_of(steps: Steps, rows: int, offset: int = 0) -> Ints:
    starts = starts_of(np.bincount(steps.rows, minlength=rows)) + offset
    return np.column_stack([starts[:-1], starts[1:]]).astype(np.uint32)


class Reach:
    """Every synset's list, all known from the start."""

    def __init__(self, lists: Lists) -> None:
        self.lists = lists

    def covering(self, *numbers: Ints) -> Lists:
        """Lists that are sure to hold these synsets."""
        return self.lists

    def steps(self, numbers: Ints) -> Steps:
        return self.covering(numbers).steps(numbers)


class LazyReach(Reach):
    """Lists that are found when first asked for, and then kept."""

    _BATCH = 10_000  # bounds the memory that one search takes

    def __init__(self, size: int, find: Callable[[Ints], Steps], dtype: type = np.int32) -> None:
        spans = np.zeros((size, 2), np.uint32)
        super().__init__(Lists(spans, np.zeros(0, np.uint32), np.zeros(0, dtype)))
        self._find = find
        self._known = np.zeros(size, bool)
        self._used = 0
        self._lock = Lock()

    def covering(self, *numbers: Ints) -> Lists:
        wanted = np.concatenate(numbers)
        if not self._known[wanted].all():
            with self._lock:
                missing = np.sort(wanted[~self._known[wanted]])
                missing = missing[starts_run(missing)]
                for first in range(0, len(missing), self._BATCH):
                    self._add(missing[first : first + self._BATCH])
        return self.lists

    def _add(self, numbers: Ints) -> None:
        steps = self._find(numbers)
        spans, nodes, costs = self.lists
        end = self._used + len(steps.nodes)
        if end > len(nodes):  # other threads go on reading the old arrays
            nodes, costs = (_with_room(old[: self._used], 2 * end) for old in (nodes, costs))
        nodes[self._used : end], costs[self._used : end] = steps.nodes, steps.costs
        spans[numbers] = spans_of(steps, len(numbers), self._used)
        self.lists, self._used = Lists(spans, nodes, costs), end
        self._known[numbers] = True


def _with_room(values: Array, size: int) -> Array:
    larger = np.empty(size, values.dtype)
    larger[: len(values)] = values
    return larger


class TooManyStepsError(Exception):
    """A search would find more steps than it was allowed."""


def spread(
    links: Ragged,
    sources: Ints,
    *,
    limit: int | None = None,
    weights: Array | None = None,
    most_steps: int = 2**31 - 1,
) -> Steps:
    """Follow links from each source. Leaving synset n costs ``weights[n]``, or 1."""
    size, room = links.size, min(32 * len(sources) + 1024, most_steps)
    graph = (links.starts, links.values, np.ones(size) if weights is None else weights)
    scratch = (np.full(size, np.inf), np.zeros(size, np.int32), np.zeros(size + 1, np.int32))
    bounds = (math.inf if limit is None else float(limit), most_steps)
    while True:
        found = (np.zeros(room, np.int32), np.zeros(room, np.int32), np.zeros(room))
        arguments = (sources.astype(np.int32), *graph, *bounds, *scratch, np.zeros(size, bool))
        total = _spread(room, *arguments, *found)
        if total > most_steps:
            raise TooManyStepsError
        if total <= room:
            break
        room = total
    rows, nodes, costs = found[0][:total], found[1][:total], found[2][:total]
    return cheapest(rows, nodes, costs.astype(np.int32) if weights is None else costs)


@Kernel
def _spread(
    sources: Ints,
    starts: Ints,
    targets: Ints,
    weights: Array,
    limit: float,
    most_steps: int,
    cost: Array,
    seen: Ints,
    queue: Ints,
    queued: Array,
    rows: Ints,
    nodes: Ints,
    costs: Array,
) -> int:
    """Breadth-first search that revisits a synset if it finds a cheaper way to it."""
    total = 0
    for row in range(len(sources)):
        queue[0] = seen[0] = sources[row]
        cost[sources[row]] = 0.0
        head, tail, count = 0, 1, 1
        while head != tail:
            node = queue[head]
            head = head + 1 if head + 1 < len(queue) else 0
            queued[node] = False
            onward = cost[node] + weights[node]
            if onward > limit:
                continue
            for link in range(starts[node], starts[node + 1]):
                target = targets[link]
                if onward < cost[target]:
                    if cost[target] == math.inf:
                        seen[count] = target
                        count += 1
                    cost[target] = onward
                    if not queued[target]:
                        queued[target] = True
                        queue[tail] = target
                        tail = tail + 1 if tail + 1 < len(queue) else 0
        for i in range(count):
            if total < len(nodes):
                rows[total], nodes[total], costs[total] = row, seen[i], cost[seen[i]]
            cost[seen[i]] = math.inf
            total += 1
        if total > most_steps:
            break
    return total
