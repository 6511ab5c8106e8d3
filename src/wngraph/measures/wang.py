"""Wang's measure, the usual one for the Gene Ontology that needs no annotations."""

import math
from functools import partial

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints, Ragged, ranges, starts_of
from wngraph._base.jit import Kernel
from wngraph.engine.scorer import Evidence, MatrixFiller, Measure, SenseScorer
from wngraph.stores.base import Store
from wngraph.stores.index import Index
from wngraph.stores.reach import ANCESTORS, LazyReach, Steps, cheapest, with_virtual_roots
from wngraph.terms.options import Options
from wngraph.terms.resolved import Resolved

__all__ = ["WANG", "Wang"]

IS_A_WEIGHT, OTHER_WEIGHT = 0.8, 0.6
_PAIR_COST = 10  # uncompiled microseconds


class Wang(SenseScorer):
    """Wang similarity: the share of two terms' meaning that lies in their common ancestors.

    An ancestor t contributes S_a(t) to the term a: the greatest product of the weights along a
    path from a up to t, and 1 for a itself. An is-a link weighs 0.8. A link of another relation,
    such as part_of in an ontology that was ingested with ``relations=``, weighs 0.6. Then::

        wang(a, b) = sum over common t of (S_a(t) + S_b(t)) / (sum of S_a + sum of S_b)

    Examples
    --------
    >>> import wngraph
    >>> score = wngraph.open().similarity("abstraction.n.06", "entity.n.01", measure="wang")
    >>> round(score, 4) == round((0.8 + 1) / (1.8 + 1), 4)
    True

    References
    ----------
    Wang, Du, Payattakool, Yu and Chen (2007), "A new method to measure the semantic similarity of
    GO terms", Bioinformatics 23(10).
    """

    def __init__(self, store: Store, options: Options) -> None:
        super().__init__(store)
        index = store.index()
        find = partial(_contributions, index, *_weighted_parents(index), options["virtual_root"])
        self._reach = LazyReach(store.info.size, find, np.float64)

    def synset_pairs(self, a: Ints, b: Ints, workers: int | None) -> Floats:
        scores, lists = np.empty(len(a)), self._reach.covering(a, b)
        _pairs.over_rows(_PAIR_COST * len(a), len(a), workers, a, b, *lists, scores)
        return scores

    def against(self, columns: Resolved) -> MatrixFiller:
        senses = columns.senses
        steps = self._reach.steps(senses.values)
        order = np.argsort(steps.nodes, kind="stable")
        slots = self._info.size + len(self._info.sizes)
        below = starts_of(np.bincount(steps.nodes, minlength=slots)), steps.rows[order]
        totals = np.bincount(steps.rows, steps.costs, len(senses.values))
        fixed = (*below, steps.costs[order], totals, senses.owners())

        def fill(rows: Resolved, out: Array, workers: int | None) -> None:
            lists = self._reach.covering(rows.senses.values)
            work = _PAIR_COST * len(rows.senses.values) * len(totals)
            out[:] = np.nan
            _matrix.over_rows(work, len(rows), workers, *rows.senses, *lists, *fixed, out)

        return fill

    def evidence(self, a: int, b: int, subsumer: int) -> Evidence:
        of_a, of_b = (self._reach.steps(np.array([end])) for end in (a, b))
        _, in_a, in_b = np.intersect1d(of_a.nodes, of_b.nodes, return_indices=True)
        sums = of_a.costs[in_a].sum() + of_b.costs[in_b].sum(), of_a.costs.sum(), of_b.costs.sum()
        return Evidence(dict(zip(("shared", "SV(a)", "SV(b)"), map(float, sums), strict=True)))


def _weighted_parents(index: Index) -> tuple[Ragged, Floats]:
    """An ontology's parent that is no superclass has a second link, of one of two types."""
    parents = index.neighbours(ANCESTORS.forward)
    children, wholes = index.links(("PART_HOLONYM", "ALSO_SEE"))
    marked = children.astype(np.int64) << 32 | wholes
    is_other = np.isin(parents.owners() << 32 | parents.values, marked)
    return parents, np.where(is_other & (not index.info.is_wordnet), OTHER_WEIGHT, IS_A_WEIGHT)


def _contributions(
    index: Index, parents: Ragged, weights: Floats, virtual_root: bool, numbers: Ints
) -> Steps:
    """Each synset's ancestors, with S in place of a cost. A virtual root adds nothing."""
    # The values are negative at first, so that the cheapest is the greatest.
    levels = [Steps(np.arange(len(numbers)), numbers, -np.ones(len(numbers)))]
    while len((level := levels[-1]).rows):
        first = parents.starts[level.nodes]
        counts = parents.starts[level.nodes + 1] - first
        links = ranges(first, counts)
        values = np.repeat(level.costs, counts) * weights[links]
        rows = np.repeat(level.rows, counts)
        levels.append(cheapest(rows, parents.values[links], values))
    steps = cheapest(*map(np.concatenate, zip(*levels, strict=True)))
    steps = steps._replace(costs=-steps.costs)
    if virtual_root:
        steps = with_virtual_roots(steps, index.info, index["depth"])
        steps.costs[steps.nodes >= index.info.size] = 0
    return steps


@Kernel
def _pairs(
    first: int,
    last: int,
    left: Ints,
    right: Ints,
    spans: Ints,
    nodes: Ints,
    values: Floats,
    scores: Floats,
) -> None:
    for row in range(first, last):
        a, b = left[row], right[row]
        total_a, total_b, shared, have_met = 0.0, 0.0, 0.0, False
        q, end = spans[b, 0], spans[b, 1]
        for i in range(q, end):
            total_b += values[i]
        for p in range(spans[a, 0], spans[a, 1]):
            total_a += values[p]
            while q < end and nodes[q] < nodes[p]:
                q += 1
            if q < end and nodes[q] == nodes[p]:
                shared, have_met = shared + (values[p] + values[q]), True
        scores[row] = shared / (total_a + total_b) if have_met else math.nan


@Kernel
def _matrix(
    first: int,
    last: int,
    row_starts: Ints,
    row_synsets: Ints,
    spans: Ints,
    nodes: Ints,
    values: Floats,
    below_starts: Ints,
    below: Ints,
    below_values: Floats,
    totals: Floats,
    columns: Ints,
    out: Array,
) -> None:
    """``below`` lists, for each node, the senses of the columns that have it as an ancestor."""
    shared = np.full(len(totals), -1.0)  # -1 until the two have met
    for row in range(first, last):
        for i in range(row_starts[row], row_starts[row + 1]):
            a, total = row_synsets[i], 0.0
            for p in range(spans[a, 0], spans[a, 1]):
                total += values[p]
                for k in range(below_starts[nodes[p]], below_starts[nodes[p] + 1]):
                    shared[below[k]] = max(shared[below[k]], 0.0) + (values[p] + below_values[k])
            for sense in range(len(totals)):
                if shared[sense] >= 0:
                    score = shared[sense] / (total + totals[sense])
                    if not out[row, columns[sense]] >= score:
                        out[row, columns[sense]] = score
                    shared[sense] = -1.0


WANG = Measure("wang", Wang, "Wang similarity, shared / (SV(a) + SV(b)), over all ancestors.")
