"""Telling titles, the header and the data apart, from a table's first rows."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from wngraph.files.cells import is_number, name_key
from wngraph.files.delimited import Row

# Names of the two columns of a pair. Each is also an English word, so only both make a header.
PAIR_NAMES = (
    ("left", "right"),
    ("prime", "target"),
    ("cue", "target"),
    ("cue", "response"),
    ("source", "target"),
    ("target", "response"),
    ("stimulus", "response"),
    ("first", "second"),
    ("a", "b"),
    ("x", "y"),
)
TERM_NAME = re.compile(
    r"(word|term|synset|wnid|lemma|concept|noun|verb|label|class|item|stimulus|stimuli|stim)s?"
)
POS_NAME = re.compile(r"(pos|partofspeech|wordclass)(tag)?[12ab]?")
_OTHER_NAME = re.compile(
    r"\w*id|name|count|frequency|freq|score|rating|similarity|condition|subject|trial"
)
MISSING = {"", "-", "?", ".", "na", "n/a", "nan", "null", "none", "#n/a"}
_COUNTING = (["0"], ["0", "1"], ["1"], ["1", "2"])
_MAX_TITLES = 30


class Layout(NamedTuple):
    titles: int  # rows to pass over
    has_header: bool


def find_layout(rows: Sequence[Row], header: bool | None, names: Collection[str]) -> Layout:
    """Lay out rows that are stripped and not blank. A row in doubt is data, so it is not lost."""
    width = usual_width(rows)
    numeric = _numeric_columns(rows)
    wanted = {name_key(name) for name in names}
    best, found = 0, None
    for index, (_, cells) in enumerate(rows[:_MAX_TITLES] if header is not False else ()):
        asked = sum(name_key(cell) in wanted for cell in cells if cell and not is_number(cell))
        holds_numbers = any(is_number(cells[i]) for i in numeric if i < len(cells))
        if holds_numbers and _filled(cells) >= width and not _is_comment(cells):
            if found is None and _names_a_pair(cells, surely=True):  # word1, word2, 2019, 2020
                found = index if index == _count_titles(rows, width) else None
            break
        evidence = 0 if holds_numbers else asked + _evidence(cells, numeric, width)
        evidence += _heads_an_index(rows, index)
        if evidence > best and all(_may_head(rows, above, index) for above in range(index)):
            best, found = evidence, index
    if found is not None:
        return Layout(found, True)
    titles = _count_titles(rows, width)
    return Layout(titles, _alone_has_capitals(rows[titles:]) if header is None else header)


def usual_width(rows: Sequence[Row]) -> int:
    """The commonest number of filled cells; the greater, in a tie."""
    counts = Counter(_filled(cells) for _, cells in rows if not _is_comment(cells))
    return max(counts, key=lambda width: (counts[width], width), default=0)


def twins(names: Sequence[str]) -> list[tuple[int, int]]:
    """Pairs of columns named alike but for 1 and 2, a and b, or left and right."""
    keys = {name_key(name): index for index, name in reversed(list(enumerate(names)))}
    found = []
    for key, index in keys.items():
        for one, two in (("1", "2"), *PAIR_NAMES):
            other = keys.get(key.removesuffix(one) + two) if key.endswith(one) else None
            if other is None and key.startswith(one):
                other = keys.get(two + key.removeprefix(one))
            if other is not None:
                found.append((index, other))
    return sorted(set(found))


def _names_a_pair(cells: Sequence[str], surely: bool = False) -> bool:
    """Whether two cells are named as a pair, and are not just dog.n.01 and dog.n.02."""
    for one, two in twins(cells):
        first, second = name_key(cells[one]), name_key(cells[two])
        stem = re.sub(r"^(left|first)|(1|a|x|left)$", "", first)
        if TERM_NAME.fullmatch(stem) or (stem == "w" and first == "w1"):
            return True
        if not surely and (
            (first, second) in PAIR_NAMES
            or re.fullmatch(r"[^\W\d]+[ _]?1|\w+_(a|x|left)", cells[one].lower())
        ):
            return True
    return False


def _evidence(cells: Sequence[str], numeric: Collection[int], width: int) -> int:
    """How many signs there are that this row is the header."""
    if _filled(cells) < min(width, 2) or (_is_comment(cells) and len(cells) < max(width, 2)):
        return 0
    keys = [name_key(cell) for cell in cells if cell]
    if len(keys) == 1:
        return sum(bool(TERM_NAME.fullmatch(key)) for key in keys)
    over_numbers = sum(cells[i].lower() not in MISSING for i in numeric if i < len(cells))
    named = sum(
        any(name.fullmatch(key) for name in (TERM_NAME, POS_NAME, _OTHER_NAME)) for key in keys
    )
    return over_numbers + 2 * _names_a_pair(cells) + (named if named > 1 or over_numbers else 0)


def _heads_an_index(rows: Sequence[Row], index: int) -> bool:
    """pandas and R write row numbers under an empty name."""
    cells, below = rows[index][1], [cells[0] for _, cells in rows[index + 1 : index + 3]]
    return _filled(cells[1:]) == len(cells) - 1 > 1 and not cells[0] and below in _COUNTING


def _alone_has_capitals(rows: Sequence[Row]) -> bool:
    """Whether the first row is like ``Animal,Vehicle``, above several that are all lower-case."""
    first, *rest = (cells for _, cells in rows)
    heads = len(first) > 1 and all(cell[:1].isupper() for cell in first)
    return heads and len(rest) >= 3 and not any(c[:1].isupper() for cells in rest for c in cells)


def _numeric_columns(rows: Sequence[Row]) -> list[int]:
    """Columns that are mostly numbers from their first number down."""
    numbers: Counter[int] = Counter()
    others: Counter[int] = Counter()
    for _, cells in rows[:200]:
        for index, cell in enumerate(cells):
            if is_number(cell):
                numbers[index] += 1
            elif index in numbers and cell.lower() not in MISSING:
                others[index] += 1
    start = rows[: _MAX_TITLES + 1]
    return [
        index
        for index in numbers
        if numbers[index] > 2 * others[index]
        and numbers[index] >= sum(_is_word(cells, index) for _, cells in start) - 2
    ]


def _is_word(cells: Sequence[str], index: int) -> bool:
    cell = cells[index] if index < len(cells) and _filled(cells) > 1 else ""
    return cell.lower() not in MISSING and not is_number(cell)


def _may_head(rows: Sequence[Row], above: int, header: int) -> bool:
    """Whether a row can be a title of the header below it."""
    cells = rows[above][1]
    if _is_comment(cells) or _filled(cells) < _filled(rows[header][1]):
        return True
    set_apart = rows[header][0] - rows[above][0] > header - above
    is_prose = any(" " in cell or not cell.islower() for cell in cells)
    return (set_apart and is_prose and header <= 3) or _names_a_pair(rows[header][1], surely=True)


def _count_titles(rows: Sequence[Row], width: int) -> int:
    last = min(len(rows) - 1, _MAX_TITLES)
    return next((index for index in range(last) if not _is_title(rows, index, width)), last)


def _is_title(rows: Sequence[Row], index: int, width: int) -> bool:
    """Whether a row is a title, where no header vouches for it."""
    (line, cells), (next_line, _) = rows[index], rows[index + 1]
    if _is_comment(cells):
        return len(cells) != width or cells[0].startswith("# ") or cells[0] == "#"
    return _filled(cells) < width and (
        next_line > line + 1 or (len(cells) == 1 and " " in cells[0])
    )


def _is_comment(cells: Sequence[str]) -> bool:
    is_hashtag = len(cells) > 1 and cells[1].startswith("#")
    return cells[0].startswith(("#", "```")) and not is_hashtag


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))
