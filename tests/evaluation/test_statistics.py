"""The evaluation's statistics, against SciPy's plain and slow way of getting each."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from wngraph.evaluation import statistics
from wngraph.evaluation.statistics import correlation, estimates, filled, rounded_for_ranks

rows = st.lists(
    st.tuples(st.integers(0, 6), st.integers(-3, 3) | st.just(np.nan)), min_size=6, max_size=30
)


@given(rows)
def test_each_resample_is_what_scipy_gives_for_its_pairs(pairs):
    human, scores = np.array(pairs, float).T
    found = estimates(human, [scores], resamples=10, seed=3)[0]
    drawn = np.random.default_rng(3).integers(0, len(human), (10, len(human)))
    for name, estimate in found.items():
        slow = np.array([correlation(human[rows], scores[rows], name) for rows in drawn])
        usable = np.sum(~np.isnan(scores[drawn]), axis=1) >= 3
        if np.isnan(estimate.value):
            assert np.isnan(estimate.interval()).all()
        else:
            np.testing.assert_allclose(estimate.draws[usable], slow[usable], atol=1e-9)


def test_intervals_are_scipys():
    human, noise = np.random.default_rng(0).normal(size=(2, 80))
    scores = (human + noise).round()
    expected = stats.bootstrap(
        (human, scores),
        lambda a, b: stats.spearmanr(a, b).statistic,
        paired=True,
        n_resamples=200,
        method="percentile",
        rng=1,
    )
    found = estimates(human, [scores], resamples=200, seed=1)[0]["spearman"]
    assert found.interval() == pytest.approx(tuple(expected.confidence_interval))


def rejections(noise_of_other):
    rng, count = np.random.default_rng(0), 0
    for seed in range(200):
        human, a, b = rng.normal(size=(3, 100))
        one, other = estimates(human, [human + a, human + noise_of_other * b], 200, seed)
        count += one["spearman"].minus(other["spearman"]).p_value() < 0.05
    return count / 200


def test_the_paired_test_seldom_parts_equals_and_finds_a_real_gap():
    assert 0.01 <= rejections(1) <= 0.09
    assert rejections(3) > 0.9


def test_huge_and_tiny_scores_keep_their_order():
    scores = np.array([1e300, 0.5, 0.25, 1e-9, 0])
    assert correlation(rounded_for_ranks(scores), np.arange(5.0)) == pytest.approx(-1)
    assert correlation(rounded_for_ranks(scores), np.arange(5.0), "pearson") == pytest.approx(
        -(0.5**0.5)
    )
    tiny = np.array([1e-30, np.nan, 3e-30, 2e-30])
    assert correlation(
        rounded_for_ranks(tiny), np.array([1.0, 9, 3, 2]), "pearson"
    ) == pytest.approx(1)


def test_an_unscored_pair_gets_the_median():
    assert filled(np.array([1, np.nan, 2, 9])).tolist() == [1, 2, 2, 9]


def test_friedman_of_two_measures_counts_wins():
    chi2, p = statistics.friedman(np.array([[2.0, 2, 2, 2, 1, 1], [1, 1, 1, 1, 2, 1]]))
    assert chi2 == pytest.approx((4 - 1) ** 2 / 5)
    assert p == pytest.approx(stats.chi2.sf(chi2, 1))
    assert statistics.friedman(np.ones((3, 4))) == (0, 1)


def test_holm_passes_over_missing_tests():
    corrected = statistics.holm(np.array([0.01, np.nan, 0.04, 0.03]))
    np.testing.assert_allclose(corrected, [3 * 0.01, np.nan, 2 * 0.03, 2 * 0.03])
