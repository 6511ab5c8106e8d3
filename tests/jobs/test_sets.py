"""Sets in every call, checked by eye on a toy taxonomy and against plain loops on WordNet."""

import json
import math
import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import squareform
from toy import toy_graph

from wngraph import InputError, UnscoredWarning
from wngraph.engine import sets as engine

WORDS = "dog wolf lion car tram bread soup chisel axe eat sip swim oak tulip".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def toy():
    return toy_graph()


@pytest.fixture(scope="module")
def two(toy):
    """By path: dog-wolf 1/3, dog-puppy 1/2, hammer-wolf 1/7, hammer-puppy 1/7."""
    return toy.sets({"a": ["dog", "hammer"], "b": {"wolf": 3, "puppy": 1}})


@pytest.fixture(scope="module")
def drawn():
    rng = np.random.default_rng(3)
    members = (rng.choice(WORDS, size, replace=False) for size in rng.integers(1, 6, 9))
    return [dict(zip(words, rng.uniform(0.5, 2, len(words)), strict=True)) for words in members]


def leaning(m):
    """It depends on the order of its two terms."""
    return 1 / (1 + m.up_a + 2 * m.up_b)


def by_loops(scores, a, b, combine):
    block = scores.loc[list(a), list(b)].fillna(0).to_numpy()
    wa, wb = np.array(list(a.values())), np.array(list(b.values()))
    forth, back = block.max(axis=1), block.max(axis=0)
    if combine == "wups":
        forth, back = (np.where(best < 0.9, best / 10, best) for best in (forth, back))
        return min(np.prod(forth**wa), np.prod(back**wb))
    return {
        "bma": (np.average(forth, weights=wa) + np.average(back, weights=wb)) / 2,
        "max": block.max(),
        "mean": np.average(block, weights=np.outer(wa, wb)),
    }[combine]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ((1 / 2 + 1 / 7) / 2 + (3 / 3 + 1 / 2) / 4) / 2),
        ({"combine": "max"}, 1 / 2),
        ({"combine": "mean"}, (3 / 3 + 1 / 2 + 3 / 7 + 1 / 7) / 8),
        ({"combine": "wups", "threshold": 0}, min(1 / 2 * 1 / 7, (1 / 3) ** 3 * 1 / 2)),
        ({"combine": "wups", "threshold": 0.3}, min(1 / 2 * 1 / 70, (1 / 3) ** 3 * 1 / 2)),
    ],
)
def test_each_combination_by_eye(toy, two, options, expected):
    assert toy.similarity(two["a"], two["b"], measure="path", **options) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("measure", "combine"),
    [("lin", "bma"), ("res", "max"), ("path", "mean"), ("wup", "wups"), (leaning, "bma")],
)
def test_every_call_agrees_with_plain_loops(any_graph, graph, drawn, measure, combine, monkeypatch):
    for name in ("_PAIRS", "_MEMBER_CELLS", "_SET_CELLS"):  # so that there are many blocks
        monkeypatch.setattr(engine, name, 60)
    monkeypatch.setattr(engine, "_PAIRS_FOR_A_MATRIX", 15)
    for name in ("_TILE", "_LEAST_MEMBERS"):
        monkeypatch.setattr(engine, name, 2)
    scores = graph.matrix(WORDS, measure=measure, as_frame=True)
    expected = np.array([[by_loops(scores, a, b, combine) for b in drawn] for a in drawn])
    sets, options = any_graph.sets(drawn), {"measure": measure, "combine": combine}
    name = getattr(measure, "__name__", measure)
    i, j = np.indices(expected.shape).reshape(2, -1)
    assert_allclose(any_graph.matrix(sets, **options), expected)
    assert_allclose(any_graph.matrix(sets[2:], sets[:7], **options), expected[2:, :7])
    assert_allclose(any_graph.matrix(sets, dtype="float32", **options), expected, rtol=1e-5)
    assert_allclose(any_graph.score(sets[i], sets[j], **options), expected.ravel())
    assert_allclose(any_graph.compare(sets, sets[4], **options)[name], expected[:, 4])
    assert_allclose(any_graph.explain(sets[1], sets[2], **options).score, expected[1, 2])
    nearest = any_graph.nearest(sets[0], 3, among=sets, **options)
    assert_allclose(nearest[name], np.sort(expected[0])[::-1][:3])
    assert_allclose(nearest[name], expected[0, nearest.term.tolist()])


