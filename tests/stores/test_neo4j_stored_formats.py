"""A Neo4j graph that 0.1.0 loaded, and a user then edited, stays whole. Never remake the file."""

import json
from pathlib import Path

import pytest
from numpy.testing import assert_allclose

import wngraph

STORED = json.loads((Path(__file__).parents[1] / "data" / "format-1-neo4j.json").read_bytes())
THE_USERS = """
    MATCH (:Photo {file: 'tom.jpg'})-[:SHOWS {sure: 0.9}]->(:Synset {definition: 'it purrs'}),
          (:Word {text: 'Labra Doodle'})-[:SENSE]->(:Synset {source: 'kennel club'})
            -[:HYPERNYM]->(:Favourite {colour: 'brown'})
    RETURN count(*)
"""


@pytest.fixture
def stored_uri(scratch_server, cypher):
    for statement in STORED["schema"]:
        cypher(statement.replace(" FOR ", " IF NOT EXISTS FOR "))
    create = "CREATE (node:{}) SET node = $properties RETURN elementId(node)"
    nodes = [
        cypher(create.format(":".join(labels)), properties=properties)[0][0]
        for labels, properties in STORED["nodes"]
    ]
    link = "MATCH (a), (b) WHERE [elementId(a), elementId(b)] = $ends CREATE (a)-[:{} $own]->(b)"
    for source, kind, target, properties in STORED["links"]:
        cypher(link.format(kind), ends=[nodes[source], nodes[target]], own=properties)
    return scratch_server.uri


def assert_whole(uri, cypher):
    with wngraph.open(uri) as graph:
        for measure, scores in STORED["scores"].items():
            assert_allclose(graph.matrix(STORED["terms"], measure=measure), scores, atol=1e-12)
        assert len(graph.synsets()) == len(graph.to_networkx()) == 15
        assert graph.synset("kitty").definition == "it purrs"
        assert graph.senses("dodo") == []
        assert graph.query("path", a="geese", b="doggo").path.tolist() == [1 / 4]
    assert cypher(THE_USERS) == [[1]]


def test_a_graph_of_format_1_opens_with_no_write(stored_uri, cypher):
    everything = "MATCH (node) RETURN labels(node), properties(node) ORDER BY elementId(node)"
    before = cypher(everything)
    assert_whole(stored_uri, cypher)
    assert cypher(everything) == before


def test_it_is_the_same_after_annotate(stored_uri, cypher):
    wngraph.annotate(stored_uri)
    assert_whole(stored_uri, cypher)
    assert cypher("MATCH (info:WngraphInfo) RETURN info.format") == [[2]]


def test_a_further_edit_of_it_is_noticed(stored_uri, cypher):
    with wngraph.open(stored_uri) as graph:
        assert graph.similarity("goose", "cat", measure="path") == 1 / 4
        cypher("""
            MATCH (goose {name: 'goose.n.01'})-[old:HYPERNYM]->(), (cat {name: 'cat.n.01'})
            DELETE old CREATE (goose)-[:HYPERNYM]->(cat)
        """)
        with pytest.raises(wngraph.StaleGraphError):
            graph.similarity("goose", "cat", measure="path")
        wngraph.annotate(stored_uri)
        assert graph.similarity("goose", "cat", measure="path") == 1 / 2
