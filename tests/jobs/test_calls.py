"""Options, batches, matrices, neighbours, and what bad arguments are told."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform
from sklearn.cluster import AgglomerativeClustering
from toy import toy_graph

import wngraph
from wngraph.stores.index import Index

THINGS = ["dog", "cat", "wolf", "car", "bicycle", "truck"]


def test_values_that_can_be_checked_by_eye():
    toy = toy_graph()
    assert toy.similarity("dog", "wolf", measure="path") == 1 / 3
    assert toy.similarity("dog", "cat", measure="path") == 1 / 3  # by pet
    assert toy.similarity("dog", "cat", measure="wup") == 2 * 3 / (2 * 3 + 2)
    assert toy.similarity("puppy", "hammer", measure="lin") == 0


def test_batches_take_lists_arrays_series_and_one_term_for_all(graph):
    expected = [graph.similarity(word, "horse") for word in THINGS]
    series = pd.Series(THINGS, index=list("abcdef"))
    for left in (THINGS, tuple(THINGS), np.array(THINGS), series, series.astype("category")):
        assert graph.score(left, "horse").tolist() == expected
    assert graph.score(iter(THINGS), graph.resolve(["horse"] * 6)).tolist() == expected
    assert graph.compare(series, "horse").index.tolist() == list("abcdef")


def test_empty_batches(any_graph):
    for measure in ("lin", "hso", "yp", "lesk", "sussna", "wup_nltk"):
        assert any_graph.score([], [], measure=measure).shape == (0,)
        assert any_graph.matrix([], ["dog"], measure=measure).shape == (0, 1)
        assert any_graph.matrix(["dog"], [], measure=measure).shape == (1, 0)
    assert any_graph.compare([], []).empty


def test_compare_names_the_winning_senses(any_graph):
    row = any_graph.compare(["sit"], ["lounge"], measure="path").iloc[0]
    assert row.tolist() == ["sit", "lounge", 0.5, "sit.v.01", "lounge.v.01", "sit.v.01", "ok"]


def test_a_part_of_speech_for_each_row(graph):
    rows = graph.compare(["walk"] * 3, ["run"] * 3, measures="path", pos=["N", "verb", None])
    assert [name.split(".")[1] for name in rows.path_left[:2]] == ["n", "v"]
    assert rows.path[2] == rows.path[:2].max()


def test_within_and_first_choose_senses(any_graph):
    assert any_graph.compare("crane", "mouse", within="animal.n.01").lin_left.item() == "crane.n.05"
    assert (
        any_graph.compare("crane", "mouse", within="device.n.01").lin_right.item() == "mouse.n.04"
    )
    assert [s.name for s in any_graph.senses("dogs", senses="first")] == ["dog.n.01", "chase.v.01"]
    with pytest.raises(wngraph.UnknownTermError, match="within"):
        any_graph.similarity("car", "dog", within="animal.n.01")


@pytest.mark.parametrize("measure", ["wup", "lch", "res", "jcn_distance", "hso"])
def test_scipy_and_scikit_learn_accept_distances(graph, measure):
    distances = graph.matrix(THINGS, measure=measure, distance=True, senses="first", pos="n")
    assert len(linkage(squareform(distances), "average")) == 5
    model = AgglomerativeClustering(2, metric="precomputed", linkage="average")
    labels = model.fit_predict(distances)
    assert len({*labels[:3]}) == len({*labels[3:]}) == 1


def test_a_large_matrix_equals_its_pairs(any_graph, shared_data):
    ids = (shared_data / "formats" / "imagenet-1k-synsets.txt").read_text().split()
    terms = any_graph.resolve(ids)
    i, j = np.indices((1000, 1000)).reshape(2, -1)
    for measure in ("wup", "lin"):
        pairs = any_graph.score(terms[i], terms[j], measure=measure).reshape(1000, 1000)
        assert_array_equal(any_graph.matrix(ids, measure=measure), pairs)
    assert_allclose(any_graph.matrix(ids, dtype="float32"), pairs, rtol=1e-6)


def test_a_matrix_marks_unknown_terms_and_a_distance_matrix_refuses_them(graph):
    with pytest.warns(wngraph.UnscoredWarning, match="qqq"):
        assert np.isnan(graph.matrix(["dog", "qqq"])).tolist() == [[False, True], [True, True]]
    with pytest.raises(wngraph.InputError, match="qqq"):
        graph.matrix(["dog", "qqq"], distance=True)
    with pytest.raises(wngraph.InputError, match=r"'dog.n.01' and 'run.v.01'"):
        graph.matrix(["dog.n.01", "run.v.01"], distance=True)


def test_a_matrix_too_large_for_the_machine_is_refused_with_its_size(graph):
    with pytest.raises(wngraph.InputError, match=r"1,000,000 x 1,000,000 matrix takes 8,000.0 GB"):
        graph.matrix(["dog"] * 1_000_000)


@pytest.mark.parametrize("measure", ["wup", "jcn_distance", "yp"])
def test_nearest_is_the_exact_top_with_ties_to_the_commoner_synset(graph, measure):
    ids = [s.id for s in graph.synsets(pos="v") if s.name != "run.v.01"]
    scores = graph.score("run.v.01", ids, measure=measure).round(12)
    counts = graph.store.column("own_count")[graph.resolve(ids).senses.values]
    order = np.lexsort((-counts, scores if measure == "jcn_distance" else -scores))[:25]
    assert graph.nearest("run.v.01", 25, measure=measure).term.tolist() == [ids[i] for i in order]


def test_nearest_words_leave_out_the_word_itself(any_graph):
    found = any_graph.nearest("geese", 3, pos="n", within="animal.n.01", measure="path")
    assert "goose" not in found.term.tolist() and found.path[0] == 1 / 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda g: g.similarity("dog", "cat", measure="wu"), "no measure 'wu'.*wup"),
        (lambda g: g.similarity("dog", "cat", pos="q"), "no part of speech"),
        (lambda g: g.similarity("dog", "cat", metric="wup"), "metric is no option"),
        (lambda g: g.similarity("dog", "cat", ic="bronw"), "no source of information"),
        (lambda g: g.similarity("dog", "cat", senses="best"), "'all' or 'first'"),
        (lambda g: g.similarity("dog", "cat", pos=["n", "v"]), "one part of speech"),
        (lambda g: g.similarity("dog", "cat", ic={"dog": 3}), "WordCounts"),
        (lambda g: g.similarity("dog", "cat", lang=3), "one language, or a pair"),
        (lambda g: g.similarity(["dog"], "cat"), "not list"),
        (lambda g: g.similarity("dog", None), "empty"),
        (lambda g: g.score(["dog", "cat"], ["car"]), "2 and 1 terms"),
        (lambda g: g.score(["dog"], ["car"], pos=["n", "v", "v"]), "3 values for 1 rows"),
        (lambda g: g.score(["dog"], ["car"], workers=0), "workers"),
        (lambda g: g.score(toy_graph().resolve(["dog"]), ["cat"]), "another graph"),
        (lambda g: g.matrix(["dog"], dtype=int), "float64 or float32"),
        (lambda g: g.nearest("dog", 0), "k must"),
        (lambda g: g.nearest("hot.a.01"), "walk"),
        (lambda g: g.synset("dog"), "8 senses"),
        (lambda g: toy_graph().similarity("dog", "cat", measure="hso"), "needs a wordnet"),
        (lambda g: toy_graph().similarity("dog", "cat", measure="lesk"), "needs definitions"),
        (lambda g: toy_graph().similarity("dog", "cat", ic="brown"), "no Brown counts"),
    ],
)
def test_a_bad_argument_is_named(graph, call, message):
    with pytest.raises(wngraph.InputError, match=message):
        call(graph)


@given(st.lists(st.text() | st.from_regex(r"[a-z_{}-]{1,6}[.#%][nvas][.#]\d{1,3}", fullmatch=True)))
def test_any_text_is_a_term(graph, texts):
    rows = graph.compare(texts, texts, measures="path")
    assert rows.left.tolist() == texts
    assert ((rows.status == "ok") == (rows.path == 1)).all()


@pytest.mark.parametrize("kept", [0, 10, 300, 0.5, -1])
def test_a_truncated_index_is_refused(tmp_path, kept):
    toy_graph().store.index().save(path := tmp_path / "toy.wng")
    assert wngraph.open(path).similarity("dog", "wolf", measure="path") == 1 / 3
    whole = path.read_bytes()
    (cut := tmp_path / "cut.wng").write_bytes(whole[: len(whole) // 2 if kept == 0.5 else kept])
    with pytest.raises(wngraph.DataError, match="damaged or cut short"):
        wngraph.open(cut)


def test_an_index_of_a_later_format_is_refused(tmp_path):
    toy_graph().store.index().save(path := tmp_path / "toy.wng")
    path.write_bytes(path.read_bytes().replace(b"format 2", b"format 9", 1))
    with pytest.raises(wngraph.DataError, match="upgrade"):
        Index.load(path)


def test_compare_command_prints_every_quick_measure(cli):
    rows = json.loads(cli("compare", "dog.n.01", "cat.n.01", "--json").stdout)
    assert [row["measure"] for row in rows] == ["walk", *wngraph.measures.QUICK]
    assert (rows[1]["score"], rows[1]["subsumer"]) == (0.2, "carnivore.n.01")


def test_compare_command_suggests_walk_for_adjectives(cli):
    done = cli("compare", "hot.a.01", "warm.a.01")
    assert "hso" in done.stdout and "lin" not in done.stdout
    assert "walk" in done.stderr
    assert "walk" in cli("compare", "hot.a.01", "warm.a.01", "-m", "lin", status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["compare", "car", "bicylce"], "Did you mean bicycle?"),
        (["compare", "car", "bus", "--graph", "nowhere"], "no graph named 'nowhere'"),
        (["compare", "car", "bus", "--graph", "../up"], "cannot name a graph"),
        (["nearest", "car", "--among", "absent.txt"], "absent.txt"),
    ],
)
def test_commands_fail_with_one_message(cli, arguments, message):
    done = cli(*arguments, status=2)
    assert done.stdout == ""
    assert message in done.stderr and done.stderr.count("\n") == 1


def test_nearest_command_writes_a_table(cli, tmp_path):
    (tmp_path / "things.txt").write_text("\n".join(THINGS))
    cli("nearest", "horse.n.01", "-k", 3, "--among", "things.txt", "-m", "lin", "-o", "near.csv")
    assert set(pd.read_csv(tmp_path / "near.csv").term) == {"dog", "cat", "wolf"}


def test_nearest_tells_one_resolved_within_from_another(graph):
    for top, sense in (("animal.n.01", "mouse.n.01"), ("device.n.01", "mouse.n.04")):
        found = graph.nearest("mouse", 3, within=graph.resolve([top]), measure="lin")
        assert found.query_sense.tolist() == [sense] * 3
        assert graph.resolve(found.sense, within=top).found.all()
