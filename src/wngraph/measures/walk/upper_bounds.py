"""Upper bounds on one walk's cosine with every term's, without taking those walks.

Let q be the known walk, p a term's probabilities and g the scale of each node. The cosine is
sum(q sqrt(g p)) / sqrt(sum(g p)). By Cauchy-Schwarz, any group of nodes adds at most
sqrt(sum(q) sum(q g p)) to the numerator, which is nearly tight if q is nearly level on the group.
Pushing never overstates p, and with exact p one linear system gives sum(q g p) from every start.
The denominator is at least what the first step of the walk alone puts into it.
"""

import numpy as np
from scipy.sparse import csr_array

from wngraph._base.arrays import Array, Floats
from wngraph.measures.walk.push import DAMPING, SMALLEST, Walk, Walker
from wngraph.measures.walk.seeds import Seeds

_GROUPS = 8  # of nodes, each with half the value of the one before
_SWEEPS = 20
_ROUNDING = 1e-4  # a margin, well above the error of float32


def upper_bounds(walker: Walker, walk: Walk, seeds: Seeds) -> Floats:
    edges, scale = walker.edges, walker.scale
    indices = edges.values.view(np.int32), edges.starts.astype(np.int32)
    step = csr_array((walker.share.astype(np.float32), *indices), (edges.size, edges.size))
    starts = seeds.matrix(edges.size)

    used = walk.values > 0
    nodes, values = walk.nodes[used], walk.values[used]
    groups = np.log2(values.max() / values).astype(int).clip(max=_GROUPS - 1)
    rewards = np.zeros((edges.size, _GROUPS), np.float32)
    rewards[nodes, groups] = values * scale[nodes]
    overlaps = starts @ _expected(step, rewards)
    numerators = np.sqrt(overlaps) @ np.sqrt(np.bincount(groups, values, _GROUPS))

    first_step = (1 - DAMPING) * (scale + DAMPING * (step @ scale))
    withheld = walker.limits + SMALLEST * (1 + edges.lengths())  # never pushed, or dropped
    squares = starts @ first_step - starts.sign() @ withheld
    return np.minimum(numerators / np.sqrt(squares.clip(1e-12)) + _ROUNDING, 1)


def _expected(step: csr_array, rewards: Array) -> Array:
    """At least the mean reward where a walk ends, for each node that it may start from."""
    constant = (1 - DAMPING) * rewards
    momentum = 2 / (1 + (1 - DAMPING**2) ** 0.5)  # the best for eigenvalues within ±DAMPING
    before = now = constant
    for _ in range(_SWEEPS):
        before, now = now, before + momentum * (constant + DAMPING * (step @ now) - before)
    shortfall = (constant + DAMPING * (step @ now) - now).max(axis=0).clip(0)
    return (now + shortfall / (1 - DAMPING)).clip(0)
