"""The experiment's results as a web page, beside the paper's."""

from typing import Any

import numpy as np
import pandas as pd

from wngraph.evaluation.page import Page, new_figure
from wngraph.proofreading.experiment import METRICS, RESAMPLES, STAGES
from wngraph.proofreading.text import SCOPES

# Tables 4 and 5 of Budanitsky and Hirst (2006): precision, recall and F in thousandths, by scope.
_PAPER = {
    ("suspicion", "hso"): [(56, 298, 91), (67, 159, 89), (69, 114, 79), (51, 59, 49)],
    ("suspicion", "jcn"): [(64, 536, 112), (86, 383, 135), (97, 326, 141), (111, 233, 137)],
    ("suspicion", "lch"): [(42, 702, 79), (52, 535, 94), (58, 463, 101), (73, 356, 115)],
    ("suspicion", "lin"): [(47, 579, 86), (62, 421, 105), (67, 350, 110), (78, 253, 110)],
    ("suspicion", "res"): [(33, 727, 63), (38, 589, 70), (39, 490, 72), (43, 366, 75)],
    ("detection", "hso"): [(105, 286, 145), (107, 159, 117), (101, 114, 96), (67, 59, 56)],
    ("detection", "jcn"): [(184, 498, 254), (205, 372, 245), (219, 322, 243), (247, 231, 211)],
    ("detection", "lch"): [(111, 609, 184), (115, 499, 180), (118, 440, 178), (132, 338, 177)],
    ("detection", "lin"): [(125, 514, 195), (145, 398, 201), (150, 335, 197), (168, 242, 176)],
    ("detection", "res"): [(88, 562, 150), (87, 512, 146), (88, 454, 145), (93, 344, 140)],
}
_TITLES = {"precision": "Precision", "recall": "Recall", "f": "F"}
_DRAWS = {
    "even": "Errors drawn evenly from a noun's spelling variations, as in the paper",
    "frequency": "Errors drawn by how common each spelling variation is",
}


def report(rows: list[dict[str, Any]], summary: str) -> Page:
    frame = pd.DataFrame(rows)
    page = Page("Detecting malapropisms")
    page.text(summary)
    page.text(
        "A suspect is a noun that seems out of place. It raises an alarm, which is a detection, if "
        "one of its spelling variations fits. Figures are means over articles, with 95% intervals "
        f"from {RESAMPLES:,} resamples of the articles. The paper is Budanitsky and Hirst (2006), "
        "who used WordNet 1.5 and 481 Wall Street Journal articles."
    )
    for draw, part in frame.groupby("draw", sort=False):
        page.section(_DRAWS[str(draw)])
        for stage in STAGES:
            page.figure(_chart(part, stage), f"{stage.capitalize()}, here and in the paper")
            table = _table(part, stage)
            page.table(table, f"The figures for {stage}", quoted=["paper"], folded=True)
    page.section("False alarms on untouched text")
    once = frame.drop_duplicates(["measure", "scope"])
    columns: dict[str, Any] = {name: once[name] for name in ("measure", "scope", "threshold")}
    columns |= {"alarms": once["false_alarms"], "95%": _intervals(once, "false_alarms")}
    page.table(pd.DataFrame(columns), "Alarms in 1,000 words, before any error was planted")
    return page


def _published(stage: str, metric: str, measure: str, scope: str) -> float:
    if (stage, measure) not in _PAPER:
        return np.nan
    return _PAPER[stage, measure][list(SCOPES).index(scope)][METRICS.index(metric)] / 1000


def _intervals(part: pd.DataFrame, name: str) -> list[str]:
    ends = zip(part[f"{name}_low"], part[f"{name}_high"], strict=True)
    return ["" if np.isnan(low) else f"{low:.3f}–{high:.3f}" for low, high in ends]


def _table(part: pd.DataFrame, stage: str) -> pd.DataFrame:
    keys = list(zip(part["measure"], part["scope"], strict=True))
    columns: dict[Any, Any] = {("", name): part[name].tolist() for name in ("measure", "scope")}
    for metric, title in _TITLES.items():
        columns[title, "here"] = part[f"{stage}_{metric}"].tolist()
        columns[title, "95%"] = _intervals(part, f"{stage}_{metric}")
        columns[title, "paper"] = [_published(stage, metric, *key) for key in keys]
    return pd.DataFrame(columns)


def _chart(part: pd.DataFrame, stage: str) -> Any:
    """For each metric, our panel and then the paper's, on one scale."""
    figure = new_figure(11, 3.6)
    measures = list(dict.fromkeys(part["measure"]))
    for metric, holder in zip(METRICS, figure.subfigures(1, len(METRICS)), strict=True):
        ours, theirs = holder.subplots(1, 2, sharey=True)
        name = f"{stage}_{metric}"
        for number, measure in enumerate(measures):
            own = part[part["measure"] == measure]
            own = own.assign(x=own["scope"].map(list(SCOPES).index)).sort_values("x")
            x = own["x"] + 0.05 * (number - len(measures) / 2)  # so that no interval hides another
            style = {"color": f"C{number}", "marker": "osD^v<>ph*"[number % 10], "markersize": 4}
            ours.plot(x, own[name], label=measure, **style)
            ours.vlines(x, own[f"{name}_low"], own[f"{name}_high"], style["color"])
            theirs.plot([_published(stage, metric, measure, s) for s in SCOPES], "--", **style)
        for panel, source in ((ours, "here"), (theirs, "paper")):
            panel.set(title=f"{_TITLES[metric]}, {source}", xlabel="scope", xlim=(-0.4, 3.4))
            panel.set_xticks(range(len(SCOPES)), list(SCOPES))
            panel.spines[["top", "right"]].set_visible(False)
        ours.set_ylim(bottom=0)
    handles = ours.get_legend_handles_labels()
    figure.legend(*handles, loc="outside lower center", ncols=8, frameon=False)
    return figure
