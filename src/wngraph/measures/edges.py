"""Measures that count is-a links."""

import math

from wngraph.engine.kernels import Meeting
from wngraph.measures.formulas import built_in


def path(m: Meeting) -> float:
    """Path similarity, 1 / (1 + length)."""
    return 1 / (1 + m.length)


def lch(m: Meeting) -> float:
    """Leacock-Chodorow similarity, -ln((length + 1) / (2 height)), not below 0."""
    return max(0.0, math.log(2 * m.height / (m.length + 1)))


def wup(m: Meeting) -> float:
    """Wu-Palmer similarity, 2 depth / (2 depth + length)."""
    return 2 * m.depth / (2 * m.depth + m.length)


def agi(m: Meeting) -> float:
    """Agirre, 1 / (1 + length + 1 / depth), 1 at length 0; links are 1 / the child's depth long."""
    return 1 / (1 + m.length + 1 / m.depth) if m.length else 1.0


PATH = built_in(path)
LCH = built_in(lch, high=math.inf)
WUP = built_in(wup)
AGI = built_in(agi, by_depth=True)
