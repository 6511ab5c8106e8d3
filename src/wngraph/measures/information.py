"""Measures of information content (IC), in nats."""

import math

from wngraph._base.jit import jittable
from wngraph.engine.kernels import Meeting
from wngraph.measures.formulas import built_in


def res(m: Meeting) -> float:
    """Resnik similarity, IC(subsumer)."""
    return m.ic


@jittable
def jcn_distance(m: Meeting) -> float:
    """Jiang-Conrath distance, IC(a) + IC(b) - 2 IC(subsumer)."""
    return max(0.0, m.ic_a + m.ic_b - 2 * m.ic)


def jcn(m: Meeting) -> float:
    """Jiang-Conrath similarity, 1 / (1 + IC(a) + IC(b) - 2 IC(subsumer))."""
    return 1 / (1 + jcn_distance(m))


def lin(m: Meeting) -> float:
    """Lin similarity, 2 IC(subsumer) / (IC(a) + IC(b))."""
    total = m.ic_a + m.ic_b
    if total > 0:
        return 2 * m.ic / total
    return 1.0 if m.length == 0 else 0.0


RES = built_in(res, high=math.inf, uses_ic=True)
JCN = built_in(jcn, uses_ic=True)
JCN_DISTANCE = built_in(jcn_distance, high=math.inf, uses_ic=True, is_distance=True)
LIN = built_in(lin, uses_ic=True)
