"""A database that holds other data stays whole, and a half-made graph is never scored."""

import itertools
import subprocess
import sys

import pytest
from toy import PARENTS, toy_graph

import wngraph
from wngraph import InputError, ServerError, StaleGraphError
from wngraph.ingestion.neo4j.load import write
from wngraph.ingestion.neo4j.read import read
from wngraph.ingestion.neo4j.reannotate import annotate
from wngraph.ingestion.neo4j.writer import Writer
from wngraph.queries import schema
from wngraph.queries.client import Client

THEIRS = """
    CREATE (:Theirs:Word {text: 'dog'})-[:SENSE]->(s:Theirs:Synset {id: 'dog', number: 3}),
           (s)-[:HYPERNYM]->(:Theirs:Synset:Noun {id: 'dog', depth: 'mine'})-[:HYPERNYM]->(s),
           (:Theirs:Word {text: 'zebra'})-[:SENSE]->(s)
"""
ADD_FOX = "MATCH (c:Wngraph {id: 'canine'}) CREATE (:Synset {id: 'fox', mine: 7})-[:HYPERNYM]->(c)"
WITHOUT_HAMMER = {name: above for name, above in PARENTS.items() if name != "hammer"}


def toy_index(parents=PARENTS):
    return toy_graph(parents).store.index()


def assert_holds(uri, parents):
    with wngraph.open(uri) as graph:
        assert graph.store.index().info.fingerprint == toy_index(parents).info.fingerprint


def test_the_users_own_words_and_synsets_are_neither_read_nor_changed(scratch_server, cypher):
    uri = scratch_server.uri
    theirs = """
        MATCH (n:Theirs)-[r]-(m)
        RETURN elementId(n), labels(n), properties(n), elementId(r), properties(r), elementId(m)
        ORDER BY elementId(n), elementId(r)
    """
    cypher(THEIRS)
    before = cypher(theirs)
    write(toy_index(), uri)
    annotate(uri)
    write(toy_index(), uri, replace=True)
    cypher("CREATE (:Word {text: 'dog'}), (:Synset {id: 'dog'})")  # no constraint is in the way
    assert cypher(theirs) == before
    assert_holds(uri, PARENTS)
    with wngraph.open(uri) as graph:
        assert [sense.id for sense in graph.senses("dog")] == ["dog"]
        assert graph.senses("zebra") == []


def test_other_nodes_are_no_part_of_a_path(toy_uri, cypher):
    cypher("""
        MATCH (dog:Synset {id: 'dog'}), (tool:Synset {id: 'tool'})
        CREATE (dog)-[:HYPERNYM]->(:Product {number: 0})-[:HYPERNYM]->(tool)
    """)
    with wngraph.open(toy_uri) as graph:
        for measure in ("path", "agi"):
            expected = toy_graph().similarity("dog", "hammer", measure=measure)
            assert graph.similarity("dog", "hammer", measure=measure) == pytest.approx(expected)


def test_a_second_ingest_writes_nothing(toy_uri, cypher):
    cypher(ADD_FOX)
    annotate(toy_uri)
    with Client(toy_uri) as client:
        version = client.ask("RETURN 1").version
        assert write(toy_index(), toy_uri) is False
        with pytest.raises(InputError, match="--replace"):
            write(toy_index(WITHOUT_HAMMER), toy_uri)
        assert client.ask("RETURN 1").version == version


def test_replacing_keeps_the_users_nodes_and_their_links_to_ours(toy_uri, cypher):
    cypher(ADD_FOX)
    annotate(toy_uri)
    cypher("""
        MATCH (target:Wngraph) WHERE target.id IN ['dog', 'hammer'] OR target.text = 'cat'
        CREATE (:Photo)-[:SHOWS]->(target)
    """)
    assert write(toy_index(WITHOUT_HAMMER), toy_uri, replace=True) is True
    assert_holds(toy_uri, WITHOUT_HAMMER)
    shown = cypher("MATCH (:Photo)-->(n) RETURN coalesce(n.id, n.text) AS x, n:Wngraph ORDER BY x")
    assert shown == [["cat", True], ["dog", True], ["hammer", False]]
    assert cypher("MATCH (s:Synset {id: 'fox'}) RETURN s.mine, s:Wngraph") == [[7, False]]


