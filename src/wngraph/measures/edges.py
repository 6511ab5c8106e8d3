"""Measures that count is-a links.

Each is a formula of a ``Meeting``. Two synsets get its best value over their common ancestors.
"""

import math

import numpy as np

from wngraph._base.arrays import Array
from wngraph._base.caches import per_graph
from wngraph.engine.kernels import Meeting
from wngraph.measures.formulas import built_in
from wngraph.stores.base import Store

__all__ = ["AGI", "LCA_HEIGHT", "LCH", "LI", "PATH", "WUP"]


def path(m: Meeting) -> float:
    """Path similarity, 1 / (1 + length).

    >>> path(Meeting(length=4))
    0.2

    Rada, Mili, Bicknell and Blettner (1989), "Development and application of a metric on semantic
    nets".
    """
    return 1 / (1 + m.length)


def lch(m: Meeting) -> float:
    """Leacock-Chodorow similarity, -ln((length + 1) / (2 height)), not below 0.

    >>> round(lch(Meeting(length=4, height=19)), 4)
    2.0281

    Leacock and Chodorow (1998), "Combining local context and WordNet similarity for word sense
    identification".
    """
    return max(0.0, math.log(2 * m.height / (m.length + 1)))


def wup(m: Meeting) -> float:
    """Wu-Palmer similarity, 2 depth / (2 depth + length).

    >>> wup(Meeting(length=2, depth=3))
    0.75

    Wu and Palmer (1994), "Verb semantics and lexical selection".
    """
    return 2 * m.depth / (2 * m.depth + m.length)


def agi(m: Meeting) -> float:
    """Agirre, 1 / (1 + length + 1 / depth), 1 at length 0; links are 1 / the child's depth long.

    >>> agi(Meeting(length=1 / 2, depth=1))
    0.4

    Agirre and others (1994), "Conceptual distance and automatic spelling correction".
    """
    return 1 / (1 + m.length + 1 / m.depth) if m.length else 1.0


def li(m: Meeting) -> float:
    """Li similarity, exp(-0.2 length) tanh(0.6 depth).

    >>> round(li(Meeting(length=4, depth=12)), 4)
    0.4493

    Li, Bandar and McLean (2003), "An approach for measuring semantic similarity between words
    using multiple information sources".
    """
    return math.exp(-0.2 * m.length) * math.tanh(0.6 * m.depth)


def lca_height(m: Meeting) -> float:
    """The height of the lowest common ancestor: the most links from it down to a leaf; 0 on itself.

    >>> lca_height(Meeting(length=2, height=1))
    1

    Deng, Berg, Li and Fei-Fei (2010), "What does classifying more than 10,000 image categories
    tell us?".
    """
    return m.height if m.length else 0.0


@per_graph()
def _subtree_heights(store: Store) -> Array:
    index = store.index()
    children, parents = index.links(("HYPERNYM",))
    depths = index["depth"][children]
    order = np.argsort(-depths)
    heights = np.zeros(store.info.size)
    for level in np.split(order, np.flatnonzero(np.diff(depths[order])) + 1):
        np.maximum.at(heights, parents[level], heights[children[level]] + 1)
    return heights


PATH = built_in(path)
LCH = built_in(lch, high=math.inf)
WUP = built_in(wup)
AGI = built_in(agi, by_depth=True)
LI = built_in(li)
LCA_HEIGHT = built_in(lca_height, high=math.inf, is_distance=True, heights=_subtree_heights)
