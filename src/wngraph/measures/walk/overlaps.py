"""How far terms' walks overlap, pair by pair or all against all."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints
from wngraph._base.caches import per_graph
from wngraph._base.jit import Kernel
from wngraph.engine.cosines import distinct, snapped
from wngraph.measures.walk.network import network
from wngraph.measures.walk.push import Walk, Walker, as_matrix
from wngraph.measures.walk.seeds import Seeds, Weigher
from wngraph.stores.base import Store
from wngraph.terms.resolved import Resolved

View = Callable[[Walk], Walk]  # what to take of the left walk; a node may then occur twice

_BLOCK = 1024  # walks in hand on each side
_PRODUCT_COST = 500  # uncompiled microseconds


@per_graph()
def walker(store: Store) -> Walker:
    return Walker(network(store))


class Overlaps:
    """Dot products of walks, with a first axis for the views. NaN for a term with no senses."""

    def __init__(self, store: Store, views: Sequence[View] = (lambda walk: walk,)) -> None:
        index = store.index()
        self.walker = walker(store)
        self.weigh = Weigher(index)
        self._views = views

    def pairs(self, left: Resolved, right: Resolved, workers: int | None) -> Floats:
        """Row against row."""
        overlaps = np.full((len(self._views), len(left)), np.nan)
        rows = np.flatnonzero(left.found & right.found)
        if not len(rows):
            return overlaps
        seeds = self.weigh(left[rows]).joined(self.weigh(right[rows]))
        firsts, places = distinct(seeds.keys())
        seeds, (i, j) = seeds.take(firsts), places.reshape(2, -1)
        dense, dot = np.zeros(self.walker.edges.size), _dot.chosen_for(_PRODUCT_COST * len(rows))
        # Tile by tile, so that few walks are in hand and each is used as often as it can be.
        tiles = i // _BLOCK * seeds.size + j // _BLOCK
        for tile in _runs(np.lexsort((i, tiles)), tiles):
            needed = np.flatnonzero(np.bincount(np.append(i[tile], j[tile])))
            made = self.walker.walks(seeds.take(needed), workers)
            walks = dict(zip(needed.tolist(), made, strict=True))
            for pairs in _runs(tile, i):
                partners = [walks[partner] for partner in j[pairs].tolist()]
                for out, view in zip(overlaps, self._views, strict=True):
                    nodes, values = view(walks[i[pairs[0]]])
                    np.add.at(dense, nodes, values.astype(float))
                    out[rows[pairs]] = [dot(dense, *partner) for partner in partners]
                    dense[nodes] = 0
        return snapped(overlaps)

    def grid(self, rows: Resolved, columns: Resolved, workers: int | None) -> Floats:
        """Every row against every column."""
        overlaps = np.empty((len(self._views), len(rows), len(columns)))
        width = self.walker.edges.size
        down, across = self.weigh(rows), self.weigh(columns)
        for left in range(0, len(columns), _BLOCK):
            by_node = _parts(as_matrix(self._block(across, left, workers), width).tocsc())
            for top in range(0, len(rows), _BLOCK):
                walks = self._block(down, top, workers)
                for out, view in zip(overlaps, self._views, strict=True):
                    place = out[top : top + _BLOCK, left : left + _BLOCK]
                    block, by_row = np.zeros(place.shape), as_matrix(list(map(view, walks)), width)
                    work = _PRODUCT_COST * block.size
                    _products.over_rows(work, len(block), workers, *_parts(by_row), *by_node, block)
                    place[:] = block
        overlaps[:, ~rows.found] = overlaps[:, :, ~columns.found] = np.nan
        return snapped(overlaps)

    def upper_bounds(self, query: Resolved, columns: Resolved) -> Floats:
        """For each column, a number that its walk's cosine with the query's does not exceed."""
        from wngraph.measures.walk.upper_bounds import upper_bounds

        if not query.found[0]:
            return np.full(len(columns), np.nan)
        walk = self.walker.walks(self.weigh(query), 1)[0]
        return np.where(columns.found, upper_bounds(self.walker, walk, self.weigh(columns)), np.nan)

    def _block(self, seeds: Seeds, first: int, workers: int | None) -> list[Walk]:
        return self.walker.walks(seeds.take(np.arange(seeds.size)[first : first + _BLOCK]), workers)


def _runs(order: Ints, keys: Ints) -> list[Ints]:
    return np.split(order, np.flatnonzero(np.diff(keys[order])) + 1)


def _parts(matrix: Any) -> tuple[Array, ...]:
    # Unsigned, so that compiled code need not allow for negative indices.
    return matrix.indptr.view(np.uint32), matrix.indices.view(np.uint32), matrix.data


@Kernel
def _dot(dense: Floats, nodes: Ints, values: Array) -> float:
    total = 0.0
    for k in range(len(nodes)):
        total += dense[nodes[k]] * values[k]
    return total


@Kernel
def _products(
    first: int,
    last: int,
    row_starts: Ints,
    row_nodes: Ints,
    row_values: Array,
    node_starts: Ints,
    node_columns: Ints,
    node_values: Array,
    out: Floats,
) -> None:
    for row in range(first, last):
        for entry in range(row_starts[row], row_starts[row + 1]):
            node, value = row_nodes[entry], row_values[entry] * 1.0  # in float64
            for k in range(node_starts[node], node_starts[node + 1]):
                out[row, node_columns[k]] += value * node_values[k]
