"""Finds the sets in a table: a DataFrame, or a file of any format."""

from functools import partial
from pathlib import Path
from typing import Any

from wngraph.errors import InputError
from wngraph.files import Kind, Layout, Role, is_number, read_table
from wngraph.files.columns import Knows, holds_words, term_column
from wngraph.files.layout import Roles
from wngraph.terms.annotations import (
    HPOA,
    Listing,
    annotated,
    format_of,
    is_hpoa,
    read_annotations,
)
from wngraph.terms.resolved import is_single, spell

SEPARATORS = "\t;,"  # between columns; a bar is within a cell
_REMEDY = "Name the columns NAME,MEMBERS[,WEIGHTS] with --column, or with columns= in Python"
_SET_NAMES = (
    "(set|category|class|group)(id)?",
    "(patient|disease|gene|product|document|case|subject)(id)?",
    r"\w*id",
    r"\w*(name|label|symbol)",
)
_MEMBER = Role(
    "member",
    ("(member|example|tag)s?", "(hpo?|go|term|synset)(id|term)?s?|(word|phenotype|annotation)s?"),
    "terms",
    lambda cells: holds_words(list(filter(None, cells))),
    _REMEDY,
)
_HEADERS = "|".join(
    [
        *_SET_NAMES,
        *_MEMBER.called,
        "(set|item|weight|finding|symptom|trait|feature|keyword|label|answer)s?|categories",
    ]
)
_SAMPLE = 200  # rows


def frame_listing(frame: Any, chosen: Any, knows: Knows) -> Listing:
    """The sets of a pandas or Polars DataFrame, or of an Arrow table."""
    if any(getattr(getattr(frame, "index", None), "names", ())):
        frame = frame.reset_index(allow_duplicates=True)
    names = list(getattr(frame, "column_names", frame.columns))
    if len(set(names)) < len(names) or not names:
        raise InputError("The table needs columns, each with a name of its own.")
    columns = [frame[name] for name in names]
    columns = [c.to_pylist() if hasattr(c, "to_pylist") else c.to_list() for c in columns]
    has_header = names != list(range(len(names)))
    sample = [list(map(_text, column[:_SAMPLE])) for column in columns]
    layout = Layout("The table", [str(n) if has_header else "" for n in names], has_header, sample)
    picked = [names.index(c) + 1 if c in names else c for c in _choices(chosen)]
    layout.roles = _roles(picked, knows, layout)
    return _listing(layout, columns, list(getattr(frame, "index", range(len(frame)))))


def read_listing(path: Path, chosen: Any, knows: Knows, **reading: Any) -> Listing:
    """The sets of a file. Where it has no column of names, each set is named by its cell."""
    picked = list(map(str, _choices(chosen)))
    if not picked and (format := format_of(path)):
        return read_annotations(path, format, reading.get("encoding"))
    kind = Kind(_HEADERS, partial(_roles, picked, knows), picked, separators=SEPARATORS)
    with read_table(path, kind, **reading) as table:
        lines: list[int] = []
        columns: list[list[Any]] = [[] for _ in table.layout.names]
        for batch in table.batches:
            lines += batch.lines
            for index, column in enumerate(columns):
                column += batch.texts(index)
    table.report()
    if not lines:
        raise InputError(f"{table.label} has no sets.")
    listing = _listing(table.layout, columns, lines)
    return listing if "set" in table.layout.roles else listing._replace(names=listing.cells)


def _choices(chosen: Any) -> list[Any]:
    picked = [] if chosen is None else [chosen] if is_single(chosen) else list(chosen)
    if len(picked) > 3:
        raise InputError("Name the column of members, or those of sets, members and weights.")
    return picked