def test_a_term_is_a_set_of_one(graph):
    words = ["dog", "cat", "car"]
    sets = graph.sets(words)
    for measure in ("lin", "jcn_distance", "jaccard"):
        expected = graph.matrix(words, measure=measure)
        assert_allclose(graph.matrix(words, sets, measure=measure), expected)
        assert_allclose(graph.score(sets, "cat", measure=measure), expected[1])


def test_a_distance_takes_the_nearest_member(toy, two):
    block = toy.matrix(["dog", "hammer"], ["wolf", "puppy"], measure="jcn_distance")
    expected = (block.min(axis=1).mean() + np.average(block.min(axis=0), weights=[3, 1])) / 2
    assert toy.matrix(two, measure="jcn_distance")[0, 1] == pytest.approx(expected)
    assert toy.score(two[:], two[::-1], measure="jcn_distance") == pytest.approx([expected] * 2)


def test_wups_is_on_wup_unless_told(graph):
    answer, truth = graph.sets([["carton"], ["box"]])
    wup = graph.similarity("carton", "box", measure="wup")
    assert graph.similarity(answer, truth, combine="wups") == pytest.approx(wup)
    assert graph.similarity(answer, truth, combine="wups", threshold=1) == pytest.approx(wup / 10)


def test_jaccard_and_simgic_by_eye(toy):
    # wolf: thing animal mammal canine wolf. cat and hammer: thing animal mammal pet cat tool hammer
    sets = toy.sets([["wolf"], ["cat", "hammer"]])
    assert toy.similarity(*sets, measure="jaccard") == pytest.approx(3 / 9)
    ic = {synset.id: synset.ic for synset in toy.synsets()}
    expected = (ic["animal"] + ic["mammal"]) / (sum(ic.values()) - ic["dog"] - ic["puppy"])
    assert_allclose(toy.matrix(sets, measure="simgic"), [[1, expected], [expected, 1]])
    assert toy.similarity("thing", "thing", measure="simgic") == 1


@pytest.mark.parametrize("measure", ["jaccard", "simgic"])
def test_whole_set_measures_are_the_same_by_every_route(any_graph, graph, drawn, measure):
    sets, own = (each.sets(list(map(list, drawn))) for each in (any_graph, graph))
    i, j = np.indices((len(sets), len(sets))).reshape(2, -1)
    ic, own_ic = (sets, own) if measure == "simgic" else (None, None)
    scores = any_graph.score(sets[i], sets[j], measure=measure, ic=ic)
    assert_allclose(graph.matrix(own, measure=measure, ic=own_ic).ravel(), scores)
    assert (scores[i == j] == 1).all()


def test_ic_is_the_share_of_sets_that_hold_a_term_or_anything_below(toy):
    sets = toy.sets([["dog", "wolf"], ["cat"], ["hammer"], ["dog"], ["unicorn"]])
    shares = {"thing": 1, "animal": 3 / 4, "canine": 2 / 4, "wolf": 1 / 4, "puppy": 2 / 4}
    found = toy.score(list(shares), list(shares), measure="res", ic=sets)
    assert found == pytest.approx([-math.log(share) for share in shares.values()])


def test_unknown_members_are_counted_and_named(graph):
    sets = graph.sets({"some": ["dog", "xyzzy", "happy"], "none": ["xyzzy", "plugh"], "empty": []})
    assert sets.unknown == {"xyzzy": 2, "plugh": 1}
    with pytest.warns(UnscoredWarning) as caught:
        scores = graph.score(sets, "dog")
    assert_array_equal(scores, [1, np.nan, np.nan])
    assert "3 member(s)" in str(caught[0].message) and "'happy'" in str(caught[0].message)
    assert {warning.filename for warning in caught} == {__file__}
    table = graph.compare(sets, "dog")
    assert table.lin_left_unknown.tolist() == ["xyzzy|happy", "xyzzy|plugh", ""]
    assert table.status.tolist() == ["ok", "left not found", "left not found"]


