"""The Neo4j store answers exactly as the embedded one does."""

import copy
import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from toy import toy_graph

import wngraph
from wngraph.ingestion.neo4j.load import write
from wngraph.ingestion.neo4j.read import read_index
from wngraph.stores.index import COLUMNS
from wngraph.stores.neo4j_disk_cache import DiskCache
from wngraph.stores.reach import ANCESTORS, DESCENDANTS, Leg

SIDEWAYS = ("ANTONYM", "ALSO_SEE", "SIMILAR_TO", "PERTAINYM")
LEGS = {
    "ancestors": ANCESTORS,
    "by depth": ANCESTORS._replace(by_depth=True),
    "descendants": DESCENDANTS,
    "mixed": Leg(("HYPERNYM",), ("PART_HOLONYM", "MEMBER_HOLONYM", "ENTAILS"), 5),
    "both ways": Leg(SIDEWAYS, SIDEWAYS, 5),
    "one link": Leg(("ENTAILS",), (), 1),
}


@pytest.fixture(scope="module", params=["by Cypher", "with a local copy"])
def either_way(request, neo4j_graph, wordnet_server):
    """Large requests go to a copy of the graph on this computer, if there is one."""
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "by Cypher":
            patch.setattr(DiskCache, "copy", lambda *_: None)
        else:
            neo4j_graph.store.index()
        with wngraph.open(wordnet_server.uri) as opened:
            assert bool(opened.store._copy().whole) == (request.param != "by Cypher")
            patch.undo()
            yield opened


@pytest.mark.parametrize("leg", LEGS.values(), ids=LEGS)
@pytest.mark.parametrize("count", [0, 1000, 3000])
def test_legs_lead_to_the_same_synsets(graph, either_way, leg, count):
    numbers = np.random.default_rng(0).integers(1, graph.info.size, count)
    numbers = np.concatenate([numbers, numbers[:5]])
    ours, expected = (g.store.follow(leg, numbers) for g in (either_way, graph))
    for found, wanted in zip(ours, expected, strict=True):
        assert found.dtype == wanted.dtype
        assert_allclose(found, wanted, rtol=1e-12)


def test_reading_wordnet_back_gives_the_index_that_was_written(graph, neo4j_graph):
    assert neo4j_graph.info == graph.info
    assert read_index(neo4j_graph.store.client).info.fingerprint == graph.info.fingerprint


def test_columns_words_and_records_are_the_same(graph, either_way):
    ours, expected = either_way.store, graph.store
    for name in COLUMNS:
        assert_array_equal(ours.column(name), expected.column(name), strict=True)
    assert ours.words() == expected.words()
    assert ours.inflections() == expected.inflections()
    words = [*expected.words()[::50], "no such word", "", "dog", "dog"]
    assert ours.senses(words).lists() == expected.senses(words).lists()
    numbers = np.arange(graph.info.size)[::-40]
    assert ours.synsets(numbers) == expected.synsets(numbers)
    assert ours.texts("lemmas", numbers) == expected.texts("lemmas", numbers)


@pytest.mark.parametrize("field", ["id", "name", "key"])
def test_synsets_are_found_by_each_key(graph, either_way, field):
    values = [*graph.store.index().strings(field).tolist()[::100], "missing", "\ud800", "a\0b"]
    assert_array_equal(either_way.store.find(field, values), graph.store.find(field, values))


def test_paths_are_not_enumerated(scratch_server):
    """A chain of 60 diamonds has 2**60 paths from bottom to top."""
    parents = {"n0": []}
    for i in range(60):
        parents |= {f"l{i}": [f"n{i}"], f"r{i}": [f"n{i}"], f"n{i + 1}": [f"l{i}", f"r{i}"]}
    embedded = toy_graph(parents)
    write(embedded.store.index(), scratch_server.uri)
    with wngraph.open(scratch_server.uri) as served:
        assert served.similarity("n60", "n0", measure="path") == 1 / 121
        for measure in ("wup", "agi"):
            scores = (g.similarity("n60", "l7", measure=measure) for g in (served, embedded))
            assert next(scores) == pytest.approx(next(scores))


def test_threads_share_a_newly_opened_graph(graph, wordnet_server):
    words = graph.store.words()[::400]
    with wngraph.open(wordnet_server.uri) as served, ThreadPoolExecutor(8) as pool:
        assert list(pool.map(served.senses, words)) == [graph.senses(word) for word in words]
        ids = [synset.id for synset in graph.store.synsets(np.arange(0, 80_000, 400))]
        scores = list(pool.map(lambda id_: served.similarity(id_, "dog", measure="wup"), ids))
    assert_allclose(scores, graph.score(ids, "dog", measure="wup"))


def test_a_pickle_is_small_and_lacks_the_generated_password(neo4j_graph, wordnet_server):
    expected = neo4j_graph.similarity("dog", "cat")
    pickled = pickle.dumps(neo4j_graph)
    assert len(pickled) < 1000
    assert wordnet_server.auth[1].encode() not in pickled
    for other in (pickle.loads(pickled), copy.deepcopy(neo4j_graph)):
        with other:
            assert other.similarity("dog", "cat") == expected


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_uses_its_own_connection(toy_uri):
    def score_repeatedly():
        for _ in range(50):
            assert served.similarity("dog", "wolf", measure="path") == 1 / 3

    with wngraph.open(toy_uri) as served:
        served.similarity("dog", "wolf", measure="path")
        child = multiprocessing.get_context("fork").Process(target=score_repeatedly, daemon=True)
        child.start()
        score_repeatedly()
        child.join(60)
    assert child.exitcode == 0
