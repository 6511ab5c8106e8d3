"""Matching one list to another, and sorting words into categories."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import wngraph
from wngraph import InputError, UnscoredWarning
from wngraph.jobs import best_matches


@pytest.mark.parametrize("measure", ["lin", "jcn_distance"])
def test_matches_are_the_top_of_each_row(any_graph, draw_pairs, measure, monkeypatch):
    monkeypatch.setattr(best_matches, "_MOST_CELLS", 300)
    monkeypatch.setattr(best_matches, "_CONTENDERS", 50)
    terms, candidates = (list(dict.fromkeys(ids)) for ids in draw_pairs("n", "close", 40))
    sign = 1 if measure == "lin" else -1
    for others in (candidates, None):
        scores = any_graph.matrix(terms, others, measure=measure, as_frame=True)
        merits = sign * scores.to_numpy()
        if others is None:
            np.fill_diagonal(merits, -np.inf)
        found = any_graph.match(terms, others, 3, measure=measure)
        assert_allclose(sign * found.score, np.sort(merits)[:, :-4:-1].ravel())
        assert_allclose(found.score, list(map(scores.at.__getitem__, zip(found.term, found.match))))  # noqa: B905
        assert found["rank"].tolist() == [1, 2, 3] * len(terms)


def test_an_identical_term_comes_first(graph):
    found = graph.match(
        ["Train", "sofa.n.01"], ["gear", "couch", "train", "n04256520"], measure="lin"
    )
    assert found.match.tolist() == ["train", "n04256520"]
    assert graph.similarity("train", "gear") == graph.similarity("sofa.n.01", "couch") == 1


def test_ties_go_to_the_commoner_senses(graph):
    found = graph.match("car", ["gondola", "railcar", "automobile"], 3, measure="lin")
    assert found.score.tolist() == [1, 1, 1]
    assert found.match.tolist() == ["automobile", "railcar", "gondola"]
    assert found.term_sense[0] == "car.n.01"


def test_every_term_keeps_a_row_that_says_what_happened(graph):
    terms = pd.Series(["potted plant", "xyzzy", "plugh", "justice", None], list("abcde"))
    with pytest.warns(UnscoredWarning, match="candidates.*'xyzzy'"):
        found = graph.match(terms, ["plant", "xyzzy"], measure="wup", at_least=0.95)
    assert found.match.fillna("").to_dict() == {
        "a": "plant",
        "b": "xyzzy",
        "c": "",
        "d": "",
        "e": "",
    }
    statuses = ["ok, term by head word", "ok, by spelling", "not found", "no match", "not found"]
    assert found.status.tolist() == statuses
    whole = graph.match(["potted plant"], ["plant"], measure="wup", phrases="whole")
    assert whole.status.tolist() == ["not found"]


def test_many_ties_and_repeats_go_by_position(graph):
    found = graph.match(["dog", "Dog", "DOG", "dog"] * 50 + ["cat"], None, 2, measure="wup")
    assert found.match.tolist()[:6] == ["Dog", "DOG", "dog", "DOG", "dog", "Dog"]
    assert graph.match(
        "entity", ["saw", "dog", "entity", "car"], 3, measure="res"
    ).match.tolist() == ["entity", "saw", "dog"]
    sets = graph.sets([["dog", word] for word in ("cat", "car", "saw", "oak")])
    assert graph.match(sets, None, 2, combine="max").match.tolist() == [1, 2, 0, 2, 0, 1, 0, 1]


def test_nothing_to_match(graph):
    assert graph.match([], ["dog"], measure="lin").empty
    assert graph.match(["dog"], [], measure="lin").status.tolist() == ["no match"]
    assert graph.match(["dog"], measure="lin").status.tolist() == ["no match"]


def test_words_are_matched_by_the_measure_that_nearest_uses(graph):
    found = graph.match(iter(["happy", "cat"]), iter(["sad", "glad", "kitten", "screwdriver"]))
    assert found.match.tolist() == ["glad", "kitten"]
    assert_allclose(found.score, graph.score(found.term, found.match, measure="embedding"))


def test_a_taxonomys_results_carry_its_ids_and_labels(tmp_path, monkeypatch):
    monkeypatch.setenv("WNGRAPH_HOME", str(tmp_path))
    rows = [
        ("X1", "", "Shoes"),
        ("X2", "X1", "Boots"),
        ("X3", "X2", "Waders"),
        ("X4", "X1", "Clogs"),
    ]
    shop = wngraph.ingest(pd.DataFrame(rows, columns=["id", "parent", "label"]), name="shop")
    row = shop.match(["waders"], ["X4", "X2"]).iloc[0]
    assert (row.term_id, row.term_label) == ("X3", "Waders")
    assert (row.match, row.match_id, row.match_label) == ("X2", "X2", "Boots")
    row = shop.compare(["waders"], ["clogs"]).iloc[0]
    assert (row.lin_left, row.lin_left_id, row.lin_subsumer_id) == ("Waders", "X3", "X1")
    explanation = shop.explain("waders", "clogs")
    assert "Shoes (X1)" in str(explanation)
    assert "Waders (X3)" in explanation.to_svg()
    assert "X3 (Waders)  Clogs (X4)" in str(shop.explain(*shop.sets([["X3"], ["Clogs"]])))


def test_sets_are_matched_under_their_own_names(graph):
    sets = graph.sets({7: ["dog", "cat"], 8: ["saw", "axe"], 9: ["wolf", "lion"], 10: ["hammer"]})
    found = graph.match(sets, measure="wup", senses="first")
    assert dict(zip(found.term, found.match, strict=True)) == {7: 9, 8: 10, 9: 7, 10: 8}


def test_a_dict_classifies(graph):
    categories = {"food": ["bread", "soup"], "tool": ["saw", "tomato"], "A": ["oak", "elm"]}
    found = graph.match(["cheese", "chisel", "birch", "tomato"], categories)
    assert found.match.tolist() == ["food", "tool", "A", "tool"]


def test_category_is_the_same_by_every_route(any_graph):
    words = ["deer", "whisk", "knee", "deer", "sunroof"]
    names = ["animal", "kitchen tool", "body part", "part of a car"]
    options = {"measure": "category", "phrases": "head"}
    scores = any_graph.matrix(words, names, **options)
    assert scores.argmax(axis=1).tolist() == [0, 1, 2, 0, 3]
    assert_allclose(any_graph.score(np.repeat(words, 4), names * 5, **options), scores.ravel())


def test_the_parts_of_a_thing_are_kinds_of_its_parts(graph):
    def is_a(word, name):
        return graph.explain(word, name, measure="category", phrases="head").facts["is-a"]

    for name in ("part of a car", "Parts of Cars"):
        # A car inherits its windshield from the motor vehicle.
        assert [is_a(word, name) for word in ("sunroof", "windshield", "ladder")] == [1, 1, 0]
    assert is_a("ladder", "kitchen tool") == 0.5


def test_things_are_placed_as_often_as_the_manual_says(graph, shared_data):
    things = pd.read_csv(shared_data / "jobs" / "things-concepts.tsv", sep="\t")
    rated = things["Bottom-up Category (Human Raters)"]
    names = rated.value_counts().loc[lambda counts: counts >= 20].index
    found = graph.match(things.Word[rated.isin(names)], {name: [] for name in names})
    right = found.match == rated[found.index]
    assert len(names) == 21
    assert right.mean() >= 0.75
    assert right[right.index % 2 == 1].mean() >= 0.75  # the rows that nothing was fitted to


def test_memory_does_not_grow_with_the_matrix(graph, draw_pairs):
    terms, candidates = map(graph.resolve, draw_pairs("n", "random", 5000))
    graph.match(terms[:500], candidates, measure="lin")  # so that nothing is compiled below
    tracemalloc.start()
    graph.match(terms, candidates, measure="lin")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5000 * 5000 * 8 / 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 0}, "k must be"),
        ({"at_least": "high"}, "must be a number"),
        ({"at_least": 1, "measure": "jcn_distance"}, "is a distance"),
        ({"combine": "max"}, "only for sets"),
    ],
)
def test_bad_options_are_refused(graph, options, message):
    with pytest.raises(InputError, match=message):
        graph.match(["dog.n.01"], ["cat.n.01"], **options)
