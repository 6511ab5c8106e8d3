"""Other data is written all the time: that costs little, and an edit of ours is still noticed."""

import threading
from collections import Counter

import pytest
from toy import toy_graph

import wngraph
from wngraph import StaleGraphError
from wngraph.queries import schema, stamps
from wngraph.stores import neo4j_watch

ORDER = "MATCH (dog:Synset {id: 'dog'}) CREATE (:Order)-[:ABOUT]->(dog)"
MOVE = """
    MATCH (s:Synset {id: $id})-[old:HYPERNYM]->(), (parent:Synset {id: $to})
    DELETE old CREATE (s)-[:HYPERNYM]->(parent)
"""
REPOINT = """
    MATCH (word:Word {text: 'wolf'})-[old:SENSE]->(), (cat:Synset {id: 'cat'})
    DELETE old CREATE (word)-[:SENSE]->(cat)
"""
TOUCHING = {
    "the synset moves": (MOVE, {"id": "wolf", "to": "pet"}),
    "an ancestor moves": (MOVE, {"id": "canine", "to": "tool"}),
    "it gains a child": (MOVE, {"id": "hammer", "to": "wolf"}),
    "an ancestor's IC": ("MATCH (s:Synset {id: 'mammal'}) SET s.icSeco = 0.5", {}),
    "its number": ("MATCH (s:Synset {id: 'wolf'}) SET s.number = 'x'", {}),
    "its word moves": (REPOINT, {}),
    "a link far away": ("MATCH (a {id: 'tool'}), (b {id: 'hammer'}) CREATE (a)-[:CAUSES]->(b)", {}),
}


@pytest.fixture
def whole_reads(monkeypatch):
    """Counts the queries that go over the whole graph."""
    calls = Counter()

    def count(module, name):
        function = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, **k: calls.update([name]) or function(*a, **k))

    count(schema, "checksum")
    count(stamps, "wording")
    return calls


def test_other_writes_make_nothing_read_the_graph_again(toy_uri, cypher, whole_reads):
    with wngraph.open(toy_uri) as graph:
        graph.similarity("dog", "cat", measure="sussna")
        index = graph.store.index()
        graph.similarity("dog", "cat")
        whole_reads.clear()
        for pair in [("dog", "cat"), ("wolf", "hammer"), ("puppy", "pet")]:
            for measure in ("lin", "sussna", "agi"):
                cypher(ORDER)
                expected = toy_graph().similarity(*pair, measure=measure)
                assert graph.similarity(*pair, measure=measure) == pytest.approx(expected)
        assert graph.store.index() is index
    assert not whole_reads


@pytest.mark.parametrize(("edit", "values"), TOUCHING.values(), ids=TOUCHING)
def test_an_edit_of_a_count_or_of_what_is_scored_is_noticed_at_once(toy_uri, cypher, edit, values):
    graphs = [wngraph.open(toy_uri) for _ in range(3)]
    resolved = graphs[2].resolve(["wolf"])
    calls = [
        lambda: graphs[0].similarity("wolf", "puppy"),
        lambda: graphs[1].matrix(["wolf", "puppy"], measure="sussna"),
        lambda: graphs[2].score(resolved, resolved),
    ]
    for call in calls * 2:
        call()
        cypher(ORDER)
    cypher(edit, **values)
    for call in calls * 2:
        with pytest.raises(StaleGraphError):
            call()


def test_any_other_edit_is_noticed_on_opening_and_within_a_minute(toy_uri, cypher, monkeypatch):
    with wngraph.open(toy_uri) as graph:
        before = graph.similarity("wolf", "puppy")
        cypher("MATCH (s:Synset {id: 'hammer'}) SET s.ownCount = 9.0")
        assert graph.similarity("wolf", "puppy") == before
        with pytest.raises(StaleGraphError, match="The edits touch hammer"):
            wngraph.open(toy_uri)
        monkeypatch.setattr(neo4j_watch, "TRUST_SECONDS", 0)
        with pytest.raises(StaleGraphError):
            graph.similarity("wolf", "puppy")


def renew(graph, monkeypatch):
    """Let a call start the full check that runs beside the calls, and wait for that."""
    running = set(threading.enumerate())
    with monkeypatch.context() as patch:
        patch.setattr(neo4j_watch, "RENEW_SECONDS", 0)
        graph.fresh_store()
    for thread in set(threading.enumerate()) - running:
        thread.join()


def test_the_check_beside_the_calls_keeps_caches_and_finds_edits(toy_uri, cypher, monkeypatch):
    with wngraph.open(toy_uri) as graph:
        cypher("MATCH (s:Synset {id: 'hammer'}) SET s.definition = 'hits'")
        index = graph.store.index()
        renew(graph, monkeypatch)
        assert graph.fresh_store().index() is index
        cypher("MATCH (s:Synset {id: 'hammer'}) SET s.definition = 'taps'")
        renew(graph, monkeypatch)
        assert "taps" in graph.fresh_store().index().strings("definition").tolist()
        cypher("MATCH (s:Synset {id: 'hammer'}) SET s.depth = 9")
        renew(graph, monkeypatch)
        with pytest.raises(StaleGraphError):
            graph.similarity("wolf", "puppy")


def test_an_edit_that_is_undone_needs_no_annotating(toy_uri, cypher):
    with wngraph.open(toy_uri) as graph:
        cypher(REPOINT)
        with pytest.raises(StaleGraphError):
            graph.similarity("wolf", "dog", measure="path")
        cypher(REPOINT.replace("id: 'cat'", "id: 'wolf'"))
        assert graph.similarity("wolf", "dog", measure="path") == 1 / 3


def test_the_error_and_annotate_say_what_changed(toy_uri, cypher, capsys):
    cypher("MATCH (a {id: 'dog'}), (b {id: 'cat'}) CREATE (a)-[:SIMILAR_TO {score: 0.8}]->(b)")
    said = "1 more SIMILAR_TO link. The edits touch cat, dog. Links of type SIMILAR_TO count as"
    with pytest.raises(StaleGraphError, match=said):
        wngraph.open(toy_uri)
    wngraph.annotate(toy_uri)
    assert said in capsys.readouterr().err
