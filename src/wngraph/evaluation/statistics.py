"""Correlations with people, their bootstrap distributions, and tests between measures."""

import math
import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse, stats

from wngraph._base.arrays import Array, Bools, Floats, Ints
from wngraph.errors import require
from wngraph.evaluation.judgements import LEAST_PAIRS

STATISTICS = ("spearman", "pearson")
_CELLS = 500_000  # resampled pairs in hand at once


class Estimate(NamedTuple):
    value: float
    draws: Floats  # its value in each resample; NaN where a resample has no variation

    def interval(self) -> tuple[float, float]:
        """The 95% percentile interval."""
        draws = self.draws[~np.isnan(self.draws)]
        low, high = np.percentile(draws, [2.5, 97.5]) if len(draws) else (math.nan, math.nan)
        return float(low), float(high)

    def minus(self, other: "Estimate") -> "Estimate":
        """The paired difference from an estimate that had the same resamples."""
        return Estimate(self.value - other.value, self.draws - other.draws)

    def p_value(self) -> float:
        """Two-sided, against 0, from the bootstrap's standard error.

        Counting resamples instead would put a floor under p, which Holm's correction multiplies.
        """
        draws = self.draws[~np.isnan(self.draws)]
        if len(draws) < 2:
            return math.nan
        if abs(self.value) < 1e-12:
            return 1.0
        return float(2 * stats.norm.sf(abs(self.value) / max(draws.std(ddof=1), 1e-12)))


def rounded_for_ranks(scores: Floats) -> Floats:
    """Keep 12 significant digits, so that rounding error breaks no tie, and fit in [-1, 1].

    >>> rounded_for_ranks(np.array([0.1 + 0.2, 0.3, 1e-30])).argsort(kind="stable")
    array([2, 0, 1])
    """
    fractions, exponents = np.frexp(scores)
    return np.ldexp(fractions.round(12), exponents - np.frexp(np.nanmax(abs(scores), initial=0))[1])


def filled(scores: Floats) -> Floats:
    """Give each unscored pair the median score: a guess that knows nothing of the pair."""
    missing = np.isnan(scores)
    return scores if missing.all() else np.where(missing, np.median(scores[~missing]), scores)


def correlation(a: Floats, b: Floats, statistic: str = "spearman") -> float:
    """Over the rows that both have. NaN if they are too few, or if either is constant."""
    both = ~np.isnan(a) & ~np.isnan(b)
    a, b = a[both], b[both]
    if len(a) < LEAST_PAIRS or np.ptp(a) == 0 or np.ptp(b) == 0:
        return math.nan
    return float((stats.spearmanr(a, b) if statistic == "spearman" else stats.pearsonr(a, b))[0])


