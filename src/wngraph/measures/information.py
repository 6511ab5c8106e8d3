"""Measures of information content (IC), in nats.

Each is a formula of a ``Meeting``. Two synsets get its best value over their common ancestors.
"""

import math

from wngraph._base.jit import jittable
from wngraph.engine.kernels import Meeting
from wngraph.measures.formulas import built_in

__all__ = ["JCN", "JCN_DISTANCE", "LIN", "RES", "WPATH"]


def res(m: Meeting) -> float:
    """Resnik similarity, IC(subsumer).

    >>> res(Meeting(ic=6.0))
    6.0

    Resnik (1995), "Using information content to evaluate semantic similarity in a taxonomy".
    """
    return m.ic


@jittable
def jcn_distance(m: Meeting) -> float:
    """Jiang-Conrath distance, IC(a) + IC(b) - 2 IC(subsumer).

    >>> jcn_distance(Meeting(ic=6.0, ic_a=7.0, ic_b=8.0))
    3.0

    Jiang and Conrath (1997), "Semantic similarity based on corpus statistics and lexical taxonomy".
    """
    return max(0.0, m.ic_a + m.ic_b - 2 * m.ic)


def jcn(m: Meeting) -> float:
    """Jiang-Conrath similarity, 1 / (1 + IC(a) + IC(b) - 2 IC(subsumer)).

    >>> jcn(Meeting(ic=6.0, ic_a=7.0, ic_b=8.0))
    0.25

    See ``jcn_distance``. The 1 keeps the score finite for a synset with itself.
    """
    return 1 / (1 + jcn_distance(m))


def lin(m: Meeting) -> float:
    """Lin similarity, 2 IC(subsumer) / (IC(a) + IC(b)).

    >>> lin(Meeting(ic=6.0, ic_a=7.0, ic_b=8.0))
    0.8

    Lin (1998), "An information-theoretic definition of similarity".
    """
    total = m.ic_a + m.ic_b
    if total > 0:
        return 2 * m.ic / total
    return 1.0 if m.length == 0 else 0.0


def wpath(m: Meeting) -> float:
    """Weighted path similarity, 1 / (1 + length * 0.8 ** IC(subsumer)).

    >>> wpath(Meeting(length=5, ic=1.0))
    0.2

    Zhu and Iglesias (2017), "Computing semantic similarity of concepts in knowledge graphs".
    """
    return 1 / (1 + m.length * 0.8**m.ic)


RES = built_in(res, high=math.inf, uses_ic=True)
JCN = built_in(jcn, uses_ic=True)
JCN_DISTANCE = built_in(jcn_distance, high=math.inf, uses_ic=True, is_distance=True)
LIN = built_in(lin, uses_ic=True)
WPATH = built_in(wpath, uses_ic=True)
