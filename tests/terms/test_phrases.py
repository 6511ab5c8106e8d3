"""Spacing variants, heads of phrases, and the commonest sense of an inflected word."""

import math

import pytest

from wngraph.errors import UnknownTermError


def names(graph, term, **options):
    return [sense.name for sense in graph.senses(term, **options)]


@pytest.mark.parametrize(
    ("word", "sense"),
    [
        ("men", "man.n.01"),
        ("eyes", "eye.n.01"),
        ("shoes", "shoe.n.01"),
        ("data", "data.n.01"),  # commoner than datum
        ("boss", "foreman.n.01"),  # no plural of Bos
    ],
)
def test_the_first_sense_is_the_commonest_of_any_base_form(any_graph, word, sense):
    assert names(any_graph, word, pos="n", senses="first") == [sense]


def test_men_and_women_score_as_man_and_woman(any_graph):
    options = {"measure": "wup", "senses": "first"}
    assert any_graph.similarity("men", "women", **options) == pytest.approx(16 / 18)
    scores = any_graph.score(["men", "man", "man.n.01", "men"], "women", **options)
    assert scores == pytest.approx([16 / 18] * 4)


def test_the_first_sense_is_chosen_among_those_that_within_leaves(graph):
    assert names(graph, "men", senses="first", within="group.n.01") == ["work_force.n.01"]


@pytest.mark.parametrize(
    ("typed", "listed"),
    [
        ("wine glass", "wineglass"),
        ("Wine-Glasses", "wineglass"),
        ("polarbear", "polar bear"),
        ("polarbears", "polar bear"),
        ("tshirt", "t-shirt"),
    ],
)
def test_another_spacing_finds_the_word(any_graph, typed, listed):
    assert any_graph.senses(typed) == any_graph.senses(listed) != []


def test_an_article_is_not_joined_to_its_noun(graph):
    assert names(graph, "the rapist") == []


@pytest.mark.parametrize(
    ("phrase", "head"),
    [
        ("stop sign", "sign"),
        ("potted plants", "plant"),
        ("red wine glass", "wineglass"),
        ("homemade ice cream", "ice cream"),
        ("bottle of red wine", "bottle"),
        ("cheese, grated", "cheese"),
        ("bat (animal)", "bat"),
        ("hot dog", "hot dog"),
    ],
)
def test_a_phrase_falls_back_to_its_head(any_graph, phrase, head):
    assert any_graph.senses(phrase, phrases="head") == any_graph.senses(head) != []


def test_a_head_is_taken_only_when_asked_for(graph):
    with pytest.raises(UnknownTermError, match="potted plant"):
        graph.similarity("potted plant", "tree")


def test_resolved_terms_say_which_stand_for_their_head(graph):
    terms = ["potted plant", "wine glass", "dog", "room 12", "big xyzzy", None]
    found = graph.resolve(terms, phrases="head")
    assert found.terms.tolist() == [*terms[:-1], ""]
    assert found.found.tolist() == [True, True, True, False, False, False]
    assert found.by_head.tolist() == [True, False, False, False, False, False]
    assert found[1::-1].looked_up.tolist() == ["wineglass", "plant"]


@pytest.mark.parametrize("measure", ["lin", "walk"])
def test_a_phrase_scores_as_the_word_that_it_stands_for(graph, measure):
    options = {"measure": measure, "phrases": "head"}
    scores = graph.score(["potted plants", "plant", "hotdogs", "hotdog"], "tree", **options)
    assert not math.isnan(scores[0])
    assert scores[0] == scores[1]
    assert scores[2] == scores[3]
