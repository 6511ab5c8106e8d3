"""Finds the sets in a table: a DataFrame, or a file of any format, HPOA among them."""

import re
import warnings
from functools import partial
from pathlib import Path
from string import digits
from typing import Any, NamedTuple
from unicodedata import normalize

from wngraph._base.home import say
from wngraph._base.records import pos_of_tag
from wngraph.errors import InputError
from wngraph.files import Kind, Layout, Role, is_number, read_table
from wngraph.files.columns import holds_words, term_column
from wngraph.files.layout import Knows, Roles
from wngraph.terms.gaf import is_gaf, read_gaf
from wngraph.terms.resolved import is_single, spell
from wngraph.terms.sets import is_word_name, pandas_index

SEPARATORS = "\t;,"  # between columns; a bar is within a cell
_REMEDY = "Name the columns NAME,MEMBERS[,WEIGHTS] with --column, or with columns= in Python"
_SET_NAMES = (
    "(set|category|class|group)(id)?",
    r"\w*(patient|disease|gene|product|doc|document|case|subject)(id)?",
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
_HPOA = {"set": "databaseid", "label": "diseasename", "member": "hpoid"}
_SAMPLE = 200  # rows
_MOSTLY = 0.5  # the share of cells that the graph must have, for a column to hold terms


class Listing(NamedTuple):
    """Cells of members, each of which belongs to one of the named sets."""

    names: list[Any]
    rows: list[int]  # the set of each cell
    cells: list[Any]
    weights: list[Any] | None = None  # one for each cell
    labels: list[str] | None = None  # one for each set
    index: Any = None  # pandas' own, where each of its rows is a set


def frame_listing(frame: Any, chosen: Any, knows: Knows) -> Listing:
    """The sets of a pandas or Polars DataFrame, or of an Arrow table."""
    index = pandas_index(frame)
    if index is not None and any(index.names):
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
    roles = _roles(picked, knows, layout)
    found = {role: _joined([columns[i] for i in at]) for role, at in roles.items() if at}
    listing = _listing(layout.label, found, list(getattr(frame, "index", range(len(frame)))))
    return listing if "set" in found else listing._replace(index=index)


def read_listing(path: Path, chosen: Any, knows: Knows, **reading: Any) -> Listing:
    """The sets of a file. Where it has no column of names, each set is named by its cell."""
    picked = list(map(str, _choices(chosen)))
    if not picked and is_gaf(path):
        if unused := [k for k, value in reading.items() if value is not None and k != "encoding"]:
            raise InputError(f"{path} is a GAF file, whose layout is fixed: leave {unused[0]} out.")
        label, (lines, columns) = str(path), read_gaf(path, reading.get("encoding"))
    else:
        kind = Kind(_HEADERS, partial(_roles, picked, knows), picked, separators=SEPARATORS)
        with read_table(path, kind, **reading) as table:
            label, lines, columns = table.label, [], {role: [] for role in table.layout.roles}
            for batch in table.batches:
                lines += batch.lines
                for role, places in table.layout.roles.items():
                    columns[role] += _joined(list(map(batch.texts, places)))
        if not _is_hpoa(table.layout):  # whose comments and columns are no news
            table.report()
    if not lines:
        raise InputError(f"{label} has no sets.")
    listing = _listing(label, columns, lines)
    return listing if "set" in columns else listing._replace(names=listing.cells)


def _joined(columns: list[list[Any]]) -> list[Any]:
    """Several columns of members as one, of cells such as ``a|b``."""
    if len(columns) == 1:
        return columns[0]
    return ["|".join(filter(None, map(_text, cells))) for cells in zip(*columns, strict=True)]


def _choices(chosen: Any) -> list[Any]:
    picked = [] if chosen is None else [chosen] if is_single(chosen) else list(chosen)
    if len(picked) > 3:
        raise InputError("Name the column of members, or those of sets, members and weights.")
    return picked


def _is_hpoa(layout: Layout) -> bool:
    return all(layout.named(name) for name in _HPOA.values())


def _roles(picked: list[Any], knows: Knows, layout: Layout) -> Roles:
    """A column of qualifiers is heeded in any table, so that no NOT row passes for a member."""
    return _main_roles(picked, knows, layout) | {"qualifier": layout.named("qualifier")[:1]}


def _main_roles(picked: list[Any], knows: Knows, layout: Layout) -> Roles:
    if picked:
        roles = ("member",) if len(picked) == 1 else ("set", "member", "weight")
        return {role: [layout.column(c)] for role, c in zip(roles, picked, strict=False)}
    if _is_hpoa(layout):
        return {role: layout.named(name)[:1] for role, name in _HPOA.items()}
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
        if weight and free[0] in layout.named(_SET_NAMES[0]):
            raise InputError(f"{layout.label} has no column of members, only {layout.describe()}.")
        _check_no_names_inside(layout, layout.sample[free[0]], knows)
        return {"member": free, "weight": weight}
    members = _member_columns(layout, free, knows) or [_member_column(layout, free, knows)]
    if not (rest := [i for i in free if i not in members]):
        return {"member": members, "weight": weight}
    named = ([i for i in layout.named(pattern) if i in rest] for pattern in _SET_NAMES)
    names = next(filter(None, named), rest if layout.has_header else rest[:1])
    name = layout.only(_MEMBER._replace(name="set name"), names)
    _check_names(layout, name, members, knows)
    return {"set": [name], "member": members, "weight": weight}


def _member_columns(layout: Layout, free: list[int], knows: Knows) -> list[int]:
    """The columns of members in a wide table, which has a row for each set. Else none.

    They are numbered, as tag1 and tag2 are, or with no header they run to the end of the row.
    """
    with_terms = (i for i in free if _share(layout.sample[i], knows) >= _MOSTLY)
    if layout.has_header:
        numbered = [i for i in free if re.fullmatch(r"\D+\d+", layout.keys[i])]
        stems = {i: layout.keys[i].rstrip(digits) for i in numbered}
        stem = next((stems[i] for i in with_terms if i in stems), None) if stems else None
        group = [i for i in stems if stems[i] == stem]
        return group if len(group) > 1 else []
    names = layout.sample[free[0]]
    if layout.is_doubtful or len(set(names)) < len(names):
        return []
    first = next((i for i in with_terms if i != free[0]), free[-1])
    rows = zip(*(layout.sample[i] for i in free if i > first), strict=True)
    further = [cell for row in rows for cell in row if not (is_number(cell) or pos_of_tag(cell))]
    return free[free.index(first) :] if _share(further, knows) >= _MOSTLY else []


def _check_names(layout: Layout, column: int, members: list[int], knows: Knows) -> None:
    """Refuse to take for names what may as well be members, which would then be lost."""
    names = list(filter(None, layout.sample[column]))
    if any(column in layout.named(pattern) for pattern in _SET_NAMES):
        return
    _check_no_names_inside(layout, names, knows)
    is_grouped = len(set(names)) < len(names) and len(members) == 1
    has_lists = any(re.search("[|,;]", cell) for cell in layout.sample[members[0]])
    has_lists &= not any("|" in name for name in names)
    words = [name if is_word_name(name) else "?" for name in names]
    if not (is_grouped or has_lists) and _share(words, knows) > _MOSTLY:
        raise InputError(
            f"Column {layout.describe([column])} of {layout.label} may hold the names of sets, or "
            "members. For names, head it 'set'. For a set on each line, write a|b. If each column "
            "is a set, save the table as rows of set and member."
        )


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
    """Refuse lines such as ``name|member`` and ``name: member``, whose names are not members."""
    cells = list(filter(None, cells[:_SAMPLE]))
    if len(cells) > 2 and all("|" in cell for cell in cells):
        firsts, rests = zip(*(cell.split("|", 1) for cell in cells), strict=True)
        if 4 * _share(list(firsts), knows) < _share(list(rests), knows):
            raise InputError(
                f"The lines of {layout.label} seem to start with a name and a |, which is taken to "
                "part members. If it parts columns, give it as the separator."
            )
    rests = tuple(cell.partition(": ")[2] for cell in cells)
    if all(rests) and _share(list(rests), knows) > max(_MOSTLY, _share(cells, knows)):
        raise InputError(
            f"The lines of {layout.label} seem to start with a name and a colon. "
            "Give the colon as the separator, or put a tab in its place."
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


def _listing(source: str, columns: dict[str, list[Any]], index: list[Any]) -> Listing:
    """Rows with the same name make one set. With no names, each row is a set."""
    cells, weights = columns["member"], columns.get("weight")
    if "qualifier" in columns:
        negated = {q for q in set(columns["qualifier"]) if "NOT" in _text(q).upper().split("|")}
        if count := sum(map(negated.__contains__, columns["qualifier"])):
            say(f"Left out {count:,} annotation(s) marked NOT.")
            cells = [
                "" if q in negated else c for c, q in zip(cells, columns["qualifier"], strict=True)
            ]
    if "set" not in columns:
        return Listing(index, list(range(len(index))), cells, weights)
    names: dict[Any, int] = {}
    try:
        rows = [names.setdefault(name, len(names)) for name in columns["set"]]
    except TypeError:
        raise InputError(f"{source} has lists where names should be. {_REMEDY}.") from None
    alike: dict[str, Any] = {}
    for name, place in names.items():
        if not (key := normalize("NFKC", _text(name)).casefold().strip().removesuffix(".")):
            raise InputError(f"{source}, row {index[rows.index(place)]}: the set has no name.")
        alike.setdefault(key, []).append(name)
    # Case does tell some names apart, such as those of genes.
    if clashes := [group for group in alike.values() if len(group) > 1]:
        warnings.warn(
            f"{source} has {len(clashes):,} name(s) typed in several ways, such as "
            f"{' and '.join(map(repr, clashes[0]))}. Each way makes a set of its own.",
            stacklevel=5,
        )
    labels = dict(zip(rows, columns.get("label", ()), strict=False))
    return Listing(list(names), rows, cells, weights, list(labels.values()) or None)
