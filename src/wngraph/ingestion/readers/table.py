"""Reads a table of child and parent, or with a column for each level, or with one of paths."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import compress
from pathlib import Path
from typing import Any

from wngraph._base.home import say
from wngraph._base.tables import Tables
from wngraph.errors import SourceError
from wngraph.files import Batch, Table, read_table
from wngraph.files.cells import name_key
from wngraph.ingestion.readers import Hints
from wngraph.ingestion.readers.columns import NAMES, Columns, find_columns
from wngraph.ingestion.readers.concepts import Concept, loose_key, taxonomy
from wngraph.ingestion.readers.paths import Branch, concepts_of, splitter

_NO_VALUE = {"", "-", "null", "none", "na", "n/a", "nan", "\\n", "#n/a"}
_NO_ID = {"0", "-1", "0.0", "-1.0", "root", "http://www.w3.org/2002/07/owl#thing"}
_IS_A = {"is_a", "isa", "is-a", "is a", "IS_A", "ISA", "Is a", "subClassOf", "rdfs:subClassOf"}
_SEVERAL = re.compile(r"\s*[|;]\s*")

Cells = Callable[[int | None], list[str]]  # a column's values; blanks for a column that is absent


def read(source: Any, hints: Hints) -> Tables:
    if not isinstance(source, Path):
        return _read(_frame_table(source), "the DataFrame", hints)
    chosen = [c for c in (hints.id, hints.parent, hints.label, *hints.levels) if isinstance(c, str)]
    with read_table(
        source,
        names={*NAMES, *chosen},
        header=hints.header,
        separator=hints.separator,
        loose=False,
        sheet=hints.sheet,
        encoding=hints.encoding,
    ) as table:
        return _read(table, source.name, hints)


def _frame_table(frame: Any) -> Table:
    frame = frame.reset_index() if frame.index.name else frame
    names = [str(name) for name in frame.columns]
    cells = frame.convert_dtypes().astype("string").fillna("")
    batch = Batch(range(1, len(frame) + 1), [column.tolist() for _, column in cells.items()])
    return Table("the DataFrame", names, True, [], iter([batch]))


def _read(table: Table, title: str, hints: Hints) -> Tables:
    lines: list[int] = []
    values: list[list[str]] = [[] for _ in table.names]
    for batch in table.batches:
        lines += batch.lines
        for i, column in enumerate(values):
            column += batch.texts(i)
    if not lines:
        raise SourceError(f"{table.label} has no rows.")
    if len(values) == 1 and not table.has_header and all(len(v.split()) == 2 for v in values[0]):
        return _read(_split_at_spaces(table, values[0], lines), title, hints)
    kinds = [i for i, column in enumerate(values) if _IS_A.intersection(column[:1000])]
    if kinds and len(values) > 2 and len(set(values[kinds[0]])) < len(lines):
        return _read(_only_is_a(table, values, lines, kinds[0]), title, hints)
    places = list(map(table.place, lines))
    found = find_columns(table, values, hints)
    say(f"Columns: {_described(table, found)}.")

    def cells(column: int | None) -> list[str]:
        return [""] * len(places) if column is None else values[column]

    if found.parents:
        return taxonomy(title, _children(found, cells, places))
    return taxonomy(title, concepts_of(_branches(found, cells, places)))


def _split_at_spaces(table: Table, rows: list[str], lines: list[int]) -> Table:
    """A list of links as programs write it: two ids on each line."""
    pairs = [row.split() for row in rows]
    has_header = all(name_key(cell) in NAMES for cell in pairs[0])
    batch = Batch(lines[has_header:], list(map(list, zip(*pairs[has_header:], strict=True))))
    names = pairs[0] if has_header else ["", ""]
    return Table(table.label, names, has_header, pairs[:1], iter([batch] if batch.lines else []))


def _only_is_a(table: Table, values: list[list[str]], lines: list[int], kind: int) -> Table:
    """A list of links of several kinds, less the other kinds and the column that names them."""
    wanted = [cell in _IS_A for cell in values[kind]]
    say(f"Kept the {sum(wanted):,} is-a links of {len(wanted):,} rows.")
    others = [i for i in range(len(values)) if i != kind]
    batch = Batch(
        list(compress(lines, wanted)), [list(compress(values[i], wanted)) for i in others]
    )
    return Table(table.label, [table.names[i] for i in others], table.has_header, [], iter([batch]))


def _described(table: Table, found: Columns) -> str:
    roles: dict[str, Sequence[int | None]] = {
        "child" if found.is_link_list else "id": [found.id],
        "parent": found.parents,
        "label": [found.label],
        "levels": found.levels,
        **{role: [getattr(found, role)] for role in ("path", "synonyms", "definition", "obsolete")},
    }
    return "; ".join(
        f"{role} = {', '.join(table.names[i] or str(i + 1) for i in columns if i is not None)}"
        for role, columns in roles.items()
        if columns and None not in columns
    )


def _children(found: Columns, cells: Cells, places: list[str]) -> Iterator[Concept]:
    ids, labels = cells(found.id), cells(found.label)
    parents_of = _parent_finder(ids, labels, found.is_link_list)
    cited = zip(*map(cells, found.parents), strict=True)
    first_rows: dict[str, int] = {}
    parents: dict[str, list[str]] = {}
    for row, (id_, above) in enumerate(zip(ids, cited, strict=True)):
        if not id_:
            raise SourceError(f"{places[row]} has no {'child' if found.is_link_list else 'id'}.")
        new = [parent for cell in above for parent in parents_of(cell)]
        if (first := first_rows.setdefault(id_, row)) == row:
            parents[id_] = new
            continue
        # A second row may add a parent, and nothing else.
        adds_parent = new and parents[id_] and not set(new) & set(parents[id_])
        if labels[row] not in ("", labels[first]) or not (found.is_link_list or adds_parent):
            raise SourceError(
                f"{places[row]}: the id {id_!r} is repeated (first at {places[first]})."
            )
        parents[id_] += new
    may_imply = found.is_link_list or found.label is None
    if may_imply and not any(own in ([], [id_]) for id_, own in parents.items()):
        # A list that gives no top a row implies them. Otherwise such a parent is a mistake.
        tops = sorted({parent for own in parents.values() for parent in own} - parents.keys())
        if len(tops) > 1:
            say(f"Took {len(tops):,} parents with no row as tops: {', '.join(tops[:8]):.200}")
        named = dict(zip(cells(found.parents[0]), cells(found.parent_label), strict=True))
        yield from (Concept(top, named.get(top, "")) for top in tops)
    for row, concept in enumerate(_rows(found, cells, places, parents)):
        if first_rows[concept.id] == row:
            yield concept


def _rows(
    found: Columns, cells: Cells, places: list[str], parents: dict[str, list[str]]
) -> Iterator[Concept]:
    columns = map(cells, (found.id, found.label, found.synonyms, found.definition, found.obsolete))
    for place, id_, label, synonyms, definition, obsolete in zip(places, *columns, strict=True):
        yield Concept(
            id_,
            label,
            parents.get(id_, ()),
            place,
            _SEVERAL.split(synonyms) if synonyms else (),
            definition,
            is_obsolete=obsolete.lower() in ("true", "yes", "y", "1", "x"),
        )


def _parent_finder(ids: list[str], labels: list[str], is_list: bool) -> Callable[[str], list[str]]:
    """From a cell to the ids that it names: exactly, or else in any way that fits just one."""
    known, loose = set(ids), dict[str, set[str]]()
    rowless: dict[str, str] = {}  # the first spelling of each parent that has no row

    def single(text: str) -> str | None:
        if text in known:
            return text
        if not loose:
            for id_, label in zip(ids, labels, strict=True):
                for spelling in {id_, label or id_}:
                    loose.setdefault(loose_key(spelling), set()).add(id_)
        # pandas writes 7.0 in a column of numbers that has a blank.
        fits = loose.get(loose_key(text)) or loose.get(re.sub(r"(?<=\d)[.,]0$", "", text), set())
        return next(iter(fits)) if len(fits) == 1 else None

    def parents(cell: str) -> list[str]:
        if cell in known:
            return [cell] if cell else []
        if cell.lower() in _NO_VALUE:
            return []
        if id_ := single(cell):
            return [id_]
        if not is_list and cell.lower() in _NO_ID:
            return []
        # A comma or semicolon may be part of one label.
        parts = re.split(r"\s*[|;,]\s*", cell.strip("|;, "))
        if not all(map(single, parts)):
            parts = [part.strip() for part in cell.split("|") if part.strip()]
        return [single(part) or rowless.setdefault(loose_key(part), part) for part in parts]

    return parents


def _branches(found: Columns, cells: Cells, places: list[str]) -> Iterator[Branch]:
    if found.path is None:
        paths = _filled_down(zip(*map(cells, found.levels), strict=True))
    else:
        paths = map(splitter(cells(found.path)), cells(found.path))
    for row, path in zip(_rows(found, cells, places, {}), paths, strict=True):
        labels = [level for level in path if level.strip()]
        # A label either repeats the last level, or is an item below it.
        is_item = row.label and (not labels or loose_key(row.label) != loose_key(labels[-1]))
        yield row, [*labels, row.label] if is_item else labels


def _filled_down(rows: Iterator[tuple[str, ...]]) -> Iterator[list[str]]:
    """Blank cells at the start of a row repeat those above, as in an outline or merged cells."""
    above: list[str] = []
    for row in rows:
        levels = ["" if cell.lower() in _NO_VALUE and cell != "None" else cell for cell in row]
        first = next((i for i, cell in enumerate(levels) if cell), 0)
        above = [*above[:first], *levels[first:]] if above else levels
        yield above
