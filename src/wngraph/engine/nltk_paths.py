"""Path lengths and Wu-Palmer as NLTK 3 computes them, from the lists of ancestors.

The measure ``wup_nltk`` runs the two kernels, and ``wngraph.nltk`` calls the functions uncompiled.
"""

import math
from typing import Any, NamedTuple

from wngraph._base.arrays import Array, Floats, Ints
from wngraph._base.jit import Kernel, jittable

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


# Numba's cache watches only a kernel's own file, so the kernels stand beside what they call.
@Kernel
def score_pairs(
    first: int, last: int, a: Ints, b: Ints, rooted_from: int, scores: Floats, *arrays: Any
) -> None:
    """Score row against row. A pair has the root if either number is ``rooted_from`` or more."""
    hierarchy = Hierarchy(*arrays)
    for i in range(first, last):
        scores[i] = wup(hierarchy, a[i], b[i], max(a[i], b[i]) >= rooted_from)


@Kernel
def best_score(left: Ints, right: Ints, rooted_from: int, *arrays: Any) -> float:
    """The best score of two terms' senses."""
    hierarchy, best = Hierarchy(*arrays), 0.0
    for a in left:
        for b in right:
            score = wup(hierarchy, a, b, max(a, b) >= rooted_from)
            if score > best:
                best = score
    return best or math.nan


@jittable
def distance(h: Hierarchy, a: int, b: int, has_root: bool) -> int:
    """The links on the shortest path through a common ancestor, or NONE."""
    spans, nodes, costs, size = h.spans, h.nodes, h.costs, len(h.depth)
    least = up_to_root(h, a) + up_to_root(h, b) if has_root else NONE
    q, last = spans[b, 0], spans[b, 1] - 1
    for p in range(spans[a, 0], spans[a, 1]):  # both lists are sorted
        node = nodes[p]
        while nodes[q] < node and q < last:
            q += 1
        if nodes[q] == node and node < size and (least == NONE or costs[p] + costs[q] < least):
            least = costs[p] + costs[q]
    return least


@jittable
def subsumer(h: Hierarchy, a: int, b: int, has_root: bool) -> int:
    """Of the common ancestors of greatest least depth: a itself, or else the first by name."""
    spans, nodes, min_depth = h.spans, h.nodes, h.min_depth
    # The root is as deep as the tops, and its name sorts before theirs.
    best, best_depth = (ROOT, 1) if has_root else (NONE, 0)
    q, last = spans[b, 0], spans[b, 1] - 1
    for node in nodes[spans[a, 0] : spans[a, 1]]:
        while nodes[q] < node and q < last:
            q += 1
        if nodes[q] == node and node < len(min_depth) and min_depth[node] >= best_depth:
            is_tie = min_depth[node] == best_depth
            if not is_tie or node == a or (ROOT != best != a and _sorts_before(h, node, best)):
                best, best_depth = node, min_depth[node]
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
