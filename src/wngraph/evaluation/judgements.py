"""Word pairs that people have rated, from any table."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any
from unicodedata import normalize

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints
from wngraph._base.home import say
from wngraph._base.records import word_key
from wngraph.errors import InputError
from wngraph.files import Kind, Layout, Role, Table, frame_table, pairs, read_table
from wngraph.files.cells import MISSING, counts_rows
from wngraph.files.columns import parts_of_speech
from wngraph.files.layout import Knows, Roles

LEAST_PAIRS = 3
_MEAN = "(mean|average|avg|human|gold)"
_RATED = "(rating|score|similarity|sim|relatedness|judge?ment)s?"
# Columns of numbers that are found beside ratings.
_NOT_RATINGS = (
    rf"(sd|std|se|sem|var|n|no|num|number)(of)?({_RATED}|raters)?|{_RATED}(se|sem|n)|"
    rf"(mean|log|{_RATED})?rt(ms)?|\w*(sd|std|stdev|stddev|variance|time|latency|id|count)|"
    r"(stddev|stdev|standard|freq|trial|subject|participant|rater|confidence)\w*|"
    "notes|comments?|age|length|item|index|pair"
)
_LABELLED = re.compile(r"(\d+)\s*[-–=:(]\s*[^\W\d].*")  # as surveys export it: 7 - very similar


@dataclass(frozen=True, eq=False, repr=False)
class Judgements:
    """Rated pairs, row by row. A pair may occur twice."""

    name: str
    left: Array
    right: Array
    human: Floats  # higher means more alike
    pos: Array  # n, v, a, r, or "" where any will do
    scale: tuple[float, float]
    credit: str = ""  # only a published set has one
    is_text: bool = False  # the two sides are sentences, and are scored as texts

    def __len__(self) -> int:
        return len(self.human)

    def __repr__(self) -> str:
        return f"<Judgements: {self.name}, {len(self):,} pairs>"

    def __getitem__(self, rows: Any) -> "Judgements":
        """The pairs at a slice, a mask or an array of positions."""
        columns = ("left", "right", "human", "pos")
        return replace(self, **{name: getattr(self, name)[rows] for name in columns})

    def pair_keys(self) -> list[frozenset[str]]:
        """What tells pairs apart, whatever their order and case."""
        return [frozenset(map(word_key, pair)) for pair in zip(self.left, self.right, strict=True)]

    def without(self, *others: "Judgements") -> "Judgements":
        """These pairs, less any that the others have."""
        taken = {key for other in others for key in other.pair_keys()}
        return self[np.array([key not in taken for key in self.pair_keys()], bool)]


def distinct_pairs(left: Array, right: Array, pos: Array) -> tuple[Ints, Ints]:
    """The first row of each distinct pair, and each row's place among those."""
    seen: dict[tuple[str, ...], int] = {}
    places = [seen.setdefault(pair, len(seen)) for pair in zip(left, right, pos, strict=True)]
    return np.unique(places, return_index=True)[1], np.array(places, int)


def read_judgements(
    path: str | Path,
    columns: Sequence[str] = (),
    knows: Knows | None = None,
    *,
    quiet: bool = False,
    **reading: Any,
) -> Judgements:
    """Read a file of rated pairs. ``reading`` is for ``read_table``.

    ``columns`` gives the two words, the rating and perhaps the part of speech, by name or by
    number from 1. By default they are told from the file.
    """
    with read_table(path, rated_pairs(columns, knows), **reading) as table:
        return _from_table(table, quiet)


def judgements_of(rows: Any, columns: Sequence[str] = (), knows: Knows | None = None) -> Judgements:
    """The rated pairs of a DataFrame, or of rows such as ``("car", "bus", 7.5)``."""
    import pandas as pd

    try:
        frame = pd.DataFrame(rows)
    except (TypeError, ValueError):
        raise InputError(f"A set is a name, a file or a table, not {rows!r:.60}.") from None
    return _from_table(frame_table(frame, rated_pairs(columns, knows), "table"), quiet=False)