def test_options_choose_the_members_senses_in_each_call(graph):
    many = graph.sets([["cat", "crane"]] * 1000 + [["screwdriver"]])  # large enough to be kept
    for options in ({}, {"senses": "first"}, {"pos": "n"}, {}):
        expected = graph.matrix(["screwdriver"], ["cat", "crane"], **options).max()
        assert graph.matrix(many[-1], many, combine="max", **options)[0, 0] == expected
    spanish = graph.sets([["perro"]])
    assert graph.similarity(spanish, "dog", lang=("spa", "eng")) == 1


def test_explain_lists_each_members_best_match(toy, tmp_path):
    sets = toy.sets({"a": ["dog", "hammer", "yeti"], "b": {"puppy": 2}})
    found = toy.explain(*sets, measure="path")
    assert [match[:5] for match in found.matches] == [
        ("a", "dog", 1, "puppy", 1 / 2),
        ("a", "hammer", 1, "puppy", 1 / 7),
        ("b", "puppy", 2, "dog", 1 / 2),
    ]
    assert [match.subsumer_id for match in found.matches] == ["dog", "thing", "dog"]
    assert found.unknown_a == ("yeti",)
    assert "hammer  1       puppy       0.1429  thing" in str(found)
    assert ">hammer</text>" in found.to_svg()
    found.save(tmp_path / "why.json")
    assert json.loads((tmp_path / "why.json").read_text())["matches"][1]["match"] == "puppy"


@pytest.mark.parametrize("combine", ["bma", "mean"])
def test_distances_between_sets_suit_scipy(graph, drawn, combine):
    assert (squareform(graph.matrix(graph.sets(drawn), distance=True, combine=combine)) >= 0).all()


def test_a_distance_matrix_drops_or_fills_unknown_terms(graph):
    terms, options = ["dog", "xyzzy", "cat"], {"measure": "path", "distance": True}
    with pytest.raises(InputError, match="unknown='drop'"):
        graph.matrix(terms, **options)
    with pytest.warns(UnscoredWarning, match="'xyzzy'. They were left out"):
        dropped = graph.matrix(terms, unknown="drop", as_frame=True, **options)
    kept = ["dog", "cat"]
    assert dropped.equals(pd.DataFrame([[0, 4 / 5], [4 / 5, 0]], kept, kept))
    with pytest.warns(UnscoredWarning, match="Their cells are 2"):
        filled = graph.matrix(terms, [*terms, "eat"], unknown=2, pos="n", **options)
    assert filled.tolist() == [[0, 2, 4 / 5, 2], [2, 0, 2, 2], [4 / 5, 2, 0, 2]]


def test_sets_pickle(toy, two):
    assert_array_equal(toy.matrix(pickle.loads(pickle.dumps(two))), toy.matrix(two))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda g, s: g.score(["dog"], ["cat"], combine="max"), "only for sets"),
        (lambda g, s: g.matrix(s, threshold=0.5), "only for combine='wups'"),
        (lambda g, s: g.matrix(s, combine="wups", threshold=2), "from 0 to 1"),
        (lambda g, s: g.matrix(s, combine="wups", measure="res"), "at most 1"),
        (lambda g, s: g.matrix(s, combine="sum"), "combine is"),
        (lambda g, s: g.matrix(s[0], measure="jaccard", combine="max"), "takes no combine"),
        (lambda g, s: g.matrix(s, measure="jaccard"), "takes no weights"),
        (lambda g, s: g.matrix(s, unknown="skip"), "unknown is"),
        (lambda g, s: g.similarity(s, s), "Give one set"),
        (lambda g, s: g.score(s, s[[0, 1, 0]]), "2 and 3 sets"),
        (lambda g, s: g.nearest(s[0]), "among"),
        (lambda g, s: s["c"], "No set is named 'c'"),
        (lambda g, s: toy_graph({"dog": []}).matrix(s), "another graph"),
        (lambda g, s: g.matrix(s, ic=g.sets([["yeti"]])), "No member"),
    ],
)
def test_bad_input_gets_one_clear_error(toy, two, call, message):
    with pytest.raises(InputError, match=message):
        call(toy, two)
