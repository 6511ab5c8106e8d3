"""The roles of a taxonomy's columns: from a flag, a name that the cells bear out, or the cells."""

import re
from collections.abc import Sequence
from functools import cache, partial
from itertools import chain, pairwise, product

from wngraph.errors import SourceError
from wngraph.files import Kind, Layout, is_number
from wngraph.files.cells import name_key
from wngraph.files.columns import holds_words
from wngraph.files.layout import Roles
from wngraph.ingestion.hints import Hints
from wngraph.ingestion.readers.concepts import lead_down, loose_key

PATH_NAME = "(full|category)?path|breadcrumbs?|hierarchy|taxonomy|category"
_TAG = re.compile(r"</?[a-zA-Z!][^<>]*>")
_STEP = re.compile(r"[^-=]>\s*[^\s=]")  # an arrow could as well point from child to parent
_CODE = re.compile(r"[A-Z]+|[^\W\d]*\d[\w.–-]{0,99}")
_RANGE = re.compile(r"([A-Z]\d\w|\d\d)[-–]([A-Z]\d\w|\d\d)")
_THING = "(|concept|term|node|category|class|item|product|taxon|tax|topic|subject|unique)"
_NAME, _ID = "(name|label|title)", "(id|code|key|uri|iri)"
_RANKS = (
    "domain|(super)?kingdom|phylum|division|class|order|family|tribe|genus|species|segment|"
    "commodity|department|section|sector|industry|group|aisle|(main|top)?category|type|topic|"
    "continent|region|country|province|city"
)
_CALLED = {
    "parent": rf"({_THING}|primary|main|direct|immediate|secondary|grand)parent(?!al)\w*|"
    r"(broader|hypernym|ancestor|subclassof|super(class|type|category))\w*|isa|pid",
    "id": rf"({_THING}|child|descendant){_ID}|identifier|sku",
    "child": r"child(ren|node|term|concept|category|name|label)?|hyponym|narrower|subclass|"
    "descendant",
    "label": rf"({_THING}|scientific|display|pref|preferred){_NAME}|term|concept|node|item|product",
    "synonyms": r"(synonym|alias|aliase|altlabel|alternative(name|label))s?\d*",
    "definition": r"definitions?|description|gloss",
    "obsolete": r"(is)?(obsolete|deprecated)",
    "relation": r"(relation(ship)?|rel|link|edge)(type|kind)|relation(ship)?|rel|predicate",
    "levels": rf"((cat(egory)?)?(level|lvl|tier|l|cat(egory)?|depth)\d+|"
    rf"(sub)*({_RANKS})){_NAME}?",
    "path": PATH_NAME,
}
NAMES = f"(?!(isa|subclassof)$)({'|'.join(_CALLED.values())})"  # those two may be a link's kind
_IS_A = re.compile(
    "isa|(rdfs)?subclassof|(is|isa)?(kind|type|subtype|instance|child)of|(has|skos)?broader|"
    "(has|instance)?hypernym|hasparent"
)


def taxonomy_kind(hints: Hints) -> Kind:
    """Its hierarchy is in one of the roles parent, codes, levels and path."""
    chosen = [c for c in (hints.id, hints.parent, hints.label, *hints.levels) if isinstance(c, str)]
    return Kind(NAMES, partial(_roles, hints), chosen, " ", is_whole=True)


