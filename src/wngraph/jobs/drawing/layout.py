"""Places the boxes, lines and words of an explanation's picture. y runs down, in pixels."""

from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import east_asian_width

from wngraph._base.records import Synset
from wngraph.jobs.drawing.explained import Explained
from wngraph.jobs.drawing.parts import (
    COLOURS,
    fact_rows,
    fold,
    gloss_rows,
    headline,
    roles,
    senses,
    short,
    wrapped,
)

INK, FAINT = "#1f2933", "#5f6b7a"
_MARGIN, _GAP = 20, 56
_BOX, _ROW, _LINE = 28, 52, 16  # heights
_LEAST_COLUMN = 220
_NAME_SIZE, _NOTE_SIZE, _TITLE_SIZE = 13, 11, 16
_EM = 0.6  # a generous guess at a letter's width, since the reader's font is not known


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    border: str
    weight: float


class Line(NamedTuple):
    points: list[tuple[float, float]]
    dashed: bool


class Text(NamedTuple):
    x: float
    y: float  # of the baseline
    text: str
    size: float = _NOTE_SIZE
    colour: str = FAINT
    bold: bool = False
    centred: bool = False


@dataclass
class Picture:
    title: str
    width: float
    height: float = 0
    boxes: list[Box] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)


def lay_out(explanation: Explained) -> Picture:
    shown = [*explanation.path, *(sense for _, sense in senses(explanation))]
    column = max([_LEAST_COLUMN, *(_width(short(s.name), _NAME_SIZE) + 24 for s in shown)])
    title = headline(explanation)
    inner = max(2 * column + _GAP, _width(title, _TITLE_SIZE) * 1.1)
    picture = Picture(title, inner + 2 * _MARGIN)
    picture.texts.append(Text(_MARGIN, _MARGIN + 14, title, _TITLE_SIZE, INK, bold=True))
    y = _table(picture, _MARGIN + 22, [("", explanation.reason or explanation.formula)], FAINT)
    y = _table(picture, y + 4, fact_rows(explanation), INK)
    if shown:
        y = _synsets(picture, explanation, y + 2 * _LINE, column)
        y = _table(picture, y + 8, gloss_rows(explanation), FAINT)
    picture.height = y + _MARGIN
    return picture


def _synsets(picture: Picture, explanation: Explained, y: float, column: float) -> float:
    """Draw the path, or just the two senses if there is none. Returns the lowest y."""
    middle = picture.width / 2
    centres = middle - (column + _GAP) / 2, middle + (column + _GAP) / 2

    def box(synset: Synset, x: float, y: float) -> None:
        role = roles(explanation, synset)
        fill, border = COLOURS.get(synset.pos.replace("s", "a"), ("#eceff3", FAINT))
        picture.boxes.append(Box(x - column / 2, y, column, _BOX, fill, border, 2 if role else 1))
        picture.texts.append(Text(x, y + 18.5, short(synset.name), _NAME_SIZE, INK, centred=True))
        if role:
            picture.texts.append(Text(x - column / 2 + 2, y - 5, role, colour=INK, bold=True))

    if not explanation.path:
        for (_, sense), x in zip(senses(explanation), centres, strict=False):
            box(sense, x, y)
        return y + _BOX

    top, both = fold(explanation)
    sides = [side for side in both if side]
    box(top, middle, y)
    for side, x in zip(sides, centres if len(sides) == 2 else [middle], strict=False):
        above = y + _BOX
        level = y + _ROW + (0 if x == middle else _LINE)
        for step in side:
            bend = [(middle, above), (middle, above + 12), (x, above + 12)]
            start = bend if step is side[0] else [(x, above)]
            picture.lines.append(Line([*start, (x, level)], dashed=not step.is_a))
            picture.texts.append(Text(x + 8, level - 8, f"↑ {step.relation}"))
            box(step.synset, x, level)
            above, level = level + _BOX, level + _ROW
    return max(box.y for box in picture.boxes) + _BOX


def _table(picture: Picture, y: float, rows: list[tuple[str, str]], colour: str) -> float:
    """Write names and their wrapped texts below y. Returns the last baseline."""
    x = _MARGIN + max((_width(name, _NOTE_SIZE) + 16 for name, _ in rows if name), default=0)
    for name, text in rows:
        if name:
            picture.texts.append(Text(_MARGIN, y + _LINE, name, colour=INK, bold=True))
        letter = _width(text, _NOTE_SIZE) / len(text) if text else 1
        for line in wrapped(text, max(10, int((picture.width - _MARGIN - x) / letter))):
            y += _LINE
            picture.texts.append(Text(x, y, line, colour=colour))
    return y


def _width(text: str, size: float) -> float:
    ems = (1 if east_asian_width(c) in "WF" else 0.75 if c.isupper() else _EM for c in text)
    return size * sum(ems)
