import networkx as nx
import pytest
from toy import PARENTS, toy_graph

import wngraph
from wngraph import InputError, UnknownTermError

IS_A = {(child, parent, "HYPERNYM") for child in PARENTS for parent in PARENTS[child]}


def test_the_whole_graph_from_both_stores(toy_uri):
    with wngraph.open(toy_uri) as served:
        embedded, from_neo4j = toy_graph().to_networkx(), served.to_networkx()
    assert set(embedded.edges) == IS_A
    assert embedded.nodes["puppy"]["depth"] == 6
    assert nx.utils.graphs_equal(embedded, from_neo4j)


@pytest.mark.parametrize("radius", [0, 1, 2, 10**9])
def test_a_neighbourhood_is_what_networkx_would_cut_out(radius):
    graph = toy_graph()
    expected = nx.ego_graph(graph.to_networkx(), "dog", radius, undirected=True)
    found = graph.to_networkx("dog", radius=radius)
    assert (set(found), set(found.edges)) == (set(expected), set(expected.edges))


def test_every_verb_and_its_is_a_links(graph):
    verbs = graph.to_networkx(links="hypernym", pos="v")
    assert (len(verbs), verbs.number_of_edges()) == (13_767, 13_239)
    assert nx.is_directed_acyclic_graph(verbs)


def test_both_stores_give_one_neighbourhood_in_one_order(graph, neo4j_graph):
    embedded, served = (g.to_networkx(["hot", "finger"], radius=1) for g in (graph, neo4j_graph))
    assert list(embedded.nodes(data=True)) == list(served.nodes(data=True))
    assert list(embedded.edges) == list(served.edges)
    hot, cold, finger, hand = (
        graph.synset(name).id for name in ("hot.a.01", "cold.a.01", "finger.n.01", "hand.n.01")
    )
    edges = {(hot, cold, "ANTONYM"), (cold, hot, "ANTONYM"), (finger, hand, "PART_HOLONYM")}
    assert edges <= set(embedded.edges)
    assert not embedded.has_edge(hand, finger)


def test_it_can_be_written_as_graphml(graph, tmp_path):
    nx.write_graphml(graph.to_networkx("dog.n.01"), tmp_path / "dog.graphml")
    dog = nx.read_graphml(tmp_path / "dog.graphml").nodes["02084071-n"]
    assert dog["lemmas"] == "dog, domestic_dog, Canis_familiaris"


def test_bad_arguments_are_named():
    graph = toy_graph()
    with pytest.raises(UnknownTermError, match="unicorn"):
        graph.to_networkx(["dog", "unicorn"])
    with pytest.raises(InputError, match="radius"):
        graph.to_networkx("dog", radius=-1)
    with pytest.raises(InputError, match="HYPERNYM"):
        graph.to_networkx(links=["parent"])
    with pytest.raises(InputError, match="within"):
        graph.to_networkx(senses="first")
