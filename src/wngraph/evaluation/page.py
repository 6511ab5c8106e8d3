"""One HTML file that needs nothing else. Whatever is put on it stays text."""

import base64
import io
import warnings
from collections.abc import Collection
from html import escape
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import Any

import pandas as pd

from wngraph._base.home import atomic_write
from wngraph.errors import require

_MOST_COLUMNS = 7
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def new_figure(width: float, height: float) -> Any:
    """An empty Matplotlib figure, in inches. The page is 8 wide in a window of 800 pixels."""
    return require("matplotlib.figure", "evaluate").Figure((width, height), layout="constrained")


def as_published(figure: float) -> str:
    """With two decimals, or three if it was published with three."""
    return f"{figure:.{2 if round(figure, 2) == figure else 3}f}"


class Page:
    """Add to it from top to bottom, then write it."""

    def __init__(self, title: str) -> None:
        self._title = escape(title)
        self._contents: list[str] = []
        self._parts: list[str] = []

    def section(self, title: str) -> None:
        """Start a section, which is listed at the top."""
        anchor = f"section-{len(self._contents) + 1}"
        self._contents.append(f'<a href="#{anchor}">{escape(title)}</a>')
        self._parts.append(f'<h2 id="{anchor}">{escape(title)}</h2>')

    def heading(self, title: str) -> None:
        self._parts.append(f"<h3>{escape(title)}</h3>")

    def text(self, text: str) -> None:
        self._parts.append(f"<p>{escape(text)}</p>")

    def left_out(self, what: str, why: str) -> None:
        self._parts.append(f'<p class="gap">{escape(what)}: left out, since {escape(why)}.</p>')

    def wide_table(self, frame: pd.DataFrame, caption: str, keys: int, **style: Any) -> None:
        """Show a table in parts that fit the page, each with the first ``keys`` columns."""
        others = range(keys, frame.shape[1])
        for first in others[::_MOST_COLUMNS]:
            columns = [*range(keys), *others[first - keys :][:_MOST_COLUMNS]]
            part = f", from {frame.columns[first]}" if len(others) > _MOST_COLUMNS else ""
            self.table(frame.iloc[:, columns], caption + part, **style)

    def table(
        self,
        frame: pd.DataFrame,
        caption: str = "",
        *,
        quoted: Collection[str] = (),
        digits: int = 3,
        folded: bool = False,
    ) -> None:
        """Show the columns, but not the index. A name ``(group, name)`` gives two header rows.

        Columns named in ``quoted`` hold published figures: they look different, and keep the
        digits that they were published with. A folded table opens on a click.
        """
        if frame.empty:
            self.left_out(caption, "it has no figures")
            return
        frame = frame.dropna(axis="columns", how="all")
        names = [name if isinstance(name, tuple) else ("", name) for name in frame.columns]
        styles = [
            "quoted" if name in quoted else "words" if _is_prose(column) else "number"
            for (_, name), (_, column) in zip(names, frame.items(), strict=True)
        ]
        groups = "".join(
            f'<th colspan="{len(list(members))}" class="group">{escape(str(group))}</th>'
            for group, members in groupby(group for group, _ in names)
        )
        head = [groups] if any(group for group, _ in names) else []
        head.append(_cells("th", [name for _, name in names], styles, digits))
        body = [_cells("td", row, styles, digits) for row in frame.itertuples(False, None)]
        table = (
            f'<div class="scroll"><table><thead>{_rows(head)}</thead>\n'
            f"<tbody>{_rows(body)}</tbody></table></div>"
        )
        outer, label = ("details", "summary") if folded else ("figure", "figcaption")
        self._parts.append(f"<{outer}><{label}>{escape(caption)}</{label}>{table}</{outer}>")

    def figure(self, figure: Any, caption: str) -> None:
        """Show a Matplotlib figure."""
        import matplotlib.text

        for text in figure.findobj(matplotlib.text.Text):
            text.set_parse_math(False)  # a user's name with $ in it is no formula
        svg = io.BytesIO()
        settings: Any = {"svg.fonttype": "none", "svg.hashsalt": "", "text.parse_math": False}
        with matplotlib.rc_context(settings), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph")  # the browser draws the text, in its fonts
            figure.savefig(svg, format="svg", metadata={"Date": None})
        self._parts.append(
            f'<figure><figcaption>{escape(caption)}</figcaption><img alt="{escape(caption)}" '
            f'src="data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"></figure>'
        )

    def html(self) -> str:
        style = (files(__package__) / "page.css").read_text("utf-8")
        return "\n".join(
            [
                '<!doctype html><html lang="en"><head><meta charset="utf-8">',
                f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
                '<meta name="viewport" content="width=device-width, initial-scale=1">',
                f"<title>{self._title}</title><style>{style}</style></head>",
                f"<body><h1>{self._title}</h1><nav>{' '.join(self._contents)}</nav>",
                *self._parts,
                "</body></html>\n",
            ]
        )

    def write(self, path: str | Path) -> None:
        with atomic_write(Path(path)) as scratch:
            scratch.write_text(self.html(), "utf-8", "replace")


def _is_prose(column: "pd.Series[Any]") -> bool:
    return any(isinstance(value, str) and value[:1] not in "0123456789-+<" for value in column)


def _rows(rows: list[str]) -> str:
    return "\n".join(f"<tr>{row}</tr>" for row in rows)


def _cells(tag: str, values: Any, styles: list[str], digits: int) -> str:
    return "".join(
        f'<{tag} class="{style}">{escape(_shown(value, style, digits))}</{tag}>'
        for value, style in zip(values, styles, strict=True)
    )


def _shown(value: Any, style: str, digits: int) -> str:
    if pd.isna(value):
        return "–"
    if not isinstance(value, float):
        return str(value)
    return as_published(value) if style == "quoted" else f"{value:z.{digits}f}"
