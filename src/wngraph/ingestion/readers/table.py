"""Reads a table of child and parent, of codes, of paths, or with a column for each level."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import compress
from pathlib import Path
from typing import Any

from wngraph._base.home import say
from wngraph._base.tables import Tables
from wngraph.errors import SourceError
from wngraph.files import Table, frame_table, read_table
from wngraph.ingestion.hints import Hints
from wngraph.ingestion.readers.columns import code_parents, means_is_a, taxonomy_kind
from wngraph.ingestion.readers.concepts import Concept, loose_key, taxonomy
from wngraph.ingestion.readers.paths import Branch, concepts_of, splitter, typed_key

# What programs write in place of nothing. Each is a concept unless the table shows otherwise.
_GAPS = {"-", "null", "none", "na", "n/a", "nan", "\\n", "#n/a"}
_NO_ID = {"0", "-1", "0.0", "-1.0", "root", "http://www.w3.org/2002/07/owl#thing"}
Columns = dict[str, list[list[str]]]  # the cells of the columns in each role


def read(source: Any, hints: Hints) -> Tables:
    kind = taxonomy_kind(hints)
    if not isinstance(source, Path):
        return _read(frame_table(source, kind), "the DataFrame")
    reading = {name: getattr(hints, name) for name in ("header", "separator", "sheet", "encoding")}
    with read_table(source, kind, **reading) as table:
        return _read(table, source.name)


def _read(table: Table, title: str) -> Tables:
    layout = table.layout
    places = [table.place(line) for batch in table.batches for line in batch.lines]
    kinds = layout.sample[layout.roles["relation"][0]] if "relation" in layout.roles else []
    others = {kind for kind in set(kinds) if kind and not means_is_a(kind)}
    left_out = Counter(filter(others.__contains__, kinds))
    wanted = [kind not in others for kind in kinds] or [True] * len(places)
    table.skipped["other kinds of link"] = left_out.total()
    for row, cell in enumerate(layout.sample[0] if layout.has_header else ()):
        if (
            cell == layout.names[0]
            and wanted[row]
            and [c[row] for c in layout.sample] == layout.names
        ):
            wanted[row] = False
            table.skipped["repeats of the header"] += 1
    table.report()
    columns = {
        role: [list(compress(layout.sample[i], wanted)) for i in found]
        for role, found in layout.roles.items()
    }
    rows = list(_rows(columns, list(compress(places, wanted))))
    if not rows:
        raise SourceError(f"Found no hierarchy in {title}, only {', '.join(left_out):.200}.")
    if "codes" in columns:
        above = code_parents(columns["codes"][0])
        columns["parent"] = [[above[row.id] for row in rows]]
    if "parent" in columns:
        return taxonomy(title, _children(columns, rows), left_out)
    return taxonomy(title, concepts_of(_branches(columns, rows)), left_out)


def _rows(columns: Columns, places: list[str]) -> Iterator[Concept]:
    blank = [[""] * len(places)]
    ids = columns.get("id") or columns.get("codes") or columns.get("child", blank)
    others = (columns.get(role, blank)[0] for role in ("label", "definition", "obsolete"))
    for place, id_, label, definition, obsolete, *lists in zip(
        places, *ids, *others, *columns.get("synonyms", ()), strict=True
    ):
        synonyms = [word for cell in lists for word in re.split(r"\s*[|;\r\n]\s*", cell)]
        is_obsolete = obsolete.lower() in ("true", "yes", "y", "1", "x")
        yield Concept(id_, label, (), place, synonyms, definition, "", is_obsolete)


def _children(columns: Columns, rows: list[Concept]) -> Iterator[Concept]:
    is_list = "child" in columns  # its rows are links, so they may repeat a child or imply a top
    cited = {cell: None for column in columns["parent"] for cell in column}
    cites = dict(zip(cited, map(_parent_finder(rows), cited), strict=True))
    rowless = {parent for found in cites.values() for parent in found} - {row.id for row in rows}
    gaps = {p for p in rowless if p.lower() in _GAPS or (p.lower() in _NO_ID and not is_list)}
    if is_list and rowless - gaps:  # tops have no rows here, so NA is a top like the others
        gaps = {gap for gap in gaps if not gap.isalpha()}
    elif gaps:
        say(f"Took {', '.join(sorted(gaps))} to mean no parent.")
    firsts: dict[str, Concept] = {}
    parents: dict[str, set[str]] = {}
    for row, *above in zip(rows, *columns["parent"], strict=True):
        if not row.id:
            raise SourceError(f"{row.place} has no {'child' if is_list else 'id'}.")
        new = {parent for cell in above for parent in cites[cell]} - gaps - {row.id}
        first, earlier = firsts.setdefault(row.id, row), parents.setdefault(row.id, set())
        if first is not row:  # a second row may add a parent and synonyms, and nothing else
            adds_parent = new and earlier and not new & earlier
            if row.label not in ("", first.label) or not (is_list or adds_parent):
                raise SourceError(
                    f"{row.place}: the id {row.id!r} is repeated (first at {first.place})."
                )
            firsts[row.id] = first._replace(synonyms=[*first.synonyms, *row.synonyms])
        earlier |= new
    if (is_list or "label" not in columns or "parent label" in columns) and all(parents.values()):
        # A list that gives no top a row implies them. Otherwise such a parent is a mistake.
        if len(tops := sorted(rowless - gaps)) > 1:
            say(f"Took {len(tops):,} parents with no row as tops: {', '.join(tops[:8]):.200}")
        named = dict(zip(columns["parent"][0], columns.get("parent label", [[]])[0], strict=False))
        yield from (Concept(top, named.get(top, "")) for top in tops)
    # A table that gives each concept all of its ancestors does not mean them as parents.
    is_closed = all(parents.get(p, own) <= own for own in parents.values() for p in own)
    is_closed &= any(len(own) > 1 for own in parents.values())
    for id_, row in firsts.items():
        own = sorted(parents[id_])
        yield row._replace(ancestors=own) if is_closed else Concept(id_, row.label, own, *row[3:])


def _parent_finder(rows: list[Concept]) -> Callable[[str], list[str]]:
    """From a cell to the ids that it names: exactly, or else in any way that fits just one."""
    known, spelled = {row.id for row in rows}, defaultdict[str, set[str]](set)
    rowless: dict[str, str] = {}  # the first spelling of each parent that has no row

    def single(text: str) -> str | None:
        if text in known:
            return text
        for row in () if spelled else rows:
            for spelling in {row.label, typed_key(row.id), typed_key(row.label)}:
                spelled[spelling].add(row.id)
        # pandas writes 7.0 in a column of numbers that has a blank.
        spellings = text, typed_key(text), re.sub(r"(?<=\d)[.,]0$", "", text)
        fits = next(filter(None, map(spelled.get, spellings)), set())
        return min(fits) if len(fits) == 1 else None

    def parents(cell: str) -> list[str]:
        if not cell or single(cell):
            return [single(cell) or cell] if cell else []
        parts = re.split(r"\s*[|;,\n]\s*", cell.strip("|;, "))
        if not all(part and single(part) for part in parts):  # a comma may be part of one label
            parts = [part.strip() for part in re.split("[|\n]", cell) if part.strip()]
        return [single(part) or rowless.setdefault(typed_key(part), part) for part in parts]

    return parents


def _branches(columns: Columns, rows: list[Concept]) -> Iterator[Branch]:
    paths = map(splitter(columns["path"][0]), columns["path"][0]) if "path" in columns else None
    for row, path in zip(rows, paths or _levels(columns["levels"]), strict=True):
        labels = [*filter(str.strip, path)]
        # A label either repeats the last level, or is an item below it.
        is_item = row.label and (not labels or loose_key(row.label) != loose_key(labels[-1]))
        yield row, [*labels, row.label] if is_item else labels


def _levels(columns: list[list[str]]) -> Iterator[list[str]]:
    """Blank cells at the start of a row repeat those above, as in an outline or merged cells."""
    rows, below = [columns[0][:0]], defaultdict[tuple[str, ...], set[str]](set)
    for cells in zip(*columns, strict=True):
        first = 0 if cells[0] else next((i for i, cell in enumerate(cells) if cell), 0)
        rows.append([*rows[-1][:first], *cells[first:]])
    suspects = {c for column in columns[1:] for c in set(column) if c.lower() in _GAPS} - {"None"}
    for row in rows if suspects else ():
        for end in range(1, len(row)):
            below[tuple(row[:end])].add(row[end])
    # R's NA stands alone where a branch has ended, and does so more than once.
    alone = Counter(min(found) for found in below.values() if len(found) == 1)
    if gaps := {gap for gap in suspects if alone[gap] > 1 or not gap.isalpha()}:
        say(f"Took {', '.join(sorted(gaps))} below the top level to mean an empty cell.")
    if kept := suspects - gaps:
        say(f"Took {', '.join(sorted(kept))} as a concept. If it means none, empty its cells.")
    return (row[:1] + [c for c in row[1:] if c not in gaps] if gaps else row for row in rows[1:])
