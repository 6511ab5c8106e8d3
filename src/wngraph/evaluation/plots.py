"""The report's figures. Each function takes tables and returns a Matplotlib figure."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist

from wngraph._base.arrays import Floats
from wngraph.evaluation.page import new_figure
from wngraph.evaluation.scored import ScoredSet
from wngraph.evaluation.statistics import best_cut

COMPUTED, QUOTED, FAINT = "#1f5fa8", "#c26a0c", "#9aa3b2"
_WIDTH = 7.9  # inches: in a window of 800 pixels, the text keeps its size
_LONGEST_LABEL = 32
_MOST_DOTS = 300  # more are drawn as one image, which keeps the file small


def heat_map(table: pd.DataFrame, metric: str | None = None) -> Any:
    """Correlations, with a dendrogram of the rows by average linkage if there is a metric."""
    height, width = table.shape
    figure = new_figure(min(_WIDTH, 3.4 + 0.55 * width), 1.6 + 0.3 * height)
    tree = None
    if metric and height > 2:
        distances = np.nan_to_num(pdist(table.to_numpy(), metric), nan=1).clip(0)  # type: ignore[call-overload]
        tree = hierarchy.linkage(distances, "average")
        side, axes = figure.subplots(1, 2, width_ratios=[2, width])
        branches = hierarchy.dendrogram(tree, no_plot=True)
        for along, up in zip(branches["icoord"], branches["dcoord"], strict=True):
            side.plot(up, (np.array(along) - 5) / 10, color="0.3", linewidth=1)
        side.set(ylim=(height - 0.5, -0.5), yticks=[], xlabel="distance")
        side.set_xlim(max(1.05 * tree[-1, 2], 1e-6), -0.02 * tree[-1, 2])
        side.tick_params(labelsize=8.5)
        side.spines[["left", "top", "right"]].set_visible(False)
        order = table.index[hierarchy.leaves_list(tree)]
        table = table.loc[order, order if table.index.equals(table.columns) else table.columns]
    else:
        axes = figure.subplots()
    axes.imshow(table, cmap="YlGnBu", vmin=0, vmax=1, aspect="auto", interpolation="none")
    for (row, column), value in np.ndenumerate(table.to_numpy()):
        text = "–" if np.isnan(value) else f"{value:z.2f}".replace("0.", ".")
        colour = "white" if value >= 0.575 else "black"
        axes.text(column, row, text, ha="center", va="center", color=colour, fontsize=8.5)
    axes.set_yticks(range(height), _short(table.index))
    _name_columns(axes, table.columns)
    axes.spines[:].set_visible(False)
    return figure


def intervals(correlations: pd.DataFrame, quoted: pd.DataFrame, mark: Callable[[str], str]) -> Any:
    """Spearman on all pairs with its interval: a panel for each set, a row for each measure."""
    labels = list(correlations["measure"].unique())
    sets = list(correlations["set"].unique())
    figure, panels = _panels(len(sets), 4, 0.7 + 0.19 * len(labels), sharey=True)
    for axes, name in zip(panels, sets, strict=True):
        rows = correlations[correlations["set"] == name]
        places = np.arange(len(labels))
        axes.hlines(places, rows["spearman_all_low"], rows["spearman_all_high"], color=COMPUTED)
        axes.plot(rows["spearman_all"], places, "o", color=COMPUTED, markersize=4)
        if len(theirs := quoted[quoted["set"] == name]):
            marks = [labels.index(label) for label in theirs["measure"]]
            axes.plot(theirs["quoted"], marks, "D", color=QUOTED, markersize=5, fillstyle="none")
        axes.set_yticks(places, _short(map(mark, labels)), fontsize=8.5)
        axes.set_ylim(len(labels) - 0.4, -0.6)
        axes.set_title(_short([mark(name)])[0], fontsize=10)
        axes.grid(color="0.92")
    return figure


def spread_and_ratio(spearman: pd.DataFrame, mcr: pd.DataFrame) -> Any:
    """Each measure's correlations over the sets, and its means on nouns and on verbs."""
    mcr = mcr.dropna()
    figure, panels = _panels(2 if len(mcr) else 1, 1, 3.2)
    panels[0].boxplot(
        spearman.T.to_numpy(), positions=range(len(spearman)), medianprops={"color": COMPUTED}
    )
    panels[0].set_ylabel("Spearman")
    _name_columns(panels[0], spearman.index)
    for axes in panels[1:]:
        places = np.arange(len(mcr))
        axes.bar(places - 0.2, mcr["nouns"], 0.4, color=COMPUTED, label="nouns")
        axes.bar(places + 0.2, mcr["verbs"], 0.4, color=FAINT, label="verbs")
        tops = mcr[["nouns", "verbs"]].max(axis=1).clip(0) + 0.01
        for place, top, ratio in zip(places, tops, mcr["mcr"], strict=True):
            axes.text(place, top, f"{ratio:.2f}", ha="center", fontsize=8.5)
        axes.set_ylim(top=1)
        axes.set_ylabel("mean Spearman, with MCR above")
        axes.legend(frameon=False, ncols=2, loc="upper left")
        _name_columns(axes, mcr["measure"])
    return figure