def rated_pairs(columns: Sequence[str] = (), knows: Knows | None = None) -> Kind:
    """A table of pairs that has the role rating too."""
    if columns and len(columns) not in (3, 4):
        raise InputError("Name two columns of words, one of ratings, and perhaps a part of speech.")
    kind = pairs([*columns[:2], *columns[3:]], knows)

    def roles(layout: Layout) -> Roles:
        found = kind.roles(layout)
        taken = {*chain(*found.values()), *layout.named(_NOT_RATINGS), *layout.index}
        if not any(map(layout.named, _RATING.called)):
            if set(range(len(layout.names))) - taken != {max(taken) + 1}:  # else: ratings 1, 2, 3
                taken |= {i for i, cells in enumerate(layout.sample) if counts_rows(cells)}
            # In French and German, a note is a mark.
            taken |= {i for i in layout.named("note") if not _holds_ratings(layout.sample[i])}
            free = {i: cells for i, cells in enumerate(layout.sample) if i not in taken}
            # A column that is empty, or only partly numbers, may be the one that was meant. So may
            # any other, if the numbers are beyond every rating scale.
            is_large = any(_rating(cell) > 100 for cells in free.values() for cell in cells)
            rivals = [i for i, cells in free.items() if is_large or _may_rate(cells)]
            if len(rivals) > 1 and not columns:
                raise layout.unclear("several columns of ratings", _RATING.remedy, rivals)
        return found | {"rating": [layout.pick(_RATING, "".join(columns[2:3]), taken)]}

    return kind._replace(roles=roles, chosen=columns, knows=None)


def _from_table(table: Table, quiet: bool) -> Judgements:
    roles = table.layout.roles
    tag_columns = [i for role, found in roles.items() if role.endswith("pos") for i in found]
    left, right, human, pos = [], [], [], []
    for batch in table.batches:
        left += batch.texts(*roles["left"])
        right += batch.texts(*roles["right"])
        for text, line in zip(batch.texts(*roles["rating"]), batch.lines, strict=True):
            human.append(value := _rating(text))
            if not math.isfinite(value) and text.lower() not in MISSING:
                raise InputError(f"{table.place(line)}: the rating {text!r:.40} is not a number.")
        sides = zip(
            batch.lines, *(parts_of_speech(batch.texts(i)) for i in tag_columns), strict=True
        )
        pos += [min(named) if len(named := {*tags} - {None}) == 1 else "" for _, *tags in sides]

    ratings = np.array(human, float)
    whole = np.array([bool(a and b) for a, b in zip(left, right, strict=True)], bool)
    table.skipped["with no word"] = int(np.sum(~whole))
    table.skipped["with no rating"] = int(np.sum(whole & np.isnan(ratings)))
    whole &= ~np.isnan(ratings)
    if not quiet:
        table.report()
    if roles["rating"][0] in table.layout.named(r"\w*(dissimilarity|distance|difference)\w*|rank"):
        say(f"Higher ratings in {table.label} mean less alike, so good measures fall below zero.")
    tags = np.array(pos, object)
    words = np.array(left, object), np.array(right, object)
    rows = Judgements(Path(table.label).name, *words, ratings, tags, (0, 0))[whole]
    rated = _averaged(rows)
    if len(rated) < LEAST_PAIRS or np.ptp(rated.human) == 0:
        raise InputError(
            f"A correlation needs {LEAST_PAIRS} or more rated pairs, not all rated alike. "
            f"{table.label} has {len(rated):,} pairs and {len(set(rated.human))} distinct ratings."
        )
    return replace(rated, scale=(float(rows.human.min()), float(rows.human.max())))


def _averaged(rows: Judgements) -> Judgements:
    """If most pairs recur, each row is one rater's, and to keep all would narrow the intervals."""
    firsts, places = distinct_pairs(rows.left, rows.right, rows.pos)
    counts = np.bincount(places)
    if 2 * np.sum(counts > 1) <= len(counts):
        return rows
    say(f"Took each pair's mean rating: {rows.name} has {len(rows):,} for {len(counts):,} pairs.")
    return replace(rows[firsts], human=np.bincount(places, rows.human) / counts)


def _may_rate(cells: list[str]) -> bool:
    return not any(cells) or any(cell[:1].isdigit() for cell in cells)


def _rating(text: str) -> float:
    """A cell's number, or NaN. No rating scale runs to thousands, so a comma is a decimal one."""
    text = labelled[1] if (labelled := _LABELLED.fullmatch(text)) else normalize("NFKC", text)
    try:
        return float(text.replace(",", ".").replace("−", "-").removesuffix("%"))
    except ValueError:
        return math.nan


def _holds_ratings(cells: list[str]) -> bool:
    values = [_rating(cell) for cell in cells if cell.lower() not in MISSING]
    return 2 * sum(map(math.isfinite, values)) > len(values)


_RATING = Role(
    "rating",
    (
        f"{_MEAN}*{_RATED}{_MEAN}*|{_MEAN}+|simlex(999)?|simverb(3500)?",
        r"\w*(rating|similarity|relatedness|judge?ment)\w*",
        r"(response|answer|likert|value)s?",
    ),
    "numbers",
    _holds_ratings,
    "Choose with --columns LEFT,RIGHT,RATING, by name or number",
)