def stopped_at(step, job, monkeypatch):
    """Run the job, but interrupt it before that transaction. False if it finishes first."""
    run, steps = Writer.run, itertools.count()

    def interrupted(*arguments, **parameters):
        if next(steps) == step:
            raise KeyboardInterrupt
        return run(*arguments, **parameters)

    with monkeypatch.context() as patch:
        patch.setattr(Writer, "run", interrupted)
        try:
            job()
        except KeyboardInterrupt:
            return True
    return False


def test_an_ingest_stopped_at_any_step_is_finished_by_the_next(toy_uri, monkeypatch):
    step = 0
    while stopped_at(step, lambda: write(toy_index(), toy_uri, replace=True), monkeypatch):
        for use in (wngraph.open, annotate, read):
            with pytest.raises(StaleGraphError, match="half loaded"):
                use(toy_uri)
        assert write(toy_index(), toy_uri) is True
        assert_holds(toy_uri, PARENTS)
        step += 1
    assert step >= 5


@pytest.mark.parametrize("step", range(3))
def test_an_annotate_stopped_at_any_step_is_finished_by_the_next(
    toy_uri, cypher, monkeypatch, step
):
    cypher(ADD_FOX)
    assert stopped_at(step, lambda: annotate(toy_uri), monkeypatch)
    with pytest.raises(StaleGraphError, match="half annotated"):
        wngraph.open(toy_uri)
    annotate(toy_uri)
    with wngraph.open(toy_uri) as graph:
        expected = toy_graph(PARENTS | {"fox": ["canine"]}).similarity("fox", "cat")
        assert graph.similarity("fox", "cat") == expected


def test_a_killed_ingest_of_wordnet_is_never_scored(graph, scratch_server, cypher):
    uri = scratch_server.uri
    with subprocess.Popen([sys.executable, "-m", "wngraph", "ingest", "--to", uri]) as ingest:
        while cypher("MATCH (s:Synset) RETURN count(s)") == [[0]]:
            with pytest.raises(subprocess.TimeoutExpired):
                ingest.wait(0.1)
        ingest.kill()
    with pytest.raises(StaleGraphError, match="half loaded"):
        wngraph.open(uri)
    write(toy_index(), uri)
    assert_holds(uri, PARENTS)


def test_of_two_writers_the_earlier_stops(toy_uri):
    with Client(toy_uri) as client:
        earlier = Writer(client, schema.LOADING)
        write(toy_index(), toy_uri)
        with pytest.raises(ServerError, match="taken over"):
            earlier.run("MATCH (node) DETACH DELETE node")
    assert_holds(toy_uri, PARENTS)


def test_words_with_quotes_or_cypher_stay_text(scratch_server):
    odd = ["o'clock", '"quoted"', "back\\slash", "`tick`", "$word", "<links>", "犬 🐕"]
    odd.append("x'}) DETACH DELETE synset //")
    parents = {"top": [], **{word: ["top"] for word in odd}}
    write(toy_index(parents), scratch_server.uri)
    with wngraph.open(scratch_server.uri) as graph:
        assert graph.score(odd, "top", measure="path").tolist() == [1 / 2] * len(odd)
    assert_holds(scratch_server.uri, parents)


def test_a_graph_that_lost_its_info_node_is_not_overwritten_unasked(toy_uri, cypher):
    cypher("MATCH (info:WngraphInfo) DELETE info")
    with pytest.raises(InputError, match="--replace"):
        write(toy_index(), toy_uri)
    write(toy_index(), toy_uri, replace=True)
    assert_holds(toy_uri, PARENTS)
