"""Measures of whole sets: how far the ancestors of their members overlap."""

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints, Ragged
from wngraph._base.jit import Kernel
from wngraph.engine.ancestry import ancestors_of
from wngraph.engine.ic import information_content
from wngraph.engine.scorer import MatrixFiller, Measure, Scored, Scorer
from wngraph.stores.base import Store
from wngraph.terms.options import Options
from wngraph.terms.resolved import Resolved

__all__ = ["JACCARD", "SIMGIC", "jaccard", "simgic"]

_BLOCK_SENSES = 50_000
_LEAST_WEIGHT = 1e-100
_STEP_COST = 0.2  # uncompiled microseconds


def jaccard(store: Store, _options: Options) -> Scorer:
    """Jaccard index of ancestors, the number shared over the number in all.

    A set's ancestors are its members' senses and everything above them. A term is a set of one.

    Examples
    --------
    >>> import wngraph
    >>> wngraph.open().similarity("entity.n.01", "object.n.01", measure="jaccard") == 1 / 3
    True

    References
    ----------
    Gentleman (2005), "Visualizing and distances using GO", where it is called simUI.
    """
    return _Overlap(store, np.ones(store.info.size), "ancestors")


def simgic(store: Store, options: Options) -> Scorer:
    """SimGIC, the summed IC of the shared ancestors over that of all ancestors.

    Examples
    --------
    >>> import wngraph
    >>> wngraph.open().similarity("entity.n.01", "object.n.01", measure="simgic")
    0.0

    References
    ----------
    Pesquita, Faria, Bastos, Ferreira, Falcão and Couto (2008), "Metrics for GO based protein
    semantic similarity: a systematic evaluation", BMC Bioinformatics 9.
    """
    return _Overlap(store, information_content(store, options["ic"]), "IC of ancestors")


class _Overlap(Scorer):
    def __init__(self, store: Store, weights: Floats, what: str) -> None:
        self._store = store
        # No weight is quite 0, so that a top, which has no IC, is still fully like itself.
        self._weights = np.maximum(weights, _LEAST_WEIGHT)
        self._what = what

    def pairs(self, left: Resolved, right: Resolved, workers: int | None) -> Scored:
        scores = np.empty(len(left))
        blocks = (left.senses.starts + right.senses.starts)[:-1] // _BLOCK_SENSES
        for rows in np.split(np.arange(len(left)), np.flatnonzero(np.diff(blocks)) + 1):
            scores[rows] = _ratio(*self._sums(left[rows], right[rows]))
        return Scored(scores, *np.full((3, len(left)), -1, np.int32))

    def term_facts(self, left: Resolved, right: Resolved) -> dict[str, float | str]:
        shared, a, b = (float(sums[0]) for sums in self._sums(left, right))
        return {f"{self._what}, shared": shared, f"{self._what}, in all": a + b - shared}

    def against(self, columns: Resolved) -> MatrixFiller:
        across = ancestors_of(self._store, columns.senses)
        holders = Ragged.from_pairs(across.values, across.owners(), self._store.info.size)
        counts, totals = holders.lengths(), self._totals(across)
        fixed = holders.starts, holders.values.astype(np.uint32), self._weights

        def fill(rows: Resolved, out: Array, workers: int | None) -> None:
            height = max(1, 1_000_000 // max(1, len(columns)))
            for first in range(0, len(rows), height):
                own = ancestors_of(self._store, rows[first : first + height].senses)
                shared = np.zeros((own.size, len(columns)))
                work = _STEP_COST * counts[own.values].sum()
                _add_shared.over_rows(work, own.size, workers, *own, *fixed, shared)
                out[first : first + height] = _ratio(shared, self._totals(own)[:, None], totals)

        return fill

    def _sums(self, left: Resolved, right: Resolved) -> tuple[Floats, Floats, Floats]:
        a, b = (ancestors_of(self._store, side.senses) for side in (left, right))
        keys_a, keys_b = (side.owners() << 32 | side.values for side in (a, b))
        shared = a.keep(np.isin(keys_a, keys_b, assume_unique=True, kind="sort"))
        return self._totals(shared), self._totals(a), self._totals(b)

    def _totals(self, nodes: Ragged) -> Floats:
        return np.bincount(nodes.owners(), self._weights[nodes.values], nodes.size).astype(float)


def _ratio(shared: Floats, a: Floats, b: Floats) -> Floats:
    a, b = np.where(a > 0, a, np.nan), np.where(b > 0, b, np.nan)
    ratios = shared / (a + b - shared)
    return np.where(ratios < np.sqrt(_LEAST_WEIGHT), 0, ratios)


@Kernel
def _add_shared(
    first: int,
    last: int,
    starts: Ints,
    nodes: Ints,
    holder_starts: Ints,
    holders: Ints,
    weights: Floats,
    out: Floats,
) -> None:
    for row in range(first, last):
        for i in range(starts[row], starts[row + 1]):
            node = nodes[i]
            weight = weights[node]
            for j in range(holder_starts[node], holder_starts[node + 1]):
                out[row, holders[j]] += weight


JACCARD, SIMGIC = (
    Measure(
        prepare.__name__,
        prepare,
        (prepare.__doc__ or "").partition("\n")[0],
        mixed=True,
        options=options,
        whole_sets=True,
    )
    for prepare, options in [(jaccard, ()), (simgic, ("ic",))]
)
