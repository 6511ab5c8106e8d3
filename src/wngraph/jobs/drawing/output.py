"""A picture as SVG, which needs no library, or as a Matplotlib figure."""

from html import escape
from typing import Any

from wngraph.errors import require
from wngraph.jobs.drawing.layout import FAINT, Picture

_FONTS = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"
_CORNER = 6
_POINTS_PER_INCH = 72  # so that one unit of the picture is one point
_DPI = 144


def as_svg(picture: Picture) -> str:
    width, height = f"{picture.width:g}", f"{picture.height:g}"
    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{_FONTS}" role="img">',
        f"<title>{escape(picture.title)}</title>",
        f'<rect width="{width}" height="{height}" fill="white"/>',
    ]
    for line in picture.lines:
        points = " ".join(f"{x:g},{y:g}" for x, y in line.points)
        dashes = ' stroke-dasharray="4 3"' if line.dashed else ""
        elements.append(f'<polyline points="{points}" fill="none" stroke="{FAINT}"{dashes}/>')
    for box in picture.boxes:
        elements.append(
            f'<rect x="{box.x:g}" y="{box.y:g}" width="{box.width:g}" height="{box.height:g}" '
            f'rx="{_CORNER}" fill="{box.fill}" stroke="{box.border}" stroke-width="{box.weight}"/>'
        )
    for text in picture.texts:
        style = ' font-weight="bold"' * text.bold + ' text-anchor="middle"' * text.centred
        elements.append(
            f'<text x="{text.x:g}" y="{text.y:g}" font-size="{text.size:g}" '
            f'fill="{text.colour}"{style}>{escape(text.text)}</text>'
        )
    return "\n".join([*elements, "</svg>\n"])


def as_figure(picture: Picture) -> Any:
    require("matplotlib", "plot")
    from matplotlib.figure import Figure
    from matplotlib.patches import FancyBboxPatch

    figure = Figure((picture.width / _POINTS_PER_INCH, picture.height / _POINTS_PER_INCH), _DPI)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, picture.width), ylim=(picture.height, 0))
    axes.set_axis_off()
    for line in picture.lines:
        style = "--" if line.dashed else "-"
        axes.plot(*zip(*line.points, strict=True), style, color=FAINT, linewidth=1, zorder=0)
    for x, y, width, height, fill, border, weight in picture.boxes:
        shape = f"round,pad=0,rounding_size={_CORNER}"
        axes.add_patch(FancyBboxPatch((x, y), width, height, shape, fc=fill, ec=border, lw=weight))
    for text in picture.texts:
        axes.text(
            text.x,
            text.y,
            text.text,
            fontsize=text.size,
            color=text.colour,
            fontweight="bold" if text.bold else "normal",
            horizontalalignment="center" if text.centred else "left",
            parse_math=False,
        )
    return figure
