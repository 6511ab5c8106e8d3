"""What holds for every measure: the three laws, equal stores, and one answer by every call."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from wngraph.measures import CLASSIC, as_measure

LAWFUL = [*CLASSIC, "jcn_distance", "agi", "hso", "yp", "sussna", "lesk"]
WORDS = ["dog", "cats", "school", "private school", "gem", "jewel", "run", "cat.n.01", "entity"]


@pytest.mark.parametrize("name", LAWFUL)
def test_symmetric_best_on_itself_and_finite(graph, draw_pairs, name):
    measure = as_measure(name)
    sign = -1 if measure.is_distance else 1
    for pos in measure.pos:
        for kind in ("random", "linked"):
            a, b = draw_pairs(pos, kind, 150 if name == "sussna" else 1000)
            scores = graph.score(a, b, measure=name)
            assert np.isfinite(scores).all()
            assert ((measure.low <= scores) & (scores <= measure.high)).all()
            assert_array_equal(scores, graph.score(b, a, measure=name))
            assert (sign * scores <= sign * graph.score(a, a, measure=name)).all()


@given(st.data())
def test_the_laws_hold_for_words(graph, data):
    words = graph.store.words()
    a, b = (words[data.draw(st.integers(0, len(words) - 1))] for _ in range(2))
    names = [name for name in LAWFUL if name not in ("jcn_distance", "sussna")]
    there, back, own = graph.compare([a, b, a], [b, a, a], measures=names)[names].to_numpy()
    assert_array_equal(there, back)
    assert not (there > own).any()


def test_every_noun_and_verb_is_fully_like_itself(graph):
    ids = graph.resolve([s.id for pos in "nv" for s in graph.synsets(pos=pos)])
    for measure in ("path", "wup", "lin", "jcn", "agi"):
        assert (graph.score(ids, ids, measure=measure) == 1).all()


@pytest.mark.parametrize("name", [*LAWFUL, "lesk_raw"])
def test_both_stores_agree(graph, neo4j_graph, draw_pairs, name):
    count = {"hso": 200, "yp": 200, "sussna": 100}.get(name, 2000)
    for pos in as_measure(name).pos:
        for kind in ("random", "close" if count > 200 else "linked"):
            a, b = draw_pairs(pos, kind, count)
            here, there = (g.compare(a, b, measures=[name]) for g in (graph, neo4j_graph))
            assert_allclose(there.pop(name), here.pop(name), rtol=0, atol=1e-12)
            assert there.equals(here)


@pytest.mark.filterwarnings("ignore::wngraph.UnscoredWarning")
@pytest.mark.parametrize("name", [*LAWFUL, "wup_nltk"])
def test_every_call_gives_the_same_score(any_graph, name):
    singly = [[any_graph.similarity(a, b, measure=name) for b in WORDS] for a in WORDS]
    left, right = np.repeat(WORDS, len(WORDS)), WORDS * len(WORDS)
    assert_array_equal(any_graph.score(left, right, measure=name), np.ravel(singly))
    assert_array_equal(any_graph.compare(left, right, measures=[name])[name], np.ravel(singly))
    assert_array_equal(any_graph.matrix(WORDS, measure=name), singly)
    found = any_graph.nearest("dog", 20, among=WORDS, measure=name)
    assert dict(zip(found.term, found[name], strict=True)) == dict(
        zip(WORDS, singly[0], strict=True)
    )


@pytest.mark.parametrize("name", ["wup", "hso", "lesk"])
def test_threads_change_nothing(graph, draw_pairs, name):
    a, b = draw_pairs("n", "random", 12_000)
    one, many = (graph.score(a, b, measure=name, workers=n) for n in (1, 3))
    assert_array_equal(one, many)


@pytest.mark.parametrize("name", ["hso", "yp", "agi", "sussna", "lesk"])
def test_hubs_are_scored(graph, name):
    hubs = ["person", "city", "change", "entity", "law"]
    assert np.isfinite(graph.matrix(hubs, measure=name)).all()
