"""Wang's measure, information content by namespace, and given information content."""

import math
import random
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from ingesting import home, saved  # noqa: F401
from numpy.testing import assert_allclose, assert_array_equal
from ontologies import OBO, obo

import wngraph

pytestmark = pytest.mark.filterwarnings("ignore::wngraph.UnscoredWarning")
IC = {"X:Animal": 0, "X:Pet": 1, "X:Dog": 2, "X:Cat": 3, "X:Fox": 4}


@pytest.fixture
def pets():
    return wngraph.ingest(saved("pets.obo", OBO))


def test_wang_weighs_is_a_above_part_of():
    terms = ["T:1", "T:2; is_a: T:1", "T:3; is_a: T:1; relationship: part_of T:2", "T:4"]
    graph = wngraph.ingest(saved("a.obo", obo(*terms)), relations=["is_a", "part_of"])
    shared, whole = (1 + 0.6) + (0.8 + 0.8), (1 + 0.8) + (1 + 0.6 + 0.8)
    assert graph.similarity("T:2", "T:3", measure="wang") == pytest.approx(shared / whole)
    assert graph.explain("T:2", "T:3", measure="wang").facts["shared"] == pytest.approx(shared)
    assert graph.similarity("T:2", "T:4", measure="wang") == 0
    assert math.isnan(graph.similarity("T:2", "T:4", measure="wang", virtual_root=False))


def test_wang_gives_words_one_score_by_every_call(graph):
    words = ["dog", "cats", "run", "jewel", "cat.n.01", "quickly", "xyzzy"]
    scores = graph.matrix(words, measure="wang")
    rows = graph.score(np.repeat(words, len(words)), words * len(words), measure="wang")
    assert_array_equal(scores.ravel(), rows)
    assert_array_equal(scores, scores.T)
    assert_array_equal(scores.diagonal(), [1] * 5 + [math.nan] * 2)


@pytest.mark.parametrize("relations", [set(), {"part_of"}])
def test_both_stores_score_go_as_goatools_does(relations, shared_data, scratch_server):
    from goatools.obo_parser import GODag
    from goatools.semantic import TermCounts, get_info_content, resnik_sim
    from goatools.semsim.termwise.wang import SsWang

    path = shared_data / "formats" / "goslim_generic.obo"
    go = GODag(str(path), optional_attrs={"relationship"}, prt=None)
    ids, draw = sorted({term.id for term in go.values()}), random.Random(0)
    genes = {str(n): {id_, *draw.sample(ids, 2)} for n, id_ in enumerate(ids * 2)}
    wang, counts = SsWang(ids, go, relations or None), TermCounts(go, genes)
    pairs = [draw.choices(ids, k=2) for _ in range(3000)]
    pairs = [(a, b) for a, b in pairs if go[a].namespace == go[b].namespace]

    login = {"to": scratch_server.uri, "auth": scratch_server.auth, "replace": True}
    with wngraph.ingest(path, name="go", relations=["is_a", *relations], **login) as in_neo4j:
        for graph in (wngraph.open("go"), in_neo4j):
            left, right = zip(*pairs, strict=True)
            expected = [wang.get_sim(a, b) for a, b in pairs]
            assert_allclose(graph.score(left, right, measure="wang"), expected)
            if relations:
                continue  # GOATOOLS looks for the best ancestor by is_a alone
            expected = [resnik_sim(a, b, go, counts) for a, b in pairs]
            for ic in ({id_: get_info_content(id_, counts) for id_ in ids}, graph.sets(genes)):
                assert_allclose(graph.score(left, right, measure="res", ic=ic), expected, atol=1e-9)


@pytest.mark.parametrize("ic", [IC, pd.Series(IC)])
def test_given_values_are_taken_as_they_are(ic, pets):
    assert pets.similarity("dog", "cat", ic=ic) == 2 * 1 / (2 + 3)
    assert pets.matrix(["dog", "fox"], measure="res", ic=ic).tolist() == [[2, 0], [0, 4]]


def test_a_changed_value_changes_the_score(pets):
    values = dict(IC)
    assert pets.similarity("dog", "cat", measure="res", ic=values) == 1
    values["X:Pet"] = 1.5
    assert pets.similarity("dog", "cat", measure="res", ic=values) == 1.5


def test_gaps_in_given_values_are_told(pets):
    values = {**IC, "X:Dog": math.inf, "X:Rat": 5}
    with pytest.warns(UserWarning, match="IC value") as warned:
        assert pets.similarity("dog", "dog", measure="res", ic=values) == IC["X:Pet"]
    assert ["X:Rat" in str(w.message) for w in warned] == [True, False]
    assert "1 of 5 concepts have no IC value" in str(warned[1].message)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"X:Dog": -1}, "from 0 up"),
        ({"X:Dog": "2"}, "from 0 up"),
        ({"X:Rat": 1}, "None of the terms"),
        ({"dog": 1, "x:dog": 2, "Dog": 3}, "two different"),
        ({"X:Animal": 9, "X:Pet": 5, "X:Dog": 2}, "as counts do"),
        (Counter(IC), "WordCounts"),
    ],
)
def test_values_that_cannot_be_ic_are_refused(values, message, pets):
    with pytest.raises(wngraph.InputError, match=message):
        pets.similarity("dog", "cat", ic=values)


@pytest.mark.parametrize("head", ["id;IC\n", ""])
def test_given_values_may_come_from_a_table(head, pets, cli):
    saved("ic.csv", head + "".join(f"{id_};{value},125\n" for id_, value in IC.items()))
    assert pets.similarity("dog", "cat", measure="res", ic="values:ic.csv") == 1.125
    flags = ["--graph", "pets", "-m", "res", "--ic", "values:ic.csv"]
    assert "1.1250" in cli("compare", "dog", "cat", *flags).stdout
