"""Each measure equals a slow, obvious version of it."""

import oracles
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from toy import toy_graph

from wngraph._base.corpora import stop_words
from wngraph.measures import MEASURES

OVER_ANCESTORS = ["path", "lch", "wup", "res", "jcn", "lin", "agi"]


@pytest.fixture(scope="module")
def slow(nltk_wordnet):
    return oracles.WordNet(nltk_wordnet, stop_words())


def check(graph, measure, oracle, left, right):
    expected = list(map(oracle, left, right))
    assert len(set(expected)) > 2
    ic = "seco" if MEASURES[measure].uses_ic else None
    assert_allclose(graph.score(left, right, measure=measure, ic=ic), expected, atol=1e-9)


@pytest.mark.parametrize("pos", "nv")
@pytest.mark.parametrize("measure", ["path", "lch", "wup", "agi"])
def test_edge_measures(graph, slow, draw_pairs, measure, pos):
    for kind in ("random", "close"):
        oracle = getattr(slow.taxonomies[pos], measure)
        check(graph, measure, oracle, *draw_pairs(pos, kind, 300))


@pytest.mark.parametrize("measure", ["res", "jcn", "lin"])
def test_information_measures(graph, slow, draw_pairs, measure):
    check(graph, measure, getattr(slow.taxonomies["v"], measure), *draw_pairs("v", "close", 100))


@pytest.mark.parametrize(
    ("measure", "pos", "count"),
    [
        ("hso", "n", 60),
        ("hso", "v", 80),
        ("hso", "a", 80),
        ("yp", "n", 150),
        ("yp", "v", 200),
        ("sussna", "n", 100),
        ("lesk", "v", 12),
        ("lesk", "a", 25),
    ],
)
def test_measures_over_other_links(graph, slow, draw_pairs, measure, pos, count):
    check(graph, measure, getattr(slow, measure), *draw_pairs(pos, "linked", count))


def test_sussna_between_distant_nouns(graph, slow, draw_pairs):
    check(graph, "sussna", slow.sussna, *draw_pairs("n", "random", 15))


def test_every_pointer_is_ingested(graph, slow):
    index = graph.store.index()
    ids = index.strings("id").tolist()
    assert set(ids) == set(slow.synsets)
    relations = {
        "HYPERNYM": oracles.parents,
        "PART_HOLONYM": lambda s: s.part_holonyms(),
        "ENTAILS": lambda s: s.entailments(),
        "ALSO_SEE": oracles.also_sees,
        "PERTAINYM": lambda s: oracles.by_lemma(s, "pertainyms"),
        "TOPIC_DOMAIN": lambda s: s.topic_domains() + oracles.by_lemma(s, "topic_domains"),
    }
    for link, relation in relations.items():
        ours = {(ids[a], ids[b]) for a, b in zip(*index.links((link,)), strict=True)}
        assert ours == {(i, oracles.key(t)) for i, s in slow.synsets.items() for t in relation(s)}


@st.composite
def taxonomies(draw):
    size = draw(st.integers(2, 9))
    parents = [draw(st.sets(st.integers(0, i - 1), max_size=3)) if i else () for i in range(size)]
    names = draw(st.permutations([f"c{i}" for i in range(size)]))
    return {names[i]: [names[p] for p in parents[i]] for i in range(size)}


@given(taxonomies())
def test_any_small_taxonomy(parents):
    graph, names = toy_graph(parents), list(parents)
    slow = oracles.Taxonomy(names, [(child, p) for child in parents for p in parents[child]])
    for measure in OVER_ANCESTORS:
        expected = [[getattr(slow, measure)(a, b) for b in names] for a in names]
        assert_allclose(graph.matrix(names, measure=measure), expected, atol=1e-12)
        assert_allclose(graph.score(names[-1], names, measure=measure), expected[-1], atol=1e-12)
