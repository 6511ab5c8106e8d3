"""Reads a table of how often words occur."""

import re
from collections import defaultdict
from math import isclose

from wngraph._base.records import NO_POS
from wngraph.errors import InputError
from wngraph.files.cells import MISSING, name_key
from wngraph.files.columns import POS_NAME, TERM, Knows, parts_of_speech, pos_columns, term_column
from wngraph.files.layout import Kind, Layout, Role, Roles
from wngraph.files.table import Table, read_table
from wngraph.files.text import Source

_TOTAL = ("total", "totals", "sum", "grandtotal", "all")  # of a last row that adds up the rest
_NUMBER = r"([1-9]\d{{0,2}}([{} '\u00a0\u202f]\d{{3}})+|\d+|(?=.\d))([{}]\d*)?([eE][-+]?\d+)?"
_WITH_MARK = {".": re.compile(_NUMBER.format(",", ".")), ",": re.compile(_NUMBER.format(".", ","))}
_WORD = TERM._replace(name="word", remedy="Head the right one 'word'")
_COUNT = Role(
    "count",
    ("counts?", "freq(uency|count)?", "occurrences|n"),
    "numbers",
    lambda cells: 2 * sum(cell[:1].isdigit() or cell[:1] == "." for cell in cells) >= len(cells),
    "Head the right one 'count'",
)
_VALUE = _COUNT._replace(
    name="value", called=("ic|informationcontent", "values?"), remedy="Head the right one 'ic'"
)
_PLAIN = r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?"


def read_counts(source: Source, knows: Knows | None = None) -> dict[tuple[str, str], float]:
    """Counts by word and part of speech. A word with no tag that we know counts in each."""

    def roles(layout: Layout) -> Roles:
        tags = layout.named(f"{POS_NAME}|tag") or pos_columns(layout)
        tags = tags or (layout.named("class") if layout.named("word|lemma") else [])
        count = layout.pick(_COUNT, taken=[*tags, *layout.named("id|rank|code")])
        word = term_column(layout, _WORD, [count, *tags], knows)
        return {"word": [word], "count": [count], "pos": tags[:1]}

    names = "|".join([*_WORD.called, *_COUNT.called, POS_NAME, "id|tag|rank"])
    with read_table(source, Kind(names, roles, last_resort=": ")) as table:
        rows = [(line, *cells, "")[:4] for line, cells in table.cells("word", "count", "pos")]
    rows = [row for row in rows if row[1]]
    table.skipped["with no word"] = table.read - len(rows)
    values = _numbers(table, {row[2]: row[0] for row in reversed(rows)})
    total = sum(values[row[2]] for row in rows)
    if rows and name_key(rows[-1][1]) in _TOTAL and isclose(2 * values[rows[-1][2]], total):
        table.skipped["total"] = bool(rows.pop())
    counts: dict[tuple[str, str], float] = defaultdict(float)
    for (_, word, count, _), pos in zip(rows, parts_of_speech([r[3] for r in rows]), strict=True):
        if pos == NO_POS:
            table.skipped["function words"] += 1
        else:
            counts[word, pos or ""] += values[count]
    table.report()
    return dict(counts)


def read_values(source: Source, knows: Knows | None = None) -> list[tuple[str, float]]:
    """Terms, each with a number that has no mark for thousands. One that is missing is NaN."""

    def roles(layout: Layout) -> Roles:
        value = layout.pick(_VALUE, taken=layout.named("id|code"))
        return {"term": [term_column(layout, _WORD, [value], knows)], "value": [value]}

    names = "|".join([*_WORD.called, *_VALUE.called, "id"])
    with read_table(source, Kind(names, roles, last_resort=" ")) as table:
        rows = [(line, term, text) for line, (term, text) in table.cells("term", "value") if term]
    table.skipped["with no term"] = table.read - len(rows)
    table.report()
    for line, _, text in rows:
        if not (re.fullmatch(_PLAIN, text) or text.lower() in (*MISSING, "inf")):
            raise InputError(f"{table.place(line)}: {text!r:.40} is not a number.")
    return [
        (t, float(n.replace(",", ".") if re.fullmatch(_PLAIN, n) else "nan")) for _, t, n in rows
    ]


def _numbers(table: Table, lines: dict[str, int]) -> dict[str, float]:
    """The value of each text, with one decimal mark for the whole column."""
    readings, faults = {}, []
    for mark, number in _WITH_MARK.items():
        if odd := [(line, text) for text, line in lines.items() if not number.fullmatch(text)]:
            faults.append((len(odd), min(odd)))
        else:
            plain = (re.sub(rf"[^\deE+{mark}-]", "", text).replace(",", ".") for text in lines)
            readings[mark] = dict(zip(lines, map(float, plain), strict=True))
    if not readings:
        line, text = min(faults)[1]
        raise InputError(f"{table.place(line)}: {text!r:.40} is not a count like the others.")
    usual = readings.get("," if table.layout.separator == ";" else ".") or readings.popitem()[1]
    if table.layout.separator is not None:  # a sheet's numbers have a point
        for text, value in usual.items():
            if any(other[text] > value for other in readings.values()):
                raise InputError(
                    f"{table.place(lines[text])}: cannot tell whether {text} is {value:g} or "
                    f"{value * 1000:.0f}. Save it with no mark for thousands, or another decimal."
                )
    return usual