def _roles(hints: Hints, layout: Layout) -> Roles:
    if not layout.sample[0]:
        raise SourceError(f"{layout.label} has no rows.")
    named = {role: layout.named(pattern) for role, pattern in _CALLED.items()}
    given = {role: getattr(hints, role) for role in ("id", "label", "parent")}
    named |= {role: [layout.column(c)] for role, c in given.items() if c is not None}
    roles = {role: named[role][:1] for role in ("id", "label", "definition", "obsolete")}
    roles["synonyms"] = named["synonyms"]
    taken = {i for role in named.keys() - {"relation", "levels"} for i in named[role]}
    roles["relation"] = _relation(layout, named["relation"], taken)
    free = [i for i in range(len(layout.names)) if i not in roles["relation"]]
    texts = [i for i in free if holds_words(layout.sample[i][:1000])]
    free = texts if layout.index and texts == free[1:] and not named["parent"] else free
    described = {*named["definition"], *named["synonyms"]}
    paths = [i for i in free if i not in described and hold_paths(layout.sample[i][:1000])]
    levels = [i for i in named["levels"] if i in free]
    if hints.levels:
        roles["levels"] = list(map(layout.column, hints.levels))
    elif hints.parent is not None and named["parent"] == named["id"]:
        roles["codes"] = named["id"]
    elif named["parent"]:
        roles |= _with_parents(layout, roles, named, [i for i in free if i not in named["parent"]])
    elif paths := [i for i in paths if len(levels) < 2 or i in named["path"]]:
        roles["path"] = paths[:1]
    elif len(levels) > 1 or (levels and roles["label"]):
        roles["label"] = [i for i in named["label"] if i not in levels][:1]
        roles["levels"] = _levels(layout, levels, taken | set(roles["relation"]))
    else:
        roles |= _from_cells(layout, roles, free, hints)
    if "codes" in roles:
        roles["id"] = []
        roles["label"] = roles["label"] or layout.named(rf"\w*{_NAME}\w*")[:1]
    spare = [i for i in texts if not any(i in roles[r] for r in roles.keys() - {"definition"})]
    spare = [i for i in spare if 2 * len(set(layout.sample[i])) > len(layout.sample[i])]
    is_numbered = "parent" in roles and not any(i in texts for i in roles["id"] or texts)
    if not roles["label"] and ("codes" in roles or (is_numbered and len(spare) == 1)):
        roles["label"] = spare[:1]
    has_ids = roles["id"] or "child" in roles or "codes" in roles
    if not (has_ids or layout.has_header or hints.levels) and _are_ids(layout.sample[0]):
        roles["id"], roles["levels"] = [0], [i for i in roles.get("levels", ()) if i]
    roles["label"] = [i for i in roles["label"] if i not in roles.get("levels", ())]
    return dict(sorted(roles.items(), key=lambda item: item[1]))


def means_is_a(kind: str) -> bool:
    return _IS_A.fullmatch(name_key(re.split("[#/]", kind)[-1])) is not None


def _relation(layout: Layout, named: list[int], taken: set[int]) -> list[int]:
    """The column that gives each link's kind. A concept called ISA does not make one."""
    if named or len(layout.names) < 3:
        return named[:1]
    for i in set(range(1, len(layout.names))) - taken - set(layout.named(r"\w+\d")):
        cells = layout.sample[i]
        kinds = {cell for cell in set(cells[:1000]) if means_is_a(cell)}
        rows = [row for row, cell in enumerate(cells) if cell in kinds]
        is_between = i == 1 and not layout.has_header and (rows[1:] or not "".join(kinds).isalpha())
        has_children = 2 * len({layout.sample[0][row] for row in rows}) > len(rows)
        if (2 * len(rows) > len(cells) or is_between) and (layout.has_header or has_children):
            return [i]
    return []


def _with_parents(layout: Layout, roles: Roles, named: Roles, others: list[int]) -> Roles:
    if not others:
        raise SourceError(f"{layout.label} has a column of parents, but none of children.")
    keys, label, child = layout.keys, roles["label"], named["child"][:1]
    own = roles["id"] or child or others

    @cache
    def merit(parent: int, id_: int) -> tuple[int, ...]:
        """Of parent_id, parent_name and parent_type, the best holds the rows' ids."""
        cited = _cited(layout, parent, [id_, *label])
        is_id = re.search(rf"{_ID}s?\d*$", keys[parent])
        return cited > 0, bool(is_id), cited, _cited(layout, parent, [id_]), id_ in label

    main, id_ = max(product(named["parent"], own), key=lambda pair: merit(*pair))
    stem = re.sub(r"\d", "", keys[main])  # parent1 and parent2 both count
    parents = [i for i in named["parent"] if re.sub(r"\d", "", keys[i]) == stem]
    is_borne_out = any(merit(main, id_)[:2])
    if not is_borne_out and (parents != named["parent"] or (len(own) > 1 and id_ not in label)):
        raise _unsure(layout)
    labels = [i for i in layout.named(rf"\w*{_NAME}\w*") if i not in parents and i != id_]
    label = label or [i for i in (*child, *labels) if i in others and i != id_][:1]
    is_id = re.fullmatch(r"(?!child|descendant).*(id|code)", keys[id_])
    label = label or (roles["definition"] if is_id else [])  # as lists of codes call their labels
    is_link_list = not is_id and (label in ([], [id_]) or child)
    return {
        "id": [],
        "child" if is_link_list else "id": [id_],
        "parent": parents,
        "label": label,
        "parent label": [i for i in labels if i in named["parent"]][:1],
    }


