"""A matrix as a heat map, with like rows and like columns brought together."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from wngraph._base.arrays import Array, Ints
from wngraph.errors import require

MAX_TERMS = 5000
_MAX_LABELS = 80
_LABEL_LENGTH = 30


def heat_map(
    matrix: Array, rows: Sequence[str], columns: Sequence[str] | None, title: str, is_distance: bool
) -> Any:
    """A Matplotlib figure, clustered by average linkage. No ``columns`` means the rows again."""
    matplotlib = require("matplotlib", "plot")
    from matplotlib.figure import Figure

    apart = matrix if is_distance else -matrix
    known = apart[~np.isnan(apart)]
    low, high = (known.min(), known.max()) if len(known) else (0, 1)
    apart = np.nan_to_num(apart, nan=high) - low  # no score counts as far apart
    if columns is None:
        row_tree = column_tree = _tree(squareform(apart, checks=False))
        columns = rows
    else:
        row_tree, column_tree = _tree(pdist(apart)), _tree(pdist(apart.T))
    row_order, column_order = _order(row_tree), _order(column_tree)

    width, height = (np.clip(0.25 * len(terms), 2.5, 11) for terms in (columns, rows))
    figure = Figure((width + 3, height + 2.6), dpi=150, layout="constrained")
    (corner, top), (left, main) = figure.subplots(
        2, 2, width_ratios=[1, width], height_ratios=[1, height]
    )
    colours = matplotlib.colormaps["viridis_r" if is_distance else "viridis"]
    image = main.imshow(
        matrix[np.ix_(row_order, column_order)],
        cmap=colours.with_extremes(bad="0.85"),
        aspect="auto",
        interpolation="nearest" if max(matrix.shape) <= 1500 else "antialiased",
    )
    main.yaxis.tick_right()
    _label(main.yaxis, rows, row_order)
    _label(main.xaxis, columns, column_order, rotation=90)
    top.plot(*_branches(column_tree, column_order), color="0.25", linewidth=0.6)
    left.plot(*reversed(_branches(row_tree, row_order)), color="0.25", linewidth=0.6)
    top.set_xlim(main.get_xlim())
    left.set_ylim(main.get_ylim())
    left.invert_xaxis()
    for axes in (corner, top, left):
        axes.set_axis_off()
    key = figure.colorbar(image, cax=corner.inset_axes((0.1, 0.1, 0.15, 0.85)))
    key.ax.tick_params(labelsize=8)
    top.set_title(title, parse_math=False)
    return figure


def _tree(distances: Array) -> Array:
    return hierarchy.linkage(distances, "average") if len(distances) else np.empty((0, 4))


def _order(tree: Array) -> Ints:
    return hierarchy.leaves_list(tree) if len(tree) else np.zeros(1, int)


def _branches(tree: Array, order: Ints) -> tuple[list[float], list[float]]:
    """A dendrogram as one broken line. SciPy's recurses, and tied scores make deep trees."""
    places, heights = np.argsort(order).tolist(), [0.0] * len(order)
    along: list[float] = []
    up: list[float] = []
    for (a, b), height in zip(tree[:, :2].astype(int), tree[:, 2], strict=True):
        along += [places[a], places[a], places[b], places[b], np.nan]
        up += [heights[a], height, height, heights[b], np.nan]
        places.append((places[a] + places[b]) / 2)
        heights.append(height)
    return along, up


def _label(axis: Any, terms: Sequence[str], order: Ints, **style: Any) -> None:
    ticks = range(0, len(terms), -(-len(terms) // _MAX_LABELS))
    texts = [terms[order[tick]] for tick in ticks]
    short = [t if len(t) <= _LABEL_LENGTH else t[: _LABEL_LENGTH - 1] + "…" for t in texts]
    axis.set_ticks(ticks, short, fontsize=9 if len(ticks) < 50 else 7, parse_math=False, **style)
