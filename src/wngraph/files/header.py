"""Telling titles, the header, the data and the notes below it apart."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product

from wngraph._base.records import pos_of_tag
from wngraph.files.cells import MISSING, is_number, name_key, text_of
from wngraph.files.delimited import Block, Row
from wngraph.files.layout import Kind

TERM_NAME = "(word|term|synset|wnid|lemma|concept|noun|verb|label|class|item|stimulus|stimuli|stim)"
_PAIRED = "prime/target cue/target cue/response source/target target/response stimulus/response"
_TWINS = re.findall(r"(\w+)/(\w+)", f"1/2 one/two a/b x/y left/right first/second {_PAIRED}")
_OF_NUMBERS = ("count", "frequency", "score", "rating", "similarity", "trial")
_EVERYDAY = ("class", "noun", "verb", "name", "subject", "participant", "condition", "note")
_ENOUGH, _SURE = 2, 3  # points of evidence


def find_header(rows: Sequence[Row], header: bool | None, kind: Kind) -> tuple[int, bool, bool]:
    """The number of titles, whether a header follows, and whether a row in doubt became data."""
    counts = Counter(_filled(cells) for _, cells in rows if not _is_comment(cells))
    width = max(counts, key=lambda width: (counts[width], width), default=0)
    last = min(len(rows) - 1, 30)
    start = next((index for index in range(last) if not _is_title(rows, index, width)), last)
    if header is False:
        return start, False, False
    points: dict[int, float] = {}
    for index, (line, cells) in enumerate(rows[: last + 1]):
        if _filled(cells) < (width if _is_comment(cells) else min(width, 2 if cells[0] else 1)):
            continue
        # The more that the rows above it look like data, the more evidence a header needs.
        above = [other for _, other in rows[start:index]]
        widest = max(map(_filled, above), default=0)
        is_near = len(above) == 1 or (len(above) <= 5 and line > rows[index - 1][0] + 1)
        is_narrower = widest < min(width, _filled(cells))
        if is_narrower or (is_near and not any("".join(other).islower() for other in above)):
            needed = 0 if widest < min(2, _filled(cells)) else _SURE if is_narrower else _SURE + 1
            found = _evidence(cells, [below for _, below in rows[index + 1 :]], kind)
            points[index] = found if found >= needed else 0
    best = max(points, key=points.__getitem__, default=start)
    if points.get(best, 0) >= _ENOUGH:
        return best, True, False
    return start, bool(header), header is None and points.get(start, 0) >= 1


def without_notes(blocks: Iterator[Block], notes: list[Row]) -> Iterator[Block]:
    """Move to ``notes`` the prose after a blank row at the end, if no row above reads like it."""
    held = list(islice(blocks, 2))
    for block in blocks:
        yield held.pop(0)
        held.append(block)
    lines, rows = [n for part, _ in held for n in part], [r for _, part in held for r in part]
    ends = zip(lines[-100:], ([text_of(cell) for cell in row] for row in rows[-100:]), strict=True)
    last = [(line, cells) for line, cells in ends if any(cells)]
    width = max((len(cells) for _, cells in last[:-1]), default=0)
    first = next((i for i in range(1, len(last)) if _is_note(last[i][1], width)), 0)
    is_apart = first > 1 and last[first][0] > last[first - 1][0] + 1 and len(last) - first <= 10
    if is_apart and all(_is_note(c, width) or _filled(c) == 1 < width for _, c in last[first:]):
        notes += last[first:]
    end = lines.index(notes[0][0]) if notes else len(lines)
    yield from [(lines[:end], rows[:end])] if end else []


def _is_note(cells: Sequence[str], width: int) -> bool:
    """Whether a row starts like "Source: ...", or is one sentence where a row has several cells."""
    is_sentence = _filled(cells) == 1 < width and re.match(r"\w+\. |[(*].* |.* .*\.$", cells[0])
    return bool(is_sentence or re.match(r"[^\W\d][\w ]{0,20}: [^>]*$", cells[0]))


def twins(names: Sequence[str]) -> dict[tuple[int, int], str]:
    """Pairs of columns named alike but for 1 and 2, a and b and so on, with what they share."""
    keys = {name_key(name): index for index, name in reversed(list(enumerate(names)))}
    found = {}
    for (key, index), (one, two) in product(keys.items(), _TWINS):
        for stem, form in ((key.removesuffix(one), "{0}{1}"), (key.removeprefix(one), "{1}{0}")):
            if stem != key and (other := form.format(stem, two)) in keys:
                found[index, keys[other]] = stem
    return found


def _evidence(cells: list[str], below: list[list[str]], kind: Kind) -> float:
    """Points for this row as the header. One ordinary word is never enough for two columns."""
    below = [row for row in below if row != cells]
    recurring = {cell for row in below for cell in row}
    wanted = {name_key(name) for name in kind.chosen if not is_number(name)} - {""}
    points, odd = 0.0, set()
    if cells == list(map(str, range(len(cells)))) and not any(map(is_number, recurring)):
        return _SURE  # pandas' names for columns that have none
    for (one, _), stem in twins(cells).items():
        if re.fullmatch(f"{TERM_NAME}s?|w|sentence|text", stem):
            return 2 * _SURE  # as in word1, word2, 2019, 2020
        if name_key(cells[one]) in ("left", "first", "one"):  # an ordinary pair of words, too
            points += 1
        elif not stem or re.fullmatch(r"[^\W\d]+[ _]?1|\w+_(a|x|left|one)", cells[one].lower()):
            points += _ENOUGH
    for index, cell in enumerate(cells):
        column = [row[index] for row in below if index < len(row)]
        numbers = [is_number(value) for value in column if value.lower() not in MISSING]
        is_numeric = 3 * sum(numbers) >= 2 * len(numbers) > 0
        if is_numeric and is_number(cell):
            return _SURE if not cells[0] and below[0][0] == "0" else 0  # pandas' ,0,1
        is_usual = bool(cell and re.fullmatch(kind.names, name_key(cell)))
        if cell.lower() in (*_OF_NUMBERS, "pos") and numbers:  # the cells must bear a name out
            is_usual &= any(numbers) or any(map(pos_of_tag, column))
        is_odd = cell.lower() not in MISSING and cell not in recurring
        if is_numeric and numbers[0] and is_usual:
            points += _SURE
        elif is_numeric and numbers[0] and is_odd and not re.match(r"\d(?!\d{3} \w)", cell):
            odd.add(cell)
        elif not index and not cell and column[:2] in (["0"], ["1"], ["0", "1"], ["1", "2"]):
            points += _ENOUGH * (_filled(cells) == len(cells) - 1)  # pandas' and R's row numbers
        if name_key(cell) in wanted:
            points += _ENOUGH
        elif is_usual:
            is_plain = cell.isalpha() and (_filled(cells) > 1 or cell.lower() in _EVERYDAY)
            points += 0.5 if cell in recurring else 1 if is_plain else _ENOUGH
    # Beside terms, one word in place of a number may be an answer: car, auto, unsure.
    rest = [cell for cell in cells if cell not in odd]
    is_named = any(re.fullmatch(f"{TERM_NAME}|cue|prime|target", c.lower()) for c in rest)
    is_answer = len(odd) == 1 and not is_named and kind.knows and all(kind.knows(rest))
    points += 1 if is_answer else _SURE * len(odd)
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