def _levels(layout: Layout, named: list[int], taken: set[int]) -> list[int]:
    """From the top down. Beside "Family Name", "Family" holds codes."""
    keys = layout.keys
    coded = {re.sub(f"{_NAME}$", "", keys[i]) for i in named if re.search(f"{_NAME}$", keys[i])}
    levels = [i for i in named if keys[i] not in coded]
    if all(re.search(r"\d", keys[i]) for i in levels):
        return sorted(levels, key=lambda i: int(re.findall(r"\d+", keys[i])[0]))
    for i in sorted(set(range(min(named), min(max(named) + 2, len(keys)))) - taken - set(named)):
        is_text = not all(is_number(cell) for cell in layout.sample[i][:1000] if cell)
        if is_text and not re.search("(id|code|url|notes?|comments?)$", keys[i]):
            raise SourceError(
                f"Cannot tell whether {layout.names[i]!r} is a level of {layout.label}. "
                "Name each level, from the top, with --level."
            )
    if len({re.sub("^(sub)*", "", keys[i]) for i in levels}) == 1:
        return sorted(levels, key=lambda i: len(keys[i]))
    first, last = set(layout.sample[levels[0]]), set(layout.sample[levels[-1]])
    return levels[::-1] if "" not in last and len(last) < len(first) else levels


def _from_cells(layout: Layout, roles: Roles, free: list[int], hints: Hints) -> Roles:
    """Lay out a table whose names do not say where its hierarchy is."""
    if len(free) < 2 or (layout.separator == " " != hints.separator and len(free) > 2):
        raise SourceError(
            f"{layout.label} is in no format that can be ingested: it has one column, and no paths."
        )
    cells, id_ = layout.sample, (roles["id"] or layout.named(r"\w*code") or free)[0]
    sizes = {i: len(set(cells[i]) - {""}) for i in free if i != id_}
    cites = [i for i, size in sizes.items() if 2 * _cited(layout, i, [id_]) >= size > 0]
    if not cites and are_codes(cells[id_], layout.keys[id_]):
        return {"codes": [id_]}
    first = [column[0] for column in cells]
    is_alone = all(first) and all(set(first).isdisjoint(cells[i][1:]) for i in free)
    is_doubtful = not roles["relation"] and (layout.is_doubtful or (is_alone and len(cells[0]) > 1))
    if hints.header is None and not layout.has_header and is_doubtful:
        raise SourceError(
            f"Cannot tell whether the first row of {layout.label} ({', '.join(first):.80}) is a "
            "header. Give --header or --no-header."
        )
    if len(free) == 2 and not (roles["id"] and roles["label"]):
        if len({cell for i in free for cell in cells[i]}) == 2 * len(cells[0]) > 2:
            raise _unsure(layout)  # no two rows share a concept
        # A kind of link reads from child to parent: dog, is_a, pet.
        is_told = hints.id is not None or roles["relation"]
        child = id_ if is_told else free[lead_down(*(cells[i] for i in free))]
        return {"child": [child], "parent": [sum(free) - child], "id": [], "label": []}
    if len(cites) == 1:
        rest = [i for i in free if i not in (id_, *cites)]
        if layout.has_header or len(rest) != 1:
            return {"id": [id_], "parent": cites}
        if is_number(cells[rest[0]][0]):  # a weight
            return {"child": [id_], "parent": cites}
        return {"id": [id_], "parent": cites, "label": rest}
    tops = cells[1] if _are_ids(cells[0]) else cells[0]
    is_series = len({re.sub(r"\d+$", "#", layout.keys[i]) for i in free}) == 1  # or has no names
    if not is_series or cites or len(set(tops)) == len(tops):  # a top level repeats
        raise _unsure(layout)
    return {"levels": free}


