import numpy as np
import pytest

from wngraph.records import LINK_TYPES


@pytest.fixture(scope="session")
def draw_pairs(graph):
    """Seeded pairs of ids: random ones, or close ones that are one to four links apart."""
    index = graph.store.index()
    ids = np.array(index.strings("id").tolist(), object)
    neighbours = {
        "close": index.neighbours(("HYPERNYM",), ("HYPERNYM",)),
        "linked": index.neighbours(LINK_TYPES, LINK_TYPES),
    }

    def draw(pos, kind, count):
        rng, span = np.random.default_rng(7), graph.info.span(pos)
        a, b = rng.integers(span.start, span.stop, (2, count))
        if kind != "random":
            b = a.copy()
            for i in range(count):
                for _ in range(rng.integers(1, 5)):
                    onward = [n for n in neighbours[kind].row(b[i]) if int(n) in span]
                    b[i] = rng.choice(onward or [b[i]])
        return ids[a].tolist(), ids[b].tolist()

    return draw
