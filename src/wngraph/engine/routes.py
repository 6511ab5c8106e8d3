"""Paths of several legs: joining them, packing them into one list, and tracing one to show it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wngraph._base.arrays import Ints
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
    """Go on from the end of each step, for at most ``limit`` links in all."""
    onward = second.steps(first.nodes)
    costs = first.costs[onward.rows] + onward.costs
    near = costs <= limit
    return cheapest(first.rows[onward.rows[near]], onward.nodes[near], costs[near])


def merged(parts: Sequence[Steps]) -> Steps:
    """The least cost by any of these ways."""
    return cheapest(*map(np.concatenate, zip(*parts, strict=True)))


def packed(routes: dict[int, Steps]) -> Steps:
    """One list for up to seven numbered routes. Read its costs with ``links_by``."""
    costs = [
        ~((UNREACHED - steps.costs.astype(np.int64)) << _BITS * route) & 2**56 - 1
        for route, steps in routes.items()
    ]
    rows, nodes, _ = map(np.concatenate, zip(*routes.values(), strict=True))
    return cheapest(rows, nodes, np.concatenate(costs), combine=np.bitwise_and)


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
