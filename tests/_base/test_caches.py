"""What is kept for a graph is bounded, built once, and freed."""

import gc
import threading
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor

import wngraph
from wngraph._base.caches import Caches


def test_the_oldest_entry_makes_room():
    caches = Caches()
    for key in "abc":
        caches.get("letters", 2, key, key.upper)
    assert caches.named == {"letters": {"b": "B", "c": "C"}}


def test_threads_that_ask_at_once_share_one_value():
    caches, together = Caches(), threading.Barrier(8)

    def ask(_):
        together.wait()
        return caches.get("slow", 1, None, lambda: [sum(range(10**6))])

    with ThreadPoolExecutor(8) as pool:
        assert len(set(map(id, list(pool.map(ask, range(8)))))) == 1


def test_many_values_of_within_take_bounded_memory_that_close_frees(graph):
    fresh, tops = wngraph.open(), [synset.id for synset in graph.synsets(pos="v")[:400]]
    fresh.score(["dog"] * 60_000, "cat", within="animal.n.01")  # so that Numba is loaded by now
    fresh.close()
    tracemalloc.start()
    try:
        for top in tops:
            fresh.similarity(top, top, within=top)
        held = tracemalloc.get_traced_memory()[0]
        fresh.close()
        gc.collect()
        left = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert held < 20e6  # a mask for each would be 47 MB
    assert left < 1e6


def test_close_unmaps_the_index_and_the_graph_can_still_be_used(graph):
    fresh = wngraph.open()
    score, mapped = fresh.similarity("dog", "cat"), weakref.ref(fresh.store.column("depth").base)
    fresh.nearest("dog.n.01", measure="wup")
    fresh.close()
    assert mapped() is None
    assert fresh.similarity("dog", "cat") == score
