"""The tables of an evaluation. Each takes scored sets, and gives one row for each finding."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from wngraph.evaluation import statistics
from wngraph.evaluation.bands import FACTORS, LEVELS, Band
from wngraph.evaluation.judgements import Judgements
from wngraph.evaluation.scored import ScoredSet
from wngraph.evaluation.statistics import STATISTICS, Estimate, correlation
from wngraph.files.write import distinct_names

Sets = Mapping[str, ScoredSet]
Bands = Mapping[str, Sequence[Band]]
Row = dict[str, Any]


def correlations(sets: Sets) -> Iterator[Row]:
    for name, scored in sets.items():
        for label, scores in scored.scores.items():
            size, covered = len(scores), int(np.sum(~np.isnan(scores)))
            row: Row = {"set": name, "measure": label, "pairs": size, "covered": covered}
            row["coverage"] = covered / size if size else math.nan
            for figure, estimate in scored.estimates[label].items():
                low, high = estimate.interval()
                row |= {figure: estimate.value, f"{figure}_low": low, f"{figure}_high": high}
            yield row


def pair_scores(scored: ScoredSet) -> pd.DataFrame:
    pairs = scored.pairs
    columns = [pairs.name, pairs.left, pairs.right, pairs.pos, pairs.human, *scored.scores.values()]
    names = distinct_names(["set", "word1", "word2", "pos", "human", *scored.scores])
    return pd.DataFrame(dict(zip(names, columns, strict=True)))


def difference(one: Estimate, other: Estimate) -> Row:
    gap = one.minus(other)
    low, high = gap.interval()
    return {"difference": gap.value, "low": low, "high": high, "p": gap.p_value()}


def paired_tests(sets: Sets) -> Iterator[Row]:
    """Every two measures on all pairs. Holm's correction is for the tests of one set."""
    for (name, scored), statistic in product(sets.items(), STATISTICS):
        found = {label: both[f"{statistic}_all"] for label, both in scored.estimates.items()}
        ranked = [label for label in found if not math.isnan(found[label].value)]
        ranked.sort(key=lambda label: -round(found[label].value, 12))
        rows = [
            {"set": name, "statistic": statistic, "better": a, "worse": b}
            | difference(found[a], found[b])
            for a, b in combinations(ranked, 2)
        ]
        corrected = statistics.holm(np.array([row["p"] for row in rows]))
        yield from (row | {"p_holm": p} for row, p in zip(rows, corrected, strict=True))


def by_band(sets: Sets, bands: Bands) -> Iterator[Row]:
    for name, scored in sets.items():
        for (factor, level, span, rows), label in product(bands[name], scored.scores):
            yield {
                **{"set": name, "factor": factor, "level": level, "span": span, "measure": label},
                "pairs": int(rows.sum()),
                "covered": int(np.sum(rows & ~np.isnan(scored.scores[label]))),
                "spearman": correlation(scored.whole[label][rows], scored.pairs.human[rows]),
            }


def anova(sets: Sets, bands: Bands) -> Iterator[Row]:
    """Whether a measure's scores differ between bands, and whether its errors of rank do."""
    for (name, scored), factor in product(sets.items(), FACTORS):
        masks = np.array([b.rows for b in bands[name] if b.factor == factor and b.level in LEVELS])
        if not masks.any():
            continue
        rows = masks.any(axis=0)
        groups = masks.argmax(axis=0)[rows]  # a pair in two bands counts once
        count = len(set(groups))
        for label, scores in scored.whole.items():
            errors = abs(rankdata(scores) - rankdata(scored.pairs.human))
            row: Row = {"set": name, "factor": factor, "measure": label}
            row["df_between"], row["df_within"] = count - 1, len(groups) - count
            row["scores_f"], row["scores_p"] = statistics.anova(scores[rows], groups)
            row["errors_f"], row["errors_p"] = statistics.anova(errors[rows], groups)
            yield row


def friedman(results: pd.DataFrame) -> Row:
    """Of the measures in the rows, over the columns in which they all have a figure."""
    results = results.dropna(axis="columns")
    usable = min(results.shape) >= 2
    chi2, p = statistics.friedman(results.to_numpy()) if usable else (math.nan, math.nan)
    return {"measures": " ".join(results.index), "blocks": results.shape[1], "chi2": chi2, "p": p}


def mean_correlation_ratios(sets: Sequence[ScoredSet]) -> Iterator[Row]:
    """Each measure's mean Spearman on the sets of nouns, over that on the sets of verbs."""
    for label in sets[0].scores:
        nouns, verbs = (
            mean([scored.spearman[label] for scored in sets if set(scored.pairs.pos) == {pos}])
            for pos in "nv"
        )
        ratio = nouns / verbs if verbs else math.nan
        yield {"measure": label, "nouns": nouns, "verbs": verbs, "mcr": ratio}


def proximity(scored: ScoredSet) -> pd.DataFrame:
    """Spearman between every two measures."""
    return pd.DataFrame(scored.whole).corr("spearman")


def agreement(one: Judgements, other: Judgements, statistic: str) -> float:
    """How well two groups of people agree, on the pairs that both rated."""
    ratings = dict(zip(other.pair_keys(), other.human, strict=True))
    again = np.array([ratings.get(key, np.nan) for key in one.pair_keys()])
    return correlation(one.human, again, statistic)


def mean(values: Any) -> float:
    """NaN if there are none, or if any is NaN."""
    return float(np.mean(values)) if np.size(values) else math.nan


def complete(results: pd.DataFrame) -> pd.DataFrame:
    """Drop the columns that most measures lack, and then the measures that lack any."""
    return results.loc[:, results.notna().mean() >= 0.5].dropna()


def with_interval(row: Mapping[Any, Any], figure: str) -> str:
    """One figure of a row of ``correlations`` as text."""
    value, low, high = (row[figure + end] for end in ("", "_low", "_high"))
    if math.isnan(value):
        return "-"
    return f"{value:z.3f}" + ("" if math.isnan(low) else f" [{low:z.2f}, {high:z.2f}]")


def where(table: pd.DataFrame, **values: str) -> pd.DataFrame:
    """The rows that have these values."""
    return table[np.all([table[name].to_numpy() == v for name, v in values.items()], axis=0)]
