"""The two loops that apply a formula: to pairs, and to every cell of a matrix."""

import math
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from wngraph._base.arrays import Array, Ints
from wngraph._base.jit import Kernel, jittable
from wngraph._base.prefetch import AHEAD, prefetch

Formula = Callable[..., float]
DEPTH, HEIGHT, IC = range(3)  # the columns of the table of facts


class Meeting(NamedTuple):
    """Two synsets, a and b, and one ancestor that they share: what a formula is given.

    >>> Meeting(up_a=2, up_b=1, length=3).length
    3
    """

    up_a: int = 0  # the fewest links from a up to the ancestor
    up_b: int = 0
    length: int = 0  # up_a + up_b; 0 only if a is b
    depth: float = 1.0  # of the ancestor: nodes on its longest path from a top
    height: float = 1.0  # of the taxonomy: its longest path, in links
    ic: float = 0.0  # information content of the ancestor
    ic_a: float = 0.0
    ic_b: float = 0.0


class Kernels(NamedTuple):
    pairs: Kernel
    matrix: Kernel


@cache
def kernels_of(formula: Formula) -> Kernels:
    """The kernels for a formula. They are cached on disk."""
    functions = _loops(jittable(formula))
    # Numba watches only this file, so the formula's source has to be part of the cache's name.
    source = zlib.crc32(Path(formula.__code__.co_filename).read_bytes())
    for function in functions:
        function.__qualname__ = f"{function.__name__}_{formula.__name__}_{source:x}"
    return Kernels(*map(Kernel, functions))


@jittable
def _look_ahead(
    later: int, soon: int, spans: Ints, nodes: Ints, costs: Array, facts: Array
) -> None:
    """Fetch the lists of coming synsets. Waiting for them would take longer than scoring."""
    prefetch(spans, 2 * later)
    prefetch(facts, IC * facts.shape[1] + soon)
    prefetch(costs, spans[soon, 0])
    prefetch(nodes, spans[soon, 0])
    prefetch(nodes, spans[soon, 1])


def _loops(formula: Formula) -> tuple[Callable[..., Any], Callable[..., Any]]:
    # In both, nodes from `node_limit` up are virtual roots to pass over, and `sign` is -1 for a
    # distance, so that the best value is always the greatest.

    def pairs(
        first: int,
        last: int,
        left_starts: Ints,
        left: Ints,
        right_starts: Ints,
        right: Ints,
        spans: Ints,
        nodes: Ints,
        costs: Array,
        facts: Array,
        node_limit: int,
        sign: float,
        parameters: tuple[Any, ...],
        scores: Array,
        winners: Ints,
    ) -> float:
        score = math.nan
        for row in range(first, last):
            for i in range(left_starts[row], min(left_starts[row + 1], len(left) - 2 * AHEAD)):
                _look_ahead(left[i + 2 * AHEAD], left[i + AHEAD], spans, nodes, costs, facts)
            for j in range(right_starts[row], min(right_starts[row + 1], len(right) - 2 * AHEAD)):
                _look_ahead(right[j + 2 * AHEAD], right[j + AHEAD], spans, nodes, costs, facts)
            best, best_a, best_b, best_node = -math.inf, -1, -1, -1
            for i in range(left_starts[row], left_starts[row + 1]):
                for j in range(right_starts[row], right_starts[row + 1]):
                    a, b = left[i], right[j]
                    p, p_end, q, q_end = spans[a, 0], spans[a, 1], spans[b, 0], spans[b, 1]
                    while p < p_end and q < q_end:
                        node, other = nodes[p], nodes[q]
                        if node < other:
                            p += 1
                        elif other < node:
                            q += 1
                        else:
                            if node < node_limit:
                                meeting = Meeting(
                                    costs[p],
                                    costs[q],
                                    costs[p] + costs[q],
                                    facts[DEPTH, node],
                                    facts[HEIGHT, node],
                                    facts[IC, node],
                                    facts[IC, a],
                                    facts[IC, b],
                                )
                                value = sign * formula(meeting, *parameters)
                                if value > best:
                                    best, best_a, best_b, best_node = value, a, b, node
                            p += 1
                            q += 1
            score = sign * best if best_node >= 0 else math.nan
            scores[row] = score
            if len(winners):
                winners[row, 0], winners[row, 1], winners[row, 2] = best_a, best_b, best_node
        return score

    def matrix(
        first: int,
        last: int,
        row_starts: Ints,
        row_synsets: Ints,
        spans: Ints,
        nodes: Ints,
        costs: Array,
        facts: Array,
        node_limit: int,
        sign: float,
        parameters: tuple[Any, ...],
        node_groups: Ints,
        group_costs: Array,
        group_ics: Array,
        group_starts: Ints,
        columns: Ints,
        best: Array,
        out: Array,
    ) -> None:
        for row in range(first, last):
            for i in range(row_starts[row], row_starts[row + 1]):
                a = row_synsets[i]
                for p in range(spans[a, 0], spans[a, 1]):
                    node = nodes[p]
                    if node >= node_limit:
                        continue
                    for group in range(node_groups[node], node_groups[node + 1]):
                        meeting = Meeting(
                            costs[p],
                            group_costs[group],
                            costs[p] + group_costs[group],
                            facts[DEPTH, node],
                            facts[HEIGHT, node],
                            facts[IC, node],
                            facts[IC, a],
                            group_ics[group],
                        )
                        value = sign * formula(meeting, *parameters)
                        if value > -math.inf:
                            for k in range(group_starts[group], group_starts[group + 1]):
                                best[columns[k]] = max(best[columns[k]], value)
            for column in range(len(best)):
                out[row, column] = sign * best[column] if best[column] > -math.inf else math.nan
                best[column] = -math.inf

    return pairs, matrix
