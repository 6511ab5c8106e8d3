"""Every way of searching gives the distances of SciPy's Dijkstra."""

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from wngraph.engine.shortest_paths import Network
from wngraph.stores.reach import cheapest


@pytest.mark.parametrize(
    ("pairs", "sources"), [(20, 600), (3000, 600), (3000, 5)], ids=["plain", "landmarks", "sweeps"]
)
def test_distances_in_a_network_of_several_parts(pairs, sources):
    rng, size = np.random.default_rng(3), 600
    x = rng.integers(size, size=750)
    y = x // 200 * 200 + rng.integers(200, size=len(x))
    x, y = x[x != y], y[x != y]
    costs = rng.integers(1, 2**20, len(x)) / 2**20
    edges = cheapest(np.append(x, y), np.append(y, x), np.tile(costs, 2))
    expected = dijkstra(csr_array((edges.costs, (edges.rows, edges.nodes)), (size, size)))
    a, b = rng.integers(sources, size=pairs), rng.integers(size, size=pairs)
    assert Network(edges, size).distances(a, b, 2).tolist() == expected[a, b].tolist()