def ratings_in_order(scored: ScoredSet, descending: bool) -> Any:
    """Each pair in the order of its rating, with the gap that parts high pairs from low ones."""
    human = scored.pairs.human
    order = np.argsort(-human if descending else human, kind="stable")
    ranked = np.sort(human)
    is_high = human > ranked[np.diff(ranked).argmax()]
    columns = [
        ("people", human, 1),
        *((e.label, scored.scores[e.label], e.sign) for e in scored.entries),
    ]
    figure, panels = _panels(len(columns), 4, 1.6)
    for axes, (label, scores, sign) in zip(panels, columns, strict=True):
        colours = np.where(is_high[order], COMPUTED, FAINT)
        axes.scatter(np.arange(len(order)) + 1, scores[order], s=12, c=colours)
        known = ~np.isnan(scores)
        if len(set(scores[known].round(12))) > 1:
            cut = sign * best_cut(sign * scores[known], is_high[known])
            axes.axhspan(*_gap_around(scores[known], cut), color=COMPUTED, alpha=0.13, linewidth=0)
            axes.axhline(cut, color=COMPUTED, linewidth=0.5)
        axes.set_title(_short([label])[0], fontsize=10)
    figure.supxlabel("pair, in the order of its human rating", fontsize=10)
    return figure


def scatter(scored: ScoredSet) -> Any:
    """Each measure's scores against the ratings."""
    figure, panels = _panels(len(scored.scores), 4, 1.8)
    many = len(scored.pairs) > _MOST_DOTS
    for axes, (label, scores) in zip(panels, scored.scores.items(), strict=True):
        style = {"markersize": 2, "alpha": 0.3, "rasterized": True} if many else {"markersize": 3.5}
        axes.plot(scored.pairs.human, scores, "o", color=COMPUTED, **style)
        axes.set_title(_short([label])[0], fontsize=10)
    figure.supxlabel("human rating", fontsize=10)
    return figure


def _gap_around(scores: Floats, cut: float) -> tuple[float, float]:
    return scores[scores <= cut].max(), scores[scores >= cut].min()


def _panels(count: int, across: int, height: float, **sharing: bool) -> tuple[Any, list[Any]]:
    columns = min(count, across)
    rows = -(-count // columns)
    figure = new_figure(min(_WIDTH, 2 + _WIDTH * columns / across), rows * height)
    panels = list(figure.subplots(rows, columns, squeeze=False, **sharing).flat)
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(labelsize=8.5)
    for axes in panels[count:]:
        axes.remove()
    return figure, panels[:count]


def _name_columns(axes: Any, names: Any) -> None:
    axes.set_xticks(
        range(len(names)), _short(names), rotation=40, ha="right", rotation_mode="anchor"
    )


def _short(names: Sequence[Any] | Any) -> list[str]:
    """Labels that fit, without the control characters that SVG cannot hold."""
    texts = ["".join(filter(str.isprintable, str(name))) for name in names]
    half = _LONGEST_LABEL // 2
    return [t if len(t) <= _LONGEST_LABEL else f"{t[:half]}…{t[1 - half :]}" for t in texts]
