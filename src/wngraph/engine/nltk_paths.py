"""Path lengths and Wu-Palmer as NLTK 3 computes them, from the lists of ancestors.

The measure ``wup_nltk`` compiles these functions, and ``wngraph.nltk`` calls them as they are.
"""

import math
from typing import NamedTuple

from wngraph._base.arrays import Array, Ints
from wngraph._base.jit import jittable

ROOT = -1  # the root that NLTK puts above a synset's farthest ancestor
NONE = -2


class Hierarchy(NamedTuple):
    """What the functions below read."""

    spans: Ints  # these three are a ``reach.Lists`` of ancestors
    nodes: Ints
    costs: Array
    depth: Ints
    min_depth: Ints
    names: Array  # these two are the ``data`` and ``starts`` of a ``Strings``
    name_starts: Ints


@jittable
def distance(h: Hierarchy, a: int, b: int, has_root: bool) -> int:
    """The links on the shortest path through a common ancestor, or NONE."""
    spans, nodes, costs, size = h.spans, h.nodes, h.costs, len(h.depth)
    p, p_end, q, q_end = spans[a, 0], spans[a, 1], spans[b, 0], spans[b, 1]
    least = up_to_root(h, a) + up_to_root(h, b) if has_root else NONE
    while p < p_end and q < q_end:
        node, other = nodes[p], nodes[q]
        if node < other:
            p += 1
        elif other < node:
            q += 1
        else:
            if node < size and (least == NONE or costs[p] + costs[q] < least):
                least = costs[p] + costs[q]
            p += 1
            q += 1
    return least


@jittable
def subsumer(h: Hierarchy, a: int, b: int, has_root: bool) -> int:
    """Of the common ancestors of greatest least depth: a itself, or else the first by name."""
    spans, nodes, min_depth = h.spans, h.nodes, h.min_depth
    p, p_end, q, q_end = spans[a, 0], spans[a, 1], spans[b, 0], spans[b, 1]
    # The root is as deep as the tops, and its name sorts before theirs.
    best, best_depth = (ROOT, 1) if has_root else (NONE, 0)
    while p < p_end and q < q_end:
        node, other = nodes[p], nodes[q]
        if node < other:
            p += 1
        elif other < node:
            q += 1
        else:
            depth = min_depth[node] if node < len(min_depth) else -1
            if depth > best_depth or (
                depth == best_depth
                and (node == a or (best != a and best >= 0 and _sorts_before(h, node, best)))
            ):
                best, best_depth = node, depth
            p += 1
            q += 1
    return best


@jittable
def depth_and_length(h: Hierarchy, a: int, b: int, top: int) -> tuple[int, int]:
    """The depth of a subsumer, and the length of the path through it."""
    if top == ROOT:
        return 1, up_to_root(h, a) + up_to_root(h, b)
    if h.depth[top] == 1:
        return 1, _up_to(h, a, top) + _up_to(h, b, top)
    # The shortest path to the subsumer may go higher, and then down to it.
    return h.depth[top], distance(h, a, top, False) + distance(h, b, top, False)


@jittable
def wup(h: Hierarchy, a: int, b: int, has_root: bool) -> float:
    """2 depth / (2 depth + length), or NaN if there is no subsumer."""
    top = subsumer(h, a, b, has_root)
    if top == NONE:
        return math.nan
    depth, length = depth_and_length(h, a, b, top)
    return 2 * depth / (2 * depth + length)


@jittable
def _up_to(h: Hierarchy, synset: int, ancestor: int) -> int:
    p = h.spans[synset, 0]
    while h.nodes[p] != ancestor:
        p += 1
    return h.costs[p]


@jittable
def up_to_root(h: Hierarchy, synset: int) -> int:
    """The links from a synset up to NLTK's root."""
    first, last = h.spans[synset, 0], h.spans[synset, 1] - 1
    # Our own virtual root, where there is one, ends the list.
    return max(h.costs[first : last + (h.nodes[last] < len(h.depth))]) + 1


@jittable
def _sorts_before(h: Hierarchy, a: int, b: int) -> bool:
    i, j = h.name_starts[a], h.name_starts[b]
    while h.names[i] == h.names[j] and h.names[i] != 0:
        i += 1
        j += 1
    return h.names[i] < h.names[j]
