"""Single calls, before and after the kernel is compiled."""

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy import toy_graph

import wngraph
from wngraph.engine.kernels import kernels_of
from wngraph.measures import CLASSIC, MEASURES

OVER_ANCESTORS = (*CLASSIC, "jcn_distance", "agi", "li", "wpath", "lca_height")


def uncompiled_calls(graph, left, right, measure, **options):
    kernel = kernels_of(MEASURES[measure].prepare.formula).pairs
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(kernel, "compiled", None)
        patch.setattr(kernel, "chosen_for", lambda work: None)
        graph.store.caches.named.pop("single pairs", None)
        pairs = zip(left, right, strict=True)
        return [graph.similarity(a, b, measure=measure, **options) for a, b in pairs]


@pytest.mark.parametrize("measure", OVER_ANCESTORS)
def test_stopping_early_changes_no_score(graph, draw_pairs, measure):
    for pos, kind in [("n", "close"), ("n", "random"), ("v", "close")]:
        left, right = draw_pairs(pos, kind, 150)
        batch = graph.score(left, right, measure=measure)
        assert uncompiled_calls(graph, left, right, measure) == pytest.approx(batch, rel=1e-12)


@pytest.mark.filterwarnings("ignore::wngraph.UnscoredWarning")
@given(
    st.lists(st.lists(st.integers(0, 99), max_size=3), min_size=2, max_size=10),
    st.sampled_from(["path", "wup", "lin", "agi", "lca_height"]),
    st.booleans(),
)
def test_nor_does_it_on_a_tangled_taxonomy(parents, measure, virtual_root):
    names = [f"c{i}" for i in range(len(parents) + 1)]
    links = {names[i]: {names[p % i] for p in own} for i, own in enumerate(parents, 1)}
    toy = toy_graph({names[0]: [], **links})
    left, right = np.repeat(names, len(names)).tolist(), names * len(names)
    options = {"measure": measure, "virtual_root": virtual_root}
    np.testing.assert_allclose(
        uncompiled_calls(toy, left, right, **options), toy.score(left, right, **options)
    )


def test_a_compiled_kernel_takes_over(graph):
    before = uncompiled_calls(graph, ["dog"], ["cat"], "lin")
    graph.score(["dog"] * 60_000, "cat")
    assert [graph.similarity("dog", "cat")] == before


def test_each_pair_without_a_score_is_told_its_own_cause(graph):
    for a, b, cause in [
        ("happy", "cat", "it takes two nouns"),
        ("sleep.v.01", "think.v.01", "no path"),
    ] * 2:
        with pytest.warns(wngraph.UnscoredWarning, match=f"'{a}' and '{b}': {cause}"):
            graph.similarity(a, b, virtual_root=False)


def test_an_unknown_term_keeps_its_suggestions_when_pickled(graph):
    with pytest.raises(wngraph.UnknownTermError) as caught:
        graph.similarity("bicycel", "cat")
    sent = pickle.dumps(caught.value)
    assert b"zymurgy" not in sent  # the list of all words stays behind
    assert str(pickle.loads(sent)).endswith("Did you mean bicycle?")
