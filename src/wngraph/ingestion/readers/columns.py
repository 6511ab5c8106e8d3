"""Tells what each column of a taxonomy's table holds, from its name or else from its values."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from wngraph.errors import SourceError
from wngraph.files import Table, is_number
from wngraph.files.cells import name_key
from wngraph.ingestion.readers import Hints
from wngraph.ingestion.readers.concepts import lead_down
from wngraph.ingestion.readers.paths import PATH_NAMES, STEP

_THINGS = "|concept|term|node|category|class|item|product|taxon|tax|topic|subject|unique"
_ABOVE = (
    rf"({_THINGS}|primary|main|direct|immediate|secondary)parent(?!al)\w*|"
    r"(broader|hypernym|subclassof|super(class|type|category))\w*|isa|pid"
)
_RANKS = (
    "domain|(super)?kingdom|phylum|division|class|order|family|tribe|genus|species|segment|"
    "commodity|department|section|sector|industry|group|aisle|(main|top)?category|type|topic"
)
_NAME = "(name|label|title)"
_ROLES = {
    "parent": _ABOVE,
    "id": rf"({_THINGS}|child)(id|code|key|uri|iri)|identifier|sku",
    "child": r"child(ren|node|term|concept|category|name|label)?|hyponym|narrower|subclass",
    "label": rf"({_THINGS}|scientific|display|pref|preferred){_NAME}|term|concept|"
    "node|item|product",
    "synonyms": r"(synonym|alias|aliase|altlabel|alternative(name|label))s?",
    "definition": r"definitions?|description|gloss",
    "obsolete": r"(is)?(obsolete|deprecated)",
    "level": rf"((category|cat)?(level|lvl|tier|l|category|cat|depth)\d+|(sub)*({_RANKS})){_NAME}?",
}
# A row with one of these is the header.
NAMES = {
    *("id", "uniqueid", "code", "classid", "name", "label", "child", "childid", "category"),
    *("parent", "parents", "parentid", "parentcode", "parentname", "parentcategory", "broader"),
    *("hypernym", "level0", "level1", "tier1", "l1", "category1", "subcategory", "phylum"),
    *("genus", "broaderterm", "categoryname", *PATH_NAMES),
}


@dataclass
class Columns:
    """Positions in a table. It has either parents, or levels, or a path."""

    id: int | None = None
    label: int | None = None
    parents: list[int] = field(default_factory=list)
    parent_label: int | None = None
    levels: list[int] = field(default_factory=list)
    path: int | None = None
    synonyms: int | None = None
    definition: int | None = None
    obsolete: int | None = None
    is_link_list: bool = False  # its rows are links, so they may repeat a child or imply a top


def find_columns(table: Table, values: list[list[str]], hints: Hints) -> Columns:
    keys = [name_key(name) for name in table.names]
    named = {
        role: [i for i, key in enumerate(keys) if re.fullmatch(pattern, key)]
        for role, pattern in _ROLES.items()
    }

    def one(role: str, chosen: str | int | None = None) -> int | None:
        return next(iter(named[role]), None) if chosen is None else table.column(str(chosen))

    found = Columns(
        one("id", hints.id),
        one("label", hints.label),
        synonyms=one("synonyms"),
        definition=one("definition"),
        obsolete=one("obsolete"),
    )
    paths = [i for i, column in enumerate(values) if _are_paths(column[:1000])]
    if hints.levels:
        found.levels = [table.column(str(level)) for level in hints.levels]
    elif hints.parent is not None or named["parent"]:
        parents = named["parent"] if hints.parent is None else [table.column(str(hints.parent))]
        _with_parents(found, table, values, parents, one("child"), hints)
    elif paths:
        found.path = paths[0]
    elif len(named["level"]) > 1 or (named["level"] and found.label is not None):
        if found.label in named["level"]:
            found.label = next((i for i in named["label"] if i not in named["level"]), None)
        _with_levels(found, table, values, named["level"])
    else:
        _from_values(found, table, values, hints)
    if found.label in found.levels:
        found.label = None
    if found.id is None and not table.has_header and found.path != 0 and _are_ids(values[0]):
        found.id = 0
        found.levels = [level for level in found.levels if level]
    return found


def _with_parents(
    found: Columns,
    table: Table,
    values: list[list[str]],
    parents: list[int],
    child: int | None,
    hints: Hints,
) -> None:
    keys = [name_key(name) for name in table.names]
    others = [i for i in range(len(values)) if i not in parents]
    if not others:
        raise SourceError(f"{table.label} has a column of parents, but none of children.")
    # Of parent_id and parent_name, one is enough. parent1 and parent2 both count.
    main = min(parents, key=lambda i: not re.search(r"(id|code)s?\d*$", keys[i]))
    found.parents = [i for i in parents if _stem(keys[i]) == _stem(keys[main])]
    if found.id is None:
        above = set(values[main])
        cited = max(others, key=lambda i: (len(above.intersection(values[i])), i == found.label))
        found.id = cited if child is None else child
    elif child is not None and found.label is None:
        found.label = child
    labels = [i for i, key in enumerate(keys) if re.search(_NAME, key) and i not in found.parents]
    found.parent_label = next((i for i in labels if i in parents), None)
    if found.label is None:
        found.label = next((i for i in labels if i in others and i != found.id), None)
    is_id = re.fullmatch(r"(?!child).*(id|code)", keys[found.id])
    if found.label is None and is_id:  # a list of codes calls its labels descriptions
        found.label = found.definition
    found.is_link_list = not is_id and (found.label in (None, found.id) or child is not None)


def _with_levels(found: Columns, table: Table, values: list[list[str]], levels: list[int]) -> None:
    keys = [name_key(name) for name in table.names]
    # Beside "Family Name", "Family" holds codes.
    coded = {re.sub(f"{_NAME}$", "", keys[i]) for i in levels if re.search(f"{_NAME}$", keys[i])}
    found.levels = _top_down([i for i in levels if keys[i] not in coded], keys, values)
    if not any(re.search(r"\d", keys[i]) for i in levels):
        used = {*levels, found.id, found.label, found.synonyms, found.definition, found.obsolete}
        for i in sorted(set(range(min(levels), min(max(levels) + 2, len(keys)))) - used):
            is_text = not all(is_number(cell) for cell in values[i][:1000] if cell)
            if is_text and not re.search("(id|code|url|notes?|comments?)$", keys[i]):
                raise SourceError(
                    f"Cannot tell whether {table.names[i]!r} is a level of {table.label}. "
                    "Name each level, from the top, with --level."
                )


def _from_values(found: Columns, table: Table, values: list[list[str]], hints: Hints) -> None:
    """Lay out a table whose names say nothing."""
    if len(values) < 2:
        raise SourceError(
            f"{table.label} is in no format that can be ingested: it has one column, and no paths."
        )
    unsure = SourceError(
        f"Cannot tell the parents in {table.label}. It has the columns {table.describe()}. Name "
        "them with --id and --parent, or with one --level for each level."
    )
    if hints.header is None and (first := _doubtful_first_row(table, values)):
        raise SourceError(
            f"Cannot tell whether the first row of {table.label} ({first:.80}) is a header. "
            "Give --header or --no-header."
        )
    if len(values) == 2:
        is_down = lead_down(*values) if hints.id is None else found.id == 1
        found.id, found.parents, found.is_link_list = int(is_down), [1 - is_down], True
        found.label = None
        return
    ids = set(values[found.id or 0])
    cites = [i for i, column in enumerate(values) if i != (found.id or 0) and _cites(column, ids)]
    if len(cites) == 1:
        found.id, found.parents = found.id or 0, cites
        if not table.has_header and len(values) == 3:
            (other,) = {0, 1, 2} - {found.id, *cites}
            found.label = None if is_number(values[other][0]) else other  # or else a weight
            found.is_link_list = found.label is None
    elif table.has_header or cites:
        raise unsure
    else:
        found.levels = list(range(len(values)))
        tops = values[1] if _are_ids(values[0]) else values[0]
        if len(set(tops)) == len(tops):  # a top level repeats, or leaves blanks
            raise unsure


def _doubtful_first_row(table: Table, values: list[list[str]]) -> str:
    """A header whose cells come again below, or a row of data whose cells never do."""
    if table.has_header:
        first = table.names
        is_doubtful = any(not set(first).isdisjoint(filter(None, cells)) for cells in values)
    else:
        first = [cells[0] for cells in values]
        stands_alone = all(set(first).isdisjoint(cells[1:]) for cells in values)
        is_doubtful = stands_alone and all(first) and len(values[0]) > 1
    return ", ".join(first) if is_doubtful else ""


def _cites(column: list[str], ids: set[str]) -> bool:
    cited = set(column) - {""}
    return len(cited & ids) >= max(1, len(cited) / 2)


def _are_ids(column: Sequence[str]) -> bool:
    return len(set(column)) == len(column) and all(cell.isdecimal() for cell in column)


def _are_paths(cells: Sequence[str]) -> bool:
    return sum(bool(STEP.search(cell, 1)) for cell in cells) > len(cells) / 4


def _top_down(levels: list[int], keys: list[str], values: list[list[str]]) -> list[int]:
    numbers = [re.findall(r"\d+", keys[i]) for i in levels]
    if all(numbers):
        return [i for _, i in sorted(zip((int(n[0]) for n in numbers), levels, strict=True))]
    if len({re.sub("^(sub)*", "", keys[i]) for i in levels}) == 1:
        return sorted(levels, key=lambda i: len(keys[i]))
    first, last = set(values[levels[0]]), set(values[levels[-1]])
    return levels[::-1] if "" not in last and len(last) < len(first) else levels


def _stem(key: str) -> str:
    return re.sub(r"\d+", "", key)