def has_step(text: str) -> bool:
    return ">" in text and _STEP.search(_TAG.sub("", text)) is not None


def hold_paths(cells: Sequence[str]) -> bool:
    """Whether many cells have a step, and they share their starts as paths do."""
    tops = [cell.partition(">")[0].strip() for cell in cells]
    steps = list(filter(has_step, cells))
    is_shared = len(set(tops)) < len(tops) and len(set(steps)) > 1
    return 4 * len(steps) > len(cells) and (is_shared or len(set(steps)) == len(cells))


def are_codes(cells: Sequence[str], name: str) -> bool:
    """Whether most of these start with their parent's code. Row numbers do, by chance."""
    if len(set(cells)) < len(cells) or not all(map(_CODE.fullmatch, cells)):
        return False
    if all(map(str.isdecimal, cells)) and not any(cell[0] == "0" for cell in cells):
        is_in_order = list(cells) == sorted(cells) != sorted(cells, key=int)
        if max(map(int, cells)) < 2 * len(cells) or not (is_in_order or "code" in name):
            return False
    shortest, parents = min(map(len, cells)), code_parents(cells)
    found = [bool(parents[c]) for c in cells if len(c) > shortest and not _RANGE.fullmatch(c)]
    return sum(found) > 0.7 * len(found)


def code_parents(codes: Sequence[str]) -> dict[str, str]:
    """For each code, the longest other code that it starts with, or the empty text.

    01.11 is below 01.1. In an outline, which counts 1.9, 1.10, 1.11, only whole parts are cut.
    Failing that, it is the narrowest range around it (31-33, A00-B99), or the heading above it.
    """
    ends = [(code, end[1], end[2]) for code in codes if (end := _RANGE.fullmatch(code))]
    ranges = {code: (low, high) for code, low, high in ends if low > "A" or low not in codes}
    ranges = dict(sorted(sorted(ranges.items(), reverse=True), key=lambda item: item[1][1]))
    # NACE's sections have letters, which the codes below them do not start with.
    letters = [(code, after) for code, after in pairwise(codes) if code.isalpha()]
    has_headings = not any(b.isalpha() or b.startswith(a) for a, b in letters[:3])
    headings = {code for code, _ in letters if has_headings and codes[0].isalpha()}
    known = {code.rstrip("."): code for code in codes if code not in headings}
    numbers = [[int(part) for part in re.findall(r"\d+", code)] for code in known]
    tens = [code[:-2] for code in known if re.search(r"(^|\.)10$", code)]
    is_outline = "." in (joined := " ".join(known)) and not re.search(r"\b0\d|[A-Z]", joined)
    is_outline &= numbers == sorted(numbers) or all(stem + "9" in known for stem in tens or "?")
    parents, heading = {}, ""
    for code in codes:
        stem = "" if code in ranges else code.rstrip(".")[:200]
        cuts = (n for n in range(len(stem) - 1, 0, -1) if stem[n] == "." or not is_outline)
        low, high = ranges.get(code, (code, code))
        around = (
            r for r, (a, b) in ranges.items() if r != code and a <= low and high[: len(b)] <= b
        )
        found = next(chain((known[stem[:n]] for n in cuts if stem[:n] in known), around), heading)
        parents[code], heading = ("", code) if code in headings else (found, heading)
    return parents


def _are_ids(cells: Sequence[str]) -> bool:
    return len(set(cells)) == len(cells) and all(map(str.isdecimal, cells))


def _cited(layout: Layout, column: int, others: Sequence[int]) -> int:
    """How many of a column's values the other columns have."""
    known = {cell for i in others for cell in layout.sample[i]}
    values = set(layout.sample[column]) - {""}
    values = values & known or {re.sub(r"\.0$|\s*\|.*", "", cell) for cell in values}
    return len(values & known) or len({*map(loose_key, values)} & {*map(loose_key, known)})


def _unsure(layout: Layout) -> SourceError:
    return SourceError(
        f"Cannot tell the parents in {layout.label}. It has the columns {layout.describe()}. Name "
        "them with --id and --parent (the same column, for codes such as 01.1), or with --level."
    )
