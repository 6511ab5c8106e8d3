"""Finds the sets in a table: a DataFrame, a file of any format, or an HPOA or GAF file."""

import os
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from wngraph._base.home import say
from wngraph.errors import InputError
from wngraph.files import Table, is_number, open_text, read_table
from wngraph.files.cells import name_key
from wngraph.files.text import open_bytes
from wngraph.terms.resolved import is_single, spell

Weighted = list[str] | dict[str, Any]  # a set's members, perhaps each with its weight
Knows = Callable[[list[str]], Sequence[bool]]  # whether each cell holds a term of the graph

_SET_NAMES = {"set", "sets", "category", "class", "group"}
_MEMBER_NAMES = {"member", "term", "word", "tag", "example", "item"}
_SAMPLE = 200  # rows


class Listing(NamedTuple):
    """Cells of members, each of which belongs to one of the named sets."""

    names: list[Any]
    rows: list[int]  # the set of each cell
    cells: list[Any]
    weights: list[Any] | None = None  # one for each cell
    labels: list[str] | None = None  # one for each set


class _Annotations(NamedTuple):
    """The columns of a format of annotations."""

    name: int
    label: int
    qualifier: int
    term: int
    comment: str
    header: str = ""  # the name of its first column, in lower case


_HPOA = _Annotations(0, 1, 2, 3, "#", "databaseid")
_GAF = _Annotations(1, 2, 3, 4, "!")


def frame_listing(frame: Any, chosen: Any, knows: Knows) -> Listing:
    """The sets of a pandas or Polars DataFrame, or of an Arrow table."""
    names = list(getattr(frame, "column_names", frame.columns))
    if len(set(names)) < len(names):
        raise InputError("Two columns of the table have one name.")
    columns = [frame[name] for name in names]
    columns = [c.to_pylist() if hasattr(c, "to_pylist") else c.to_list() for c in columns]
    for choice in (picked := _choices(chosen)):
        if choice not in names:
            raise InputError(f"The table has no column {choice!r}. It has {names}.")
    headers = [name if isinstance(name, str) else "" for name in names]
    if not picked and _HPOA.header in map(name_key, headers[:1]):
        rows = zip(*([spell(cell) for cell in column] for column in columns[:4]), strict=True)
        return _annotated(enumerate(rows, 1), _HPOA, "The table")
    roles = _roles(headers, columns, list(map(names.index, picked)), knows, "The table")
    return _listing(columns, *roles, list(getattr(frame, "index", range(len(frame)))), "The table")


def read_listing(path: Any, chosen: Any, knows: Knows, **reading: Any) -> Listing:
    path, picked = os.fspath(path), [str(choice) for choice in _choices(chosen)]
    if not picked and (listing := _read_annotations(path, reading.get("encoding"))):
        return listing
    with read_table(path, names=picked, loose=False, **reading) as table:
        lines, columns = _all_cells(table)
        table.report()
    if not lines:
        raise InputError(f"{table.label} has no sets.")
    if table.separator == "|" and not (table.has_header or picked or reading.get("separator")):
        cells = ["|".join(row) for row in zip(*columns, strict=True)]  # the bars are within cells
        return _listing([cells], None, 0, None, lines, table.label)
    name, members, weight = _roles(
        table.names, columns, list(map(table.column, picked)), knows, table.label
    )
    if len(columns) > 2 and not picked:
        called = [repr(header) if header else str(i) for i, header in enumerate(table.names, 1)]
        roles = zip(("names", "members", "weights"), (name, members, weight), strict=True)
        taken = ", ".join(f"{role} from column {called[i]}" for role, i in roles if i is not None)
        say(f"Took the sets' {taken} of {table.label}.")
    return _listing(columns, name, members, weight, lines, table.label)


def _all_cells(table: Table) -> tuple[list[int], list[list[Any]]]:
    lines: list[int] = []
    columns: list[list[Any]] = [[] for _ in table.names]
    for batch in table.batches:
        lines += batch.lines
        for index, column in enumerate(columns):
            cells: Any = batch.columns[index]
            holds_lists = "list" in str(getattr(cells, "type", ""))  # in Parquet
            column += cells.to_pylist() if holds_lists else batch.texts(index)
    return lines, columns


def _choices(chosen: Any) -> list[Any]:
    picked = [] if chosen is None else [chosen] if is_single(chosen) else list(chosen)
    if len(picked) > 3:
        raise InputError("Name the column of members, or those of sets, members and weights.")
    return picked


