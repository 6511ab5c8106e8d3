"""Faults that people have reported against other WordNet tools."""

import copy
import json
import math
import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import numpy as np
import pandas as pd
import pytest

import wngraph
from wngraph._base.corpora import corpus
from wngraph.measures import CLASSIC

BROWN = {"ic": "ic-brown.dat"}


@pytest.mark.parametrize(
    ("a", "b", "measure", "options", "expected"),
    [
        ("dog.n.01", "dog.n.01", "wup", {}, 1),
        ("woman", "wife", "wup", {"pos": "n"}, 0.9474),
        ("woman.n.01", "girlfriend.n.02", "wup", {}, 0.9474),
        ("haircloth.n.01", "haircloth.n.01", "jcn", BROWN, 1),
        ("haircloth.n.01", "haircloth.n.01", "jcn_distance", BROWN, 0),
        ("dog.n.01", "basenji.n.01", "lin", {"ic": "ic-brown-add1.dat"}, 0.7368),
        ("dog.n.01", "wolf.n.01", "res", BROWN, 8.8859),
        ("dog.n.01", "wolf.n.01", "res", {"ic": "ic-bnc-resnik-add1.dat"}, 8.5108),
        ("dog.n.01", "cat.n.01", "lin", BROWN, 0.8768),
        ("dog.n.01", "cat.n.01", "jcn", BROWN, 0.3102),
        ("dog.n.01", "cat.n.01", "lch", {}, 2.0281),
        ("dog.n.01", "cat.n.01", "lin", {}, 0.8326),
        ("tax.v.02", "distance.v.01", "path", {}, 0.2),
        ("tax.v.02", "distance.v.01", "wup", {}, 0.3333),
        ("tax.v.02", "distance.v.01", "lch", {}, 1.6487),
        ("cooling", "air_conditioner", "path", {"pos": "n"}, 0.5),
        ("sit", "lounge", "path", {}, 0.5),
        ("numbers", "number", "path", {}, 1),
        ("car", "automobile", "path", {}, 1),
        ("dog.n.01", "cat.n.01", "hso", {}, 3),
        ("school", "private school", "hso", {}, 16),
        ("school.n.01", "private_school.n.01", "hso", {}, 7),
        ("car", "automobile", "yp", {}, 0.9),
        ("cars", "car", "yp", {}, 1),
        ("car", "wheel", "yp", {}, 0.595),
        ("snore", "sleep", "yp", {}, 0.85),
        ("dog.n.01", "cat.n.01", "sussna", {}, 1 / 1.33016),
        ("dog.n.01", "cat.n.01", "agi", {}, 1 / 1.38004),
        ("dog.n.01", "cat.n.01", "lesk", {}, 21 / math.sqrt(2314 * 267)),
    ],
)
def test_known_value_in_either_order(any_graph, a, b, measure, options, expected):
    for pair in ((a, b), (b, a)):
        score = any_graph.similarity(*pair, measure=measure, **options)
        assert score == pytest.approx(expected, abs=5e-5)


def test_an_unseen_concept_counts_as_half_the_least_count(any_graph):
    rows = [line.split() for line in (corpus("wordnet_ic") / BROWN["ic"]).read_text().splitlines()]
    nouns = [row for row in rows[1:] if row[0].endswith("n")]
    least = min(count for row in nouns if (count := float(row[1])))
    total = sum(float(row[1]) for row in nouns if "ROOT" in row)
    own = any_graph.similarity("basenji.n.01", "basenji.n.01", measure="res", **BROWN)
    assert own == pytest.approx(-math.log(least / 2 / total))


@pytest.mark.parametrize("measure", CLASSIC)
@pytest.mark.parametrize(
    "pair", [("table.n.01", "go.v.01"), ("buy.v.01", "cat.n.01"), ("hot.a.01", "warm.a.01")]
)
def test_no_score_is_nan_and_names_a_measure_that_applies(any_graph, measure, pair):
    with pytest.warns(wngraph.UnscoredWarning, match="walk"):
        assert math.isnan(any_graph.similarity(*pair, measure=measure))


def test_verbs_in_separate_trees_have_no_score_without_a_virtual_root(any_graph):
    row = any_graph.compare("tax.v.02", "distance.v.01", measures=CLASSIC, virtual_root=False)
    assert row[list(CLASSIC)].isna().all(axis=None)
    assert row.status.item() == "no path"


