"""Paths of several legs: joining them, packing them into one list, and tracing one to show it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wngraph._base.arrays import Ints, starts_run
from wngraph._base.caches import per_graph
from wngraph._base.jit import jittable
from wngraph.stores.base import Store
from wngraph.stores.reach import LazyReach, Leg, Reach, Steps, cheapest

_BITS = 8
UNREACHED = 2**_BITS - 1


class Hop(NamedTuple):
    """One link of a path, between two synsets."""

    source: int
    link: str  # one of records.LINK_TYPES, or in lower case a relation that is not stored
    backward: bool  # it is followed against the stored direction, as from parent to child
    target: int


@per_graph(size=64)
def leg_reach(store: Store, leg: Leg) -> Reach:
    """Where each synset gets to along a leg. The store is asked once for each synset."""
    return LazyReach(store.info.size, lambda numbers: store.follow(leg, numbers))


def followed_by(first: Steps, second: Reach, limit: int) -> Steps:
    """Go on from the end of each step, for at least one link each way and ``limit`` in all."""
    going = (first.costs > 0) & (first.costs < limit)
    onward = second.steps(first.nodes[going])
    costs = first.costs[going][onward.rows] + onward.costs
    near = np.flatnonzero((costs <= limit) & (onward.costs > 0))
    return Steps(first.rows[going][onward.rows[near]], onward.nodes[near], costs[near])


def joined(parts: Sequence[Steps]) -> Steps:
    """All of these steps, in no order and with any repeats."""
    return Steps(*map(np.concatenate, zip(*parts, strict=True)))


def packed(routes: dict[int, Steps]) -> Steps:
    """One list for up to seven numbered routes, in any order. Read its costs with ``links_by``."""
    rows, tagged, links = cheapest(
        *joined([steps._replace(nodes=steps.nodes << 3 | route) for route, steps in routes.items()])
    )
    nodes = tagged >> 3
    lasts = np.flatnonzero(np.roll(starts_run(rows) | starts_run(nodes), -1))
    # Each route has a byte of its own, so a running total gathers those of one node.
    savings = np.cumsum((UNREACHED - links).astype(np.int64) << _BITS * (tagged & 7))
    return Steps(rows[lasts], nodes[lasts], 2**56 - 1 - np.diff(savings[lasts], prepend=0))


@jittable
def links_by(route: int, cost: int) -> int:
    """The length of one route in a packed cost, or UNREACHED."""
    return cost >> _BITS * route & UNREACHED


def cost_to(reach: Reach, source: int, node: int) -> int:
    steps = reach.steps(np.array([source]))
    return steps.costs[steps.nodes == node].item()


def trace(store: Store, legs: Sequence[Leg], source: int, target: int) -> list[Hop]:
    """A cheapest path along these legs in turn. Of equal paths, it is always the same one."""
    if source == target:
        return []
    *earlier, last = legs
    start = np.array([source])
    if earlier:
        (first,) = earlier
        before = store.follow(first, start)
        after = store.follow(last, before.nodes)
        arrives = np.flatnonzero(after.nodes == target)
        best = arrives[np.argmin(before.costs[after.rows[arrives]] + after.costs[arrives])]
        turn = int(before.nodes[after.rows[best]])
        return trace(store, earlier, source, turn) + trace(store, [last], turn, target)
    steps, depth = store.follow(last, start), store.column("depth")
    costs = dict(zip(steps.nodes.tolist(), steps.costs.tolist(), strict=True))
    hops = []
    if target >= store.info.size:
        top = min((node for node in costs if depth[node] == 1), key=costs.__getitem__)
        hops.append(Hop(top, "HYPERNYM", False, target))
        target = top
    while target != source:
        arrivals = [hop for hop in hops_to(store, last, target) if hop.source in costs]
        step = {hop: 1 / depth[hop.source] if last.by_depth else 1 for hop in arrivals}
        hops.append(min(arrivals, key=lambda hop: costs[hop.source] + step[hop]))
        target = hops[-1].source
    return hops[::-1]


def hops_to(store: Store, leg: Leg, target: int) -> list[Hop]:
    """Every single link of a leg that ends in this synset."""
    ways = [(link, False, Leg(backward=(link,), limit=1)) for link in leg.forward]
    ways += [(link, True, Leg(forward=(link,), limit=1)) for link in leg.backward]
    return [
        Hop(source, link, backward, target)
        for link, backward, reverse in ways
        for source in store.follow(reverse, np.array([target])).nodes.tolist()
        if source != target
    ]


def of_rows(steps: Steps, rows: Ints) -> Steps:
    """Steps that were found for some rows of a request, numbered as in the whole request."""
    return steps._replace(rows=rows[steps.rows])
