"""The roles of columns in a list of terms and in a table of pairs."""

import re
import warnings
from collections.abc import Collection, Sequence
from itertools import compress
from typing import Any

from wngraph._base.records import pos_of_tag
from wngraph.errors import InputError
from wngraph.files.cells import MISSING, is_number
from wngraph.files.header import TERM_NAME, twins
from wngraph.files.layout import Kind, Knows, Layout, Role, Roles
from wngraph.files.table import read_table
from wngraph.files.text import Source

POS_NAME = "(pos|partofspeech|wordclass)(tag)?"
OTHER_NAMES = (
    rf"(item|pair|trial|subject|word)?id|{POS_NAME}[12ab]?|name|count|frequency|freq|"
    "score|rating|similarity|condition|subject|participant|trial|category|notes?|rt|[vx]1"
)
_SURE_NAMES = ("word", "term", "lemma", "synset", "wnid")
_LOOKED_UP = 20_000  # cells in all


def holds_words(cells: Sequence[str]) -> bool:
    """Whether most of these cells that are not empty are text, not numbers."""
    words = sum(any(map(str.isalpha, cell)) and not is_number(cell) for cell in cells)
    return 2 * words > sum(map(bool, cells))


_CALLED = ("(synset|wnid)s?(id)?", "(word|term)s?", "(lemma|token|form)s?", f"{TERM_NAME}s?|name")
TERM = Role("term", _CALLED, "terms", holds_words, "Choose one with --column, by name or number")


def read_terms(
    source: Source, column: str | None = None, knows: Knows | None = None, **reading: Any
) -> list[str]:
    """A list of terms: one to a line, all on one line, or one column of a table."""

    def roles(layout: Layout) -> Roles:
        if column or len(layout.names) == 1:
            return {"term": [layout.column(column) if column else 0]}
        if not layout.has_header and all(len(c) == 1 and holds_words(c) for c in layout.sample):
            return {"term": list(range(len(layout.names)))}
        return {"term": [term_column(layout, TERM, pos_columns(layout), knows)]}

    kind = Kind(f"{TERM_NAME}s?|{OTHER_NAMES}", roles, [column] if column else _SURE_NAMES)
    with read_table(source, kind, **reading) as table:
        columns = table.layout.roles["term"]
        terms = [term for batch in table.batches for i in columns for term in batch.texts(i)]
    table.report()
    if not terms:
        raise InputError(f"{table.label} has no terms.")
    return terms


def term_column(layout: Layout, role: Role, taken: Collection[int], knows: Knows | None) -> int:
    """The one column of terms. Ids win over labels where the graph says that the two agree."""
    free = [i for i in range(len(layout.names)) if i not in taken]
    if len(free) == 1 or all(re.fullmatch(r"n\d{8}", cell) for cell in layout.sample[0] or "?"):
        return free[0]
    senses = _look_up(layout, free, knows)
    ids = [i for i in senses if _share([len(synsets) == 1 for synsets in senses[i]]) > 0.9]
    named = layout.named("|".join(role.called[:2]))  # a taxonomy's ids may be numbers
    found = [i for i in ids if [i] == named] or layout.candidates(role, taken) or ids
    known = {i: _share(list(compress(senses.get(i, ()), layout.sample[i]))) for i in found}
    found = [i for i in found if known[i] >= 0.8 * max(known.values())]
    for i in set(ids).intersection(layout.named("id|code") if layout.has_header else [0]):
        rows = [set(a) <= set(b) for j in found for a, b in zip(senses[i], senses[j], strict=True)]
        found = [i] if _share(rows) > 0.8 else found
    return layout.only(role, found)


def pairs(chosen: Sequence[str] = (), knows: Knows | None = None) -> Kind:
    """A table of pairs: the roles left and right, and perhaps pos, or left pos and right pos.

    ``chosen`` gives two columns by name or number, and perhaps a third for the part of speech.
    """
    if chosen and len(chosen) not in (2, 3):
        raise InputError("Name two columns of words, and at most a third of parts of speech.")

    def roles(layout: Layout) -> Roles:
        picked = list(map(layout.column, chosen))
        tags = picked[2:] or [i for i in pos_columns(layout) if i not in picked]
        left, right = picked[:2] or _find_pair(layout, set(tags), knows)
        sides = {"pos": picked[2:]} if picked[2:] else _pos_roles(layout, left, right, tags)
        return {"left": [left], "right": [right], **sides}

    return Kind(f"{OTHER_NAMES}|y(true|pred)|(true|pred)label", roles, chosen, ": ", knows=knows)