def _roles(picked: list[Any], knows: Knows, layout: Layout) -> Roles:
    if picked:
        roles = ("member",) if len(picked) == 1 else ("set", "member", "weight")
        return {role: [layout.column(c)] for role, c in zip(roles, picked, strict=False)}
    if is_hpoa(layout.names):
        return {"set": [HPOA.name], "member": [HPOA.term], "qualifier": [HPOA.qualifier]}
    width = len(layout.names)
    weight = layout.named("weights?")[:1]
    if width == 3 and not layout.has_header and all(map(is_number, layout.sample[2])):
        weight = [2]
    # pandas and R save their row numbers under an empty name.
    free = [
        i for i in range(width) if i not in weight and (layout.names[i] or not layout.has_header)
    ]
    free = free if len(free) > 1 else [i for i in range(width) if i not in weight] or [0]
    if len(free) == 1:
        _check_no_names_inside(layout, layout.sample[free[0]], knows)
        return {"member": free, "weight": weight}
    member = _member_column(layout, free, knows)
    rest = [i for i in free if i != member]
    named = ([i for i in layout.named(pattern) if i in rest] for pattern in _SET_NAMES)
    names = next(filter(None, named), rest if layout.has_header else rest[:1])
    return {"set": [layout.only(_MEMBER._replace(name="set name"), names)]} | {
        "member": [member],
        "weight": weight,
    }


def _member_column(layout: Layout, free: list[int], knows: Knows) -> int:
    free = [i for i in free if i not in layout.named(_SET_NAMES[0])] or free
    if len(free) != 2:
        return term_column(layout, _MEMBER, set(range(len(layout.names))) - set(free), knows)
    for pattern in _MEMBER.called:
        if len(named := [i for i in layout.named(pattern) if i in free]) == 1:
            return named[0]
    # Names come first, unless the graph has them and clearly lacks what follows.
    first, second = (_share(layout.sample[i], knows) for i in free)
    is_numbers = not holds_words(layout.sample[free[0]])
    return free[0] if first > 2 * second and not is_numbers else free[1]


def _check_no_names_inside(layout: Layout, cells: list[str], knows: Knows) -> None:
    """Refuse a table whose columns are parted by bars: each name would pass for a member."""
    parts = [cell.partition("|") for cell in cells[:_SAMPLE] if cell]
    if len(parts) > 2 and all(bar for _, bar, _ in parts):
        firsts, _, rests = map(list, zip(*parts, strict=True))
        if 4 * _share(firsts, knows) < _share(rests, knows):
            raise InputError(
                f"The lines of {layout.label} seem to start with a name and a |, which is taken to "
                "part members. If it parts columns, give it as the separator."
            )


def _share(cells: list[str], knows: Knows) -> float:
    cells = list(filter(None, cells[:_SAMPLE]))
    return sum(map(bool, knows(cells))) / max(1, len(cells))


def _text(cell: Any) -> str:
    """A cell of a DataFrame, as a file would have it."""
    try:
        return spell(cell) if is_single(cell) else "|".join(map(spell, cell))
    except InputError:  # such as a date, in a column that will not be used
        return str(cell)


def _listing(layout: Layout, columns: list[list[Any]], index: list[Any]) -> Listing:
    """Rows with the same name make one set. With no names, each row is a set."""
    found = {role: columns[places[0]] for role, places in layout.roles.items() if places}
    if "qualifier" in found:
        rows = zip(*(map(spell, column) for column in columns[: HPOA.term + 1]), strict=True)
        return annotated(zip(index, rows, strict=True), HPOA, layout.label)
    if "set" not in found:
        return Listing(index, list(range(len(index))), found["member"], found.get("weight"))
    names: dict[Any, int] = {}
    try:
        sets = [names.setdefault(name, len(names)) for name in found["set"]]
    except TypeError:
        raise InputError(f"{layout.label} has lists where names should be. {_REMEDY}.") from None
    for name, place in names.items():
        if not _text(name):
            raise InputError(
                f"{layout.label}, row {index[sets.index(place)]}: the set has no name."
            )
    return Listing(list(names), sets, found["member"], found.get("weight"))
