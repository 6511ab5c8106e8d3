"""Telling titles, the header and the data apart, from a table's first rows."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import product

from wngraph.files.cells import MISSING, is_number, name_key
from wngraph.files.delimited import Row

TERM_NAME = "(word|term|synset|wnid|lemma|concept|noun|verb|label|class|item|stimulus|stimuli|stim)"
_PAIRED = "prime/target cue/target cue/response source/target target/response stimulus/response"
_TWINS = re.findall(r"(\w+)/(\w+)", f"1/2 a/b x/y left/right first/second {_PAIRED}")
_EVERYDAY = ("class", "noun", "verb", "count", "subject", "score", "trial", "condition", "note")
_ENOUGH, _SURE = 2, 3  # points of evidence


def find_header(
    rows: Sequence[Row], header: bool | None, names: str, chosen: Collection[str]
) -> tuple[int, bool, bool]:
    """The number of titles, whether a header follows, and whether a row in doubt became data."""
    counts = Counter(_filled(cells) for _, cells in rows if not _is_comment(cells))
    width = max(counts, key=lambda width: (counts[width], width), default=0)
    last = min(len(rows) - 1, 30)
    start = next((index for index in range(last) if not _is_title(rows, index, width)), last)
    if header is False:
        return start, False, False
    wanted = {name_key(name) for name in chosen if not is_number(name)} - {""}
    points: dict[int, float] = {}
    for index, (line, cells) in enumerate(rows[: last + 1]):
        if _filled(cells) < (width if _is_comment(cells) else min(width, 2)):
            continue
        # The more that the rows above it look like data, the more evidence a header needs.
        above = [other for _, other in rows[start:index]]
        widest = max(map(_filled, above), default=0)
        is_near = len(above) == 1 or (len(above) <= 5 and line > rows[index - 1][0] + 1)
        is_narrower = widest < min(width, _filled(cells))
        if is_narrower or (is_near and not any("".join(other).islower() for other in above)):
            needed = 0 if widest < min(2, _filled(cells)) else _SURE if is_narrower else _SURE + 1
            found = _evidence(cells, [below for _, below in rows[index + 1 :]], names, wanted)
            points[index] = found if found >= needed else 0
    best = max(points, key=points.__getitem__, default=start)
    if points.get(best, 0) >= _ENOUGH:
        return best, True, False
    return start, bool(header), header is None and points.get(start, 0) >= 1


def twins(names: Sequence[str]) -> dict[tuple[int, int], str]:
    """Pairs of columns named alike but for 1 and 2, a and b and so on, with what they share."""
    keys = {name_key(name): index for index, name in reversed(list(enumerate(names)))}
    found = {}
    for (key, index), (one, two) in product(keys.items(), _TWINS):
        for stem, form in ((key.removesuffix(one), "{0}{1}"), (key.removeprefix(one), "{1}{0}")):
            if stem != key and (other := form.format(stem, two)) in keys:
                found[index, keys[other]] = stem
    return found


def _evidence(cells: list[str], below: list[list[str]], names: str, wanted: set[str]) -> float:
    """Points for this row as the header. One ordinary word is never enough for two columns."""
    below = [row for row in below if row != cells]
    recurring = {cell for row in below for cell in row}
    points = 0.0
    for (one, _), stem in twins(cells).items():
        if re.fullmatch(f"{TERM_NAME}s?|w|sentence|text", stem):
            return 2 * _SURE  # as in word1, word2, 2019, 2020
        if name_key(cells[one]) in ("left", "first"):  # an ordinary pair of words, too
            points += 1
        elif not stem or re.fullmatch(r"[^\W\d]+[ _]?1|\w+_(a|x|left)", cells[one].lower()):
            points += _ENOUGH
    for index, cell in enumerate(cells):
        column = [row[index] for row in below if index < len(row)]
        numbers = [is_number(value) for value in column if value.lower() not in MISSING]
        is_numeric = 3 * sum(numbers) >= 2 * len(numbers) > 0
        if is_numeric and is_number(cell):
            return _SURE if not cells[0] and below[0][0] == "0" else 0  # pandas' ,0,1
        is_usual = bool(cell and re.fullmatch(names, name_key(cell)))
        is_odd = cell.lower() not in MISSING and cell not in recurring and not cell[0].isdigit()
        if is_numeric and numbers[0] and (is_usual or is_odd):
            points += _SURE
        elif not index and not cell and column[:2] in (["0"], ["1"], ["0", "1"], ["1", "2"]):
            points += _ENOUGH * (_filled(cells) == len(cells) - 1)  # pandas' and R's row numbers
        if name_key(cell) in wanted:
            points += _ENOUGH
        elif is_usual:
            is_plain = cell.isalpha() and (_filled(cells) > 1 or cell.lower() in _EVERYDAY)
            points += 0.5 if cell in recurring else 1 if is_plain else _ENOUGH
    has_capitals = len(cells) > 1 and all(cell[:1].isupper() for cell in cells)
    return points + (has_capitals and bool(below) and not any(c[:1].isupper() for c in recurring))


def _is_title(rows: Sequence[Row], index: int, width: int) -> bool:
    """Whether a row is a title, where no header vouches for it."""
    (line, cells), (next_line, below) = rows[index], rows[index + 1]
    if _is_comment(cells):
        return len(cells) != width or cells[0].startswith("# ") or cells[0] == "#"
    is_apart = next_line > line + 1 and (_filled(cells) == 1 or len(cells) < len(below))
    if width == 1:
        is_prose = is_apart and not index and not cells[0].islower()
        return is_prose and bool(re.fullmatch(TERM_NAME + "s?", name_key(below[0])))
    return _filled(cells) < width and (is_apart or (len(cells) == 1 and " " in cells[0]))


def _is_comment(cells: Sequence[str]) -> bool:
    is_hashtag = len(cells) > 1 and cells[1].startswith("#")
    return cells[0].startswith(("#", "```")) and not is_hashtag


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))
