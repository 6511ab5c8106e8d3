"""Terms and tags as other tools spell them."""

import numpy as np
import pytest
from toy import toy_graph

import wngraph


def names(synsets):
    return [synset.name for synset in synsets]


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("eng-30-02084071-n", "dog.n.01"),
        ("ili-30-02084071-n", "dog.n.01"),
        ("omw-en-02084071-n", "dog.n.01"),
        ("dog.n.01.dog", "dog.n.01"),
        ("dog.n.01.Canis_familiaris", "dog.n.01"),
        ("st._louis.n.01.St._Louis", "saint_louis.n.02"),
        ("Synset('dog.n.01')", "dog.n.01"),
        ("Lemma('dog.n.01.domestic_dog')", "dog.n.01"),
        ("above%3:00:00:preceding:00", "above.s.01"),
        ("above%5:00:00:preceding(a):00", "above.s.01"),
        ("above%3:00:00:preceding(a):00", "above.s.01"),
        ("dog#v", "chase.v.01"),
        ("dog#2", "frump.n.01"),
        (("dogs", "VBZ"), "chase.v.01"),
    ],
)
def test_a_spelling_of_one_synset(any_graph, spelling, name):
    assert names(any_graph.senses(spelling)) == [name]


@pytest.mark.parametrize(
    "spelling", ["dog.n.01.cat", "eng-31-02084071-n", "dog#r", "dog#9", "dog#0", ("dog", "DT")]
)
def test_a_spelling_that_contradicts_the_graph_finds_nothing(graph, spelling):
    assert graph.senses(spelling) == []


def test_a_sense_number_counts_within_each_part_of_speech(graph):
    assert names(graph.senses("dog#1")) == ["dog.n.01", "chase.v.01"]
    assert names(graph.senses("dog#1", pos="n")) == ["dog.n.01"]


@pytest.mark.parametrize(
    ("word", "options"),
    [
        ("men", {"senses": "first"}),
        ("wine glass", {}),
        ("potted plant", {"phrases": "head"}),
        ("perro", {"lang": "spa"}),
        ("dog.n.01", {}),
    ],
)
def test_a_tag_on_a_term_does_what_pos_does(graph, word, options):
    assert graph.senses((word, "NN"), **options) == graph.senses(word, pos="n", **options) != []


def test_each_term_of_a_matrix_may_have_its_own_part_of_speech(graph):
    scores = graph.matrix([("dog", "n"), "cat#n", ("dog", "v"), ("chase", "VERB")])
    assert scores[0, 1] == graph.similarity("dog", "cat", pos="n")
    assert scores[2, 3] == graph.similarity("dog", "chase", pos="v") == 1
    assert np.isnan(scores[:2, 2:]).all()


def test_a_tuple_of_terms_is_still_a_batch(graph):
    assert graph.score(("dog", "n"), ("cat", "n")).tolist() == [graph.similarity("dog", "cat"), 1]
    with pytest.raises(wngraph.InputError, match=r"'cat', in the term .* is no part of speech"):
        graph.score([("dog", "cat")], ["cat"])


def test_tags_of_each_tag_set_and_a_function_word(graph):
    tags = ["NNS", "PROPN", "NN1-VVB", "VBD", "VVG", "DT", "ADP", "prep"]
    with pytest.warns(wngraph.UnscoredWarning, match="3 of 8"):
        scores = graph.score(["duck"] * len(tags), "fly", pos=tags)
    noun, verb = (graph.similarity("duck", "fly", pos=pos) for pos in "nv")
    np.testing.assert_array_equal(scores, [noun] * 3 + [verb] * 2 + [np.nan] * 3)


@pytest.mark.parametrize("stored", ["HP:0001250", "http://purl.obolibrary.org/obo/HP_0001250"])
def test_an_obo_id_in_any_spelling(stored):
    graph = toy_graph({"top": [], stored: ["top"], "Room": ["top"]})
    for spelling in ("HP:0001250", "HP_0001250", "https://purl.obolibrary.org/obo/HP_0001250"):
        assert graph.synset(spelling).id == stored
    assert graph.senses("HP_0001251") == graph.senses("Room #1") == []


def test_nltks_lemma_stands_for_its_synset(graph, nltk_wordnet):
    assert graph.synset(nltk_wordnet.lemma("earth.n.01.earth")).name == "earth.n.01"