def test_unknown_is_not_zero(any_graph):
    with pytest.raises(wngraph.UnknownTermError, match="'air_condition' was not found as a noun"):
        any_graph.similarity("cooling", "air_condition", pos="n")
    with pytest.raises(wngraph.UnknownTermError, match="Did you mean bicycle"):
        any_graph.similarity("car", "bicylce")
    left, right = ["cooling", "qqq", None, "dog"], ["air_condition", "cat", pd.NA, "cat"]
    with pytest.warns(wngraph.UnscoredWarning, match="3 of 4") as caught:
        assert np.isnan(any_graph.score(left, right, pos="n")).tolist() == [True, True, True, False]
    assert len(caught) == 1
    statuses = any_graph.compare(left, right, pos="n").status.tolist()
    assert statuses == ["right not found", "left not found", "neither found", "ok"]


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [
        (" Ice  Cream", "ice_cream"),
        ("ice-creams", "ice_cream"),
        ("ask for it", "ask_for_it"),
        ("asked for it", "ask_for_it"),
        ("attorneys general", "attorney_general"),
        ("mothers-in-law", "mother-in-law"),
        ("boxesful", "boxful"),
        ("geese", "goose"),
        ("bull’s eye", "bull's_eye"),
    ],
)
def test_words_as_people_type_them(any_graph, typed, lemma):
    assert lemma in any_graph.senses(typed)[0].lemmas


@pytest.mark.parametrize(
    ("spelling", "id_"),
    [
        ("drive%1:04:03::", "00572489-n"),
        ("deal%1:10:00::", "06771159-n"),
        ("first%5:00:00:ordinal:00", "02202047-s"),
        ("first.s.01", "02202047-s"),
        ("wn:00981304a", "00981304-s"),
        ("00981304-a", "00981304-s"),
        ("00981304-s", "00981304-s"),
        ("n02391049", "02391049-n"),
        ("dog#n#1", "02084071-n"),
        ("Dog.n.1", "02084071-n"),
        ("canis_familiaris.n.01", "02084071-n"),
    ],
)
def test_spellings_of_a_synset(any_graph, spelling, id_):
    assert any_graph.synset(spelling).id == id_


def test_synset_objects_are_terms(any_graph, nltk_wordnet):
    dog = any_graph.synset(nltk_wordnet.synset("dog.n.01"))
    assert dog == any_graph.synset(dog) == any_graph.synset("n02084071")
    assert (dog.name, dog.depth, dog.hyponym_count, dog.leaf_count) == ("dog.n.01", 14, 189, 147)


def test_every_sense_key_leads_to_its_offset(graph):
    rows = [line.split() for line in (corpus("wordnet") / "index.sense").read_text().splitlines()]
    found = graph.resolve([row[0] for row in rows])
    assert found.found.all()
    ids = graph.store.texts("id", found.senses.values)
    assert [id_[:8] for id_ in ids] == [row[1] for row in rows]


def test_all_of_wordnet_is_there(graph):
    synsets = graph.synsets()
    assert (len(synsets), sum(len(s.lemmas) for s in synsets)) == (117_659, 206_978)


def test_satellites(any_graph):
    letters = [s.pos for s in any_graph.senses("good", pos="a")]
    assert (len(letters), letters.count("s")) == (21, 19)


def test_the_verbs_of_the_cycle_have_finite_depth(any_graph):
    assert "restrain.v.01" in any_graph.info.repairs[0]
    for verb in map(any_graph.synset, ["02422663-v", "02423762-v"]):
        assert 1 < verb.depth < 13
        assert 0 < verb.hyponym_count < 100


def test_order_does_not_depend_on_the_hash_seed(cli):
    runs = [cli("nearest", "dog", "-k", 30, "-m", "path", env={"PYTHONHASHSEED": s}) for s in "12"]
    assert runs[0].stdout == runs[1].stdout != ""


def test_threads_get_the_serial_answers(graph, any_graph):
    # On Neo4j each look-up is several round trips.
    words = graph.store.words()[:: 49 if any_graph is graph else 400]
    fresh = wngraph.open() if any_graph is graph else copy.deepcopy(any_graph)

    def look(opened, word):
        return opened.senses(word), opened.compare(word, "dog", measures="agi").to_json()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(partial(look, fresh), words)) == [look(graph, w) for w in words]


def test_pickle_and_deepcopy(any_graph):
    dog, terms = any_graph.synset("dog.n.01"), any_graph.resolve(["cat", "wolf"])
    assert copy.deepcopy(dog) == pickle.loads(pickle.dumps(dog)) == dog
    assert len(pickle.dumps(any_graph)) < 1000
    scorer = partial(any_graph.score, measure="wup")
    expected = scorer(dog, terms).tolist()
    assert copy.deepcopy(scorer)(dog, copy.deepcopy(terms)).tolist() == expected
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(scorer, dog, terms).result().tolist() == expected


def test_a_fork_after_first_use_scores_as_its_parent(graph):
    program = """
import multiprocessing, wngraph
graph = wngraph.open()
ids = [s.id for s in graph.synsets(pos="v")]
def total(_=None):
    return graph.score(ids * 4, ids[::-1] * 4, measure="wup", workers=2).sum()
before = total()
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(total, range(2)) == [before] * 2
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=120)


def test_a_first_score_imports_nothing_heavy(graph):
    program = (
        "import json, sys, wngraph; wngraph.open().similarity('dogs', 'cat.n.01', measure='lch');"
        "print(json.dumps(list(sys.modules)))"
    )
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", program]))
    assert not {"nltk", "numba", "pandas", "neo4j", "scipy", "networkx"} & set(loaded)
