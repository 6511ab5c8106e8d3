"""Reads a table of how often words occur."""

import re
from collections import defaultdict
from math import isclose, nan
from typing import Any

from wngraph._base.records import NO_POS
from wngraph.errors import InputError
from wngraph.files.cells import MISSING, counts_rows, name_key
from wngraph.files.columns import POS_NAME, TERM, parts_of_speech, pos_columns, term_column
from wngraph.files.layout import Kind, Knows, Layout, Role, Roles
from wngraph.files.table import Table, read_table
from wngraph.files.text import Source

_TOTAL = ("total", "totals", "sum", "grandtotal", "all")  # of a row that adds up the rest
_NUMBER = r"([1-9]\d{{0,2}}([{} '\u00a0\u202f]\d{{3}})+|\d+|(?=.\d))([{}]\d*)?([eE][-+]?\d+)?"
_WITH_MARK = {".": re.compile(_NUMBER.format(",", ".")), ",": re.compile(_NUMBER.format(".", ","))}
_PLAIN = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
_WORD = TERM._replace(name="word", remedy="Head the right one 'word'")


def read_counts(source: Source, knows: Knows | None = None) -> dict[tuple[str, str], float]:
    """Counts by word and part of speech. A word with no tag that we know counts in each."""
    table, rows = _read(source, knows, "count", "counts?", "freq(uency|count)?", "occurrences|n")
    values = _numbers(table, {row[2]: row[0] for row in reversed(rows)})
    total = sum(values[row[2]] for row in rows)
    for end in (-1, 0):
        if rows and name_key(rows[end][1]) in _TOTAL and isclose(2 * values[rows[end][2]], total):
            table.skipped["total"] = bool(rows.pop(end))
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
    table, rows = _read(source, knows, "value", "ic|informationcontent", "values?")
    table.report()
    for line, _, text, _ in rows:
        if not (_PLAIN.fullmatch(text) or text.lower() in (*MISSING, "inf")):
            raise InputError(f"{table.place(line)}: {text!r:.40} is not a number.")
    return [(t, float(n.replace(",", ".")) if _PLAIN.fullmatch(n) else nan) for _, t, n, _ in rows]


def _read(source: Source, knows: Knows | None, name: str, *called: str) -> tuple[Table, list[Any]]:
    """The line, word, number and tag of each row that has a word."""
    role = Role(name, called, "numbers", _hold_numbers, f"Head the right one {name!r}")

    def roles(layout: Layout) -> Roles:
        tags = layout.named(f"{POS_NAME}|tag") or pos_columns(layout)
        tags = tags or (layout.named("class") if layout.named("word|lemma") else [])
        taken = [*tags, *layout.named(r"id|rank|code|zipf\w*|(log|lg10)\w*")]
        found = layout.candidates(role, [*taken, *layout.index])
        number = layout.only(role, [i for i in found if not counts_rows(layout.sample[i])] or found)
        word = term_column(layout, _WORD, [number, *tags], knows)
        return {"word": [word], name: [number], "pos": tags[:1]}

    names = "|".join([*_WORD.called, *called, POS_NAME, "id|tag|rank"])
    with read_table(source, Kind(names, roles, last_resort=": ")) as table:
        rows = [(n, *cells, "")[:4] for n, cells in table.rows("word", name, "pos") if cells[0]]
    table.skipped["with no word"] = table.read - len(rows)
    return table, rows


def _hold_numbers(cells: list[str]) -> bool:
    return 2 * sum(re.match(r"-?\.?\d", cell) is not None for cell in cells) >= len(cells)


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
                fault = f"cannot tell whether {text} is {value:g} or {value * 1000:.0f}"
                raise InputError(f"{table.place(lines[text])}: {fault}. Save it without the mark.")
    return usual