def _roles(
    headers: list[str], columns: list[list[Any]], picked: list[int], knows: Knows, label: str
) -> tuple[int | None, int, int | None]:
    """The columns of the sets' names, of their members and of their weights."""
    if len(picked) == 1 or len(columns) == 1:
        return None, [*picked, 0][0], None
    if picked:
        return picked[0], picked[1], picked[2] if len(picked) == 3 else None
    keys = [name_key(header) for header in headers]
    samples = [[_text(cell) for cell in column[:_SAMPLE]] for column in columns]
    samples = [list(filter(None, sample)) for sample in samples]
    weight = next((i for i, key in enumerate(keys) if key in ("weight", "weights")), None)
    if len(columns) == 3 and not any(headers) and all(map(is_number, samples[2])):
        weight = 2
    others = [i for i in range(len(columns)) if i != weight]
    # WordNet has numbers too, but a column of them is seldom meant as words.
    wordy = [i for i in others if not all(map(is_number, samples[i]))] or others
    shares = {i: sum(knows(samples[i])) / max(1, len(samples[i])) for i in wordy}
    likely = [i for i in wordy if shares[i] >= 0.8 * max(shares.values(), default=0)]
    likely = [i for i in likely if keys[i] not in _SET_NAMES] or likely
    likely = [i for i in likely if keys[i].removesuffix("s") in _MEMBER_NAMES] or likely
    if len(likely) != 1 and others != [0, 1]:
        raise InputError(
            f"{label} has no one column of members. Choose with columns, or --columns: the sets' "
            "names, their members, and any weights."
        )
    rest = [i for i in others if i != likely[-1]]
    return next(chain((i for i in rest if keys[i] in _SET_NAMES), rest), None), likely[-1], weight


def _text(cell: Any) -> str:
    return spell(cell) if is_single(cell) else "|".join(map(spell, cell))


def _listing(
    columns: list[list[Any]],
    name: int | None,
    members: int,
    weight: int | None,
    index: list[Any],
    label: str,
) -> Listing:
    """Rows with the same name make one set. With no names, each row is a set."""
    weights = None if weight is None else columns[weight]
    if name is None:
        return Listing(index, list(range(len(index))), columns[members], weights)
    names: dict[Any, int] = {}
    rows = [names.setdefault(each, len(names)) for each in columns[name]]
    for each, row in names.items():
        if isinstance(each, str | float | None) and not spell(each):
            raise InputError(f"{label} has no name for the set in row {index[rows.index(row)]}.")
    return Listing(list(names), rows, columns[members], weights)


def _read_annotations(path: str, encoding: str | None) -> Listing | None:
    """The sets of an HPOA or GAF file, which is told by its name; None for any other."""
    kinds = {".hpoa": _HPOA, ".gaf": _GAF}
    kind = kinds.get(os.path.splitext(path.lower().removesuffix(".gz"))[1])  # noqa: PTH122
    if kind is None and (kind := _kind_by_content(path)) is None:
        return None
    with open_text(path, encoding) as lines:
        rows = (
            (number, line.split("\t", kind.term + 1))
            for number, line in enumerate(lines, 1)
            if line.strip() and not line.lstrip('"').startswith(kind.comment)
        )
        return _annotated(rows, kind, path)


def _kind_by_content(path: str) -> _Annotations | None:
    if path == "-" or not os.path.isfile(os.path.expanduser(path)):  # noqa: PTH111, PTH113
        return None  # a pipe can be read only once
    with open_bytes(path) as stream:
        head = [line.removeprefix(b"\xef\xbb\xbf").lower() for line in islice(stream, 20)]
    if any(line.startswith(b"!gaf-version") for line in head):
        return _GAF
    return _HPOA if any(line.startswith(b"database_id\tdisease_name\t") for line in head) else None


def _annotated(
    rows: Iterable[tuple[int, Sequence[str]]], kind: _Annotations, label: str
) -> Listing:
    names: dict[str, int] = {}
    listing, labels, negated = Listing([], [], []), [], 0
    for number, cells in rows:
        if len(cells) <= kind.term:
            raise InputError(
                f"{label}, line {number}: expected at least {kind.term + 1} columns, with tabs."
            )
        if (name := cells[kind.name].strip()) not in names:
            if not names and name_key(name) == kind.header:
                continue
            names[name] = len(names)
            labels.append(cells[kind.label].strip())
        if "NOT" in cells[kind.qualifier].strip().upper().split("|"):
            negated += 1
        else:
            listing.rows.append(names[name])
            listing.cells.append(cells[kind.term])
    if not names:
        raise InputError(f"{label} has no annotations.")
    if negated:
        say(f"Left out {negated:,} annotations that are marked NOT.")
    return listing._replace(names=list(names), labels=labels)