def pos_columns(layout: Layout) -> list[int]:
    """The columns of parts of speech. With a header they need the name: a condition may be N."""
    if layout.has_header:
        named = layout.named(rf"\w*{POS_NAME}|{POS_NAME}\w*")
        is_plain = set(layout.named(rf"{POS_NAME}[12ab]?"))
        shares = {i: _share([pos_of_tag(c) for c in layout.sample[i] if c]) for i in named}
        return [i for i in named if shares[i] > (0 if i in is_plain else 0.9)]
    tags = dict(enumerate({*map(pos_of_tag, set(cells) - {""})} for cells in layout.sample))
    return [i for i in tags if len(tags) > 2 and None not in tags[i] and tags[i] & {"n", "v"}]


def parts_of_speech(cells: list[str]) -> list[str | None]:
    """A column of tags as n, v, a, r or x. Where there is no tag, any part of speech will do."""
    found = {cell: None if cell.lower() in MISSING else pos_of_tag(cell) for cell in set(cells)}
    if strange := sorted(c for c, pos in found.items() if not pos and c.lower() not in MISSING):
        shown = ", ".join(map(repr, strange[:5]))
        warnings.warn(f"Any part of speech is allowed where it says {shown}.", stacklevel=2)
    return list(map(found.__getitem__, cells))


def _find_pair(layout: Layout, tags: set[int], knows: Knows | None) -> tuple[int, int]:
    free = [i for i in range(len(layout.names)) if i not in tags]
    words = [i for i in free if holds_words(layout.sample[i])]
    if len(words) < 2:  # a taxonomy's ids may be numbers
        known = [i for i, senses in _look_up(layout, free, knows).items() if _share(senses) > 0.9]
        words = known if len(known) > 1 and not words else free if len(free) == 2 else words
    named = {pair: stem for pair, stem in twins(layout.names).items() if tags.isdisjoint(pair)}
    plain = [pair for pair, stem in named.items() if re.fullmatch(f"{TERM_NAME}s?|w", stem)]
    fitting = {*words, *(i for i in free if not any(layout.sample[i]))}
    found = [pair for pair in plain or named if fitting >= set(pair)] or plain
    if len(found) == 1:
        return found[0]
    if len(words) > 2:  # the columns that the graph knows, or at least that are full
        senses = _look_up(layout, words, knows)
        words = _best({i: _share(senses.get(i, layout.sample[i])) for i in words})
    # Conditions and kinds of relation repeat far more than the words of pairs do.
    varied = _best({i: len(set(layout.sample[i])) for i in words}) if len(words) > 2 else words
    if not layout.has_header and words[:2] == [0, 1] and not found:
        varied = [0, 1] if varied[:2] == [0, 1] else words
    if len(varied) == 2 and not found:
        return varied[0], varied[1]
    fault = f"{'more' if len(words) > 2 else 'fewer'} than two columns of words"
    raise layout.unclear(fault, "Choose two with --columns, by name or number")


def _pos_roles(layout: Layout, left: int, right: int, tags: list[int]) -> Roles:
    """Each word's tags: those named after it, or else those beside it, or else in its order."""
    marks = {i: re.sub(POS_NAME, "", layout.keys[i]) for i in tags}
    ends = {i: re.compile(f"^{mark}|{mark}$") for i, mark in marks.items() if mark}
    sides = [[i for i in ends if ends[i].search(layout.keys[word])] for word in (left, right)]
    if not tags or (len(tags) == 1 and len(sides[0]) == len(sides[1])):
        return {"pos": tags}
    if not any(sides) or max(map(len, sides)) > 1:
        beside = [[[left + step], [right + step]] for step in (1, -1)]
        in_order = [[tags[left > right]], [tags[left < right]]] if len(tags) == 2 else []
        sides = next((s for s in beside if set(tags) >= {*s[0], *s[1]}), in_order)
    if not sides:
        raise layout.unclear("several columns of tags", "Choose with --columns A,B,POS", tags)
    return {"left pos": sides[0], "right pos": sides[1]}


def _look_up(layout: Layout, columns: list[int], knows: Knows | None) -> dict[int, list[Any]]:
    """The synsets of the first cells of each column."""
    rows = min(200, 2 + _LOOKED_UP // (len(columns) or 1))
    terms = list({cell for i in columns for cell in layout.sample[i][:rows]})
    found = dict(zip(terms, knows(terms), strict=True)) if knows else {}
    return {i: [found[cell] for cell in layout.sample[i][:rows]] for i in columns if found}


def _share(values: Sequence[object]) -> float:
    return sum(map(bool, values)) / max(1, len(values))


def _best(merits: dict[int, float]) -> list[int]:
    """The best two columns, and any that comes near them."""
    second = sorted(merits.values())[-2]
    return [index for index, merit in merits.items() if merit == second or merit * 2 > second]