def estimates(
    human: Floats, columns: Sequence[Floats], resamples: int, seed: int
) -> list[dict[str, Estimate]]:
    """Each column's two correlations with people. All columns get the same resamples of pairs."""
    values = [[correlation(column, human, name) for name in STATISTICS] for column in columns]
    draws: Array = np.empty((len(columns), len(STATISTICS), 0))
    if resamples and len(human) >= LEAST_PAIRS:
        with warnings.catch_warnings(action="ignore"):  # of NaN, which Estimate passes over
            draws = stats.bootstrap(
                (np.arange(len(human)),),
                _Correlations(human, columns),
                n_resamples=resamples,
                batch=max(1, _CELLS // len(human)),
                vectorized=True,
                method="percentile",
                rng=seed,
            ).bootstrap_distribution
    return [
        {
            name: Estimate(value, drawn + 0 * value)  # no estimate, so no interval
            for name, value, drawn in zip(STATISTICS, *both, strict=True)
        }
        for both in zip(values, draws, strict=True)
    ]


def holm(p_values: Floats) -> Floats:
    """Correct for the number of tests."""
    multitest = require("statsmodels.stats.multitest", "evaluate")
    corrected, known = np.full(len(p_values), np.nan), ~np.isnan(p_values)
    if known.any():
        corrected[known] = multitest.multipletests(p_values[known], method="holm")[1]
    return corrected


def friedman(results: Floats) -> tuple[float, float]:
    """χ² and p for whether the measures, one to a row, rank alike in every column."""
    results = results.round(12)
    if (results == results[0]).all():
        return 0.0, 1.0
    if len(results) > 2:
        chi2, p = stats.friedmanchisquare(*results)
    else:  # SciPy takes three or more; for two, the test is that wins and losses are even
        chi2, p = stats.chisquare(
            [np.sum(results[0] > results[1]), np.sum(results[0] < results[1])]
        )
    return float(chi2), float(p)


def anova(values: Floats, groups: Ints) -> tuple[float, float]:
    """F and p of a one-way ANOVA."""
    samples = [values[groups == group] for group in np.unique(groups)]
    if not 1 < len(samples) < len(values) or np.isnan(values).any() or np.ptp(values) == 0:
        return math.nan, math.nan
    with warnings.catch_warnings(action="ignore"):  # of constant groups, whose F is infinite
        test = stats.f_oneway(*samples)
    return float(test.statistic), float(test.pvalue) if math.isfinite(test.statistic) else 0.0


class _Variable:
    """One column, sorted once. A resample only changes how often each of its values occurs."""

    def __init__(self, values: Floats) -> None:
        self.known = ~np.isnan(values)
        self.values = np.nan_to_num(values - values[self.known].mean())
        self.codes = np.unique(np.nan_to_num(values), return_inverse=True)[1]
        rows = np.arange(len(values))
        self._tally = sparse.csr_array((np.ones(len(values)), (self.codes, rows)))

    def ranks(self, weights: Array) -> tuple[Array, Floats]:
        """Each pair's centred rank in each resample, and the sum of their squares."""
        counts = self._tally @ weights
        ranks = counts.cumsum(axis=0)
        ranks -= (counts + ranks[-1]) / 2
        return ranks[self.codes], np.einsum("ij,ij,ij->j", counts, ranks, ranks)


class _Correlations:
    """Spearman and Pearson for many resamples at once, with no sorting in any of them."""

    def __init__(self, human: Floats, columns: Sequence[Floats]) -> None:
        self._human, self._columns = _Variable(human), list(map(_Variable, columns))

    def __call__(self, rows: Ints, axis: int = -1) -> Array:
        size, resamples = len(self._human.codes), np.atleast_2d(rows)
        cells = resamples * len(resamples) + np.arange(len(resamples))[:, None]
        drawn = np.bincount(cells.ravel(), minlength=cells.size).reshape(size, -1).astype(float)
        of_all = self._human.ranks(drawn)
        results = []
        for column in self._columns:
            is_whole = column.known.all()
            weights = drawn if is_whole else drawn * column.known[:, None]
            x, x_squares = column.ranks(weights)
            y, y_squares = of_all if is_whole else self._human.ranks(weights)
            spearman = np.einsum("ij,ij,ij->j", weights, x, y) / np.sqrt(x_squares * y_squares)
            pearson = _pearson(column.values, self._human.values, weights)
            results.append([spearman, np.where(np.isnan(spearman), np.nan, pearson)])
        return np.clip(results, -1, 1).reshape(len(results), len(STATISTICS), *rows.shape[:-1])


def _pearson(x: Floats, y: Floats, weights: Array) -> Floats:
    moments = np.einsum("ki,ij->kj", np.array([x, y, x * x, y * y, x * y]), weights)
    mx, my, xx, yy, xy = moments / weights.sum(axis=0)
    return (xy - mx * my) / np.sqrt((xx - mx * mx) * (yy - my * my))


def best_cut(scores: Floats, high: Bools) -> float:
    """The middle of the widest of the gaps that misplace the fewest pairs.

    >>> best_cut(np.array([1.0, 2, 3, 7]), np.array([False, True, False, True]))
    5.0
    """
    values = np.unique(scores.round(12))
    cuts = (values[:-1] + values[1:]) / 2
    misplaced = ((scores >= cuts[:, None]) != high).sum(axis=1)
    return float(cuts[np.lexsort((-np.diff(values), misplaced))[0]])
