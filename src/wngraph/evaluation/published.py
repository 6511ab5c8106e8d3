"""The papers' figures, each with its source, and the same figure from an evaluation."""

import math
import tomllib
from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import NamedTuple

import numpy as np
import pandas as pd

from wngraph.evaluation import analyses
from wngraph.evaluation.analyses import where
from wngraph.evaluation.findings import Findings
from wngraph.evaluation.page import as_published
from wngraph.evaluation.statistics import STATISTICS, correlation

_PUBLISHED = tomllib.loads((files(__package__) / "published.toml").read_text("utf-8"))
_NO_MEASURE = ("pairs", "people")


class Quote(NamedTuple):
    source: str
    place: str
    statistic: str
    set: str
    band: str
    subject: str  # the paper's name for a measure, or several such
    quoted: float


def quotes() -> Iterator[Quote]:
    for key, source in _PUBLISHED["sources"].items():
        for entry in _PUBLISHED[key]:
            what = (entry.get(name, "") for name in ("place", "statistic", "set", "band"))
            start = (source, *what)
            yield from (Quote._make((*start, *item)) for item in entry["values"].items())


def stand_ins(subject: str, labels: Iterable[str]) -> list[str]:
    """The evaluated measures that stand for one of a paper's, best match first."""
    spelled = {label.casefold(): label for label in labels}
    names = dict.fromkeys([*_PUBLISHED["ours"].get(subject, ()), subject.casefold()])
    return [spelled[name] for name in names if name in spelled]


def beside(findings: Findings) -> pd.DataFrame:
    """Every quote about the evaluated sets. One about a measure that was not run stands alone."""
    rows = []
    for quote in quotes():
        sets = quote.set.split()
        if not (all(map(findings.has_published, sets)) if sets else findings.has_overview):
            continue
        found = [stand_ins(name, findings.spearman.index) for name in quote.subject.split()]
        if quote.subject in _NO_MEASURE:
            groups: list[list[str]] = [[]]
        elif len(found) == 1:
            groups = [[label] for label in found[0]]
        else:
            groups = [[labels[0] for labels in found]] if all(found) else []
        ours = [(" ".join(group), _computed(findings, quote, group)) for group in groups]
        rows += [(*quote, *own) for own in ours or [("", math.nan)]]
    table = pd.DataFrame(rows, columns=[*Quote._fields, "measure", "computed"])
    table = table.astype({"quoted": float, "computed": float})
    return table.assign(difference=table["computed"] - table["quoted"])


def headlines(findings: Findings) -> dict[tuple[str, str], str]:
    """The published correlation with a whole set, by set and by our measure."""
    return {
        (q.set, label): f"{q.statistic} {as_published(q.quoted)} ({q.source})"
        for q in quotes()
        if q.statistic in STATISTICS and not q.band and findings.has_published(q.set)
        for label in stand_ins(q.subject, findings.spearman.index)
    }


def _computed(findings: Findings, quote: Quote, labels: list[str]) -> float:
    sets = [findings.sets[name] for name in quote.set.split()]
    match quote.statistic:
        case statistic if quote.subject == "people":
            return analyses.agreement(sets[0].pairs, sets[1].pairs, statistic)
        case "spearman" if quote.band:
            factor, level = quote.band.split()
            rows = where(findings.bands, set=quote.set, factor=factor, level=level)
            found = where(rows, measure=labels[0])["spearman"] if labels else rows["pairs"]
            return analyses.mean(found)
        case "spearman" | "pearson" as statistic:
            return correlation(sets[0].whole[labels[0]], sets[0].pairs.human, statistic)
        case "spearman on common pairs":
            common = sets[0].common()
            figures = [common.spearman[label] for label in labels]
            return analyses.mean(figures) if labels else len(common.pairs)
        case "mutual spearman":
            mutual = analyses.proximity(sets[0]).loc[labels, labels].to_numpy()
            return analyses.mean(mutual[np.triu_indices(len(labels), 1)])
        case "anova":
            rows = where(findings.anova, set=quote.set, factor=quote.band, measure=labels[0])
            return analyses.mean(rows["scores_f"])
        case "mcr":
            return analyses.mean(where(findings.mcr, measure=labels[0])["mcr"])
        case "friedman over bands":
            return analyses.friedman(findings.band_results.reindex(labels))["chi2"]
        case "friedman over sets":
            return analyses.friedman(findings.spearman.loc[labels, findings.overview_sets])["chi2"]
        case "mean over sets":
            return analyses.mean(findings.spearman.loc[labels, findings.overview_sets].to_numpy())
    raise AssertionError(quote)
