"""Reads lines such as ``A > B > C``, each perhaps after an id."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from wngraph._base.home import say
from wngraph._base.tables import Tables
from wngraph.errors import SourceError
from wngraph.files import read_table
from wngraph.files.cells import name_key
from wngraph.ingestion.check import MOST_DEPTH
from wngraph.ingestion.readers import Hints
from wngraph.ingestion.readers.concepts import Concept, loose_key, taxonomy

Branch = tuple[Concept, Sequence[str]]  # what a row says of its last level, and all its levels

PATH_NAMES = ("path", "fullpath", "categorypath", "breadcrumb", "hierarchy", "taxonomy", "category")
# Google writes "1 - A > B", and Shopify "gid://shopify/TaxonomyCategory/ap-1 : A > B".
_ID = re.compile(r"(?:(\d+) *[,;|]|([\w.-]*\d[\w.-]*|\w+://\S+) +[-–:] ) *(.+)")
STEP = re.compile(r"(?<![-=])>")  # an arrow could as well point from child to parent
_SAMPLE = 200


def are_paths(head: str, hints: Hints) -> bool:
    """Whether a text starts as paths do. Their commas would mislead a table's reader."""
    from wngraph.ingestion.readers.columns import NAMES

    if hints.id or hints.parent or hints.levels or hints.separator:
        return False
    lines = [line.strip() for line in head.split("\n") if line.strip() and line[0] != "#"]
    for line in lines[:5]:
        cells = re.split("[\t,;|]", line.rstrip(",;"))
        if len(cells) > 1 and ">" not in line and any(name_key(cell) in NAMES for cell in cells):
            return False
    has_columns = any(re.search('\t|,"', line) for line in lines[:_SAMPLE])
    has_counts = all(re.search(r"[,;] *[\d.]+$", line) for line in lines[:_SAMPLE])
    return not (has_columns or has_counts) and any(map(STEP.search, lines))


def read(path: Path, hints: Hints) -> Tables:
    with read_table(path, header=False, separator="", encoding=hints.encoding) as table:
        rows = [(line, " ".join(cells[0].split())) for line, cells in table.rows()]
    rows = [(line, text) for line, text in rows if not text.startswith("#") or ">" in text]
    if titles := _titles(rows, hints.header):
        say(f"Passed over a title at {table.place(rows[0][0])}: {rows[0][1]:.60}")
    rows = rows[titles:]
    sample = [_ID.fullmatch(text) for _, text in rows[:_SAMPLE]]
    ids = [match[1] or match[2] for match in sample if match]
    has_ids = len(ids) > len(sample) / 2 and len(set(ids)) > len(ids) / 2
    split = splitter(text for _, text in rows)

    def branches() -> Iterator[Branch]:
        for line, text in rows:
            if not has_ids:
                yield Concept("", place=table.place(line)), split(text)
            elif match := _ID.fullmatch(text):
                yield Concept(match[1] or match[2], place=table.place(line)), split(match[3])
            else:
                raise SourceError(f"{table.place(line)} has no id, though other lines do.")

    return taxonomy(path.name, concepts_of(branches()))


def splitter(texts: Iterable[str]) -> Callable[[str], list[str]]:
    """Splits at ``>``. Where paths put spaces around it, one with none is text, as in ``>5 kg``."""
    spaced = tight = 0
    for text in texts:
        spaced, tight = spaced + (" > " in text), tight + (">" in text and " > " not in text)
    pattern = re.compile(r"\s>+(?:\s|$)" if spaced > tight else ">")
    return pattern.split


def _titles(rows: list[tuple[int, str]], header: bool | None) -> int:
    """How many first lines are a title or a header, and not tops that have no children."""
    count = 0
    for i, (line, text) in enumerate(rows[:5] if header is None else []):
        later = [other for _, other in rows[i + 1 :]]
        if ">" in text or _ID.fullmatch(text) or any(other.startswith(text) for other in later):
            break
        lacks_id = all(_ID.fullmatch(other) for other in later[:_SAMPLE])
        is_set_apart = bool(later) and rows[i + 1][0] > line + 1 and " " in text
        if name_key(text) in PATH_NAMES or lacks_id or is_set_apart:
            count = i + 1
    return count or bool(header)


@dataclass(eq=False, slots=True)
class _Node:
    path: str
    label: str
    parent: "_Node | None"
    row: Concept


def concepts_of(branches: Iterable[Branch]) -> Iterator[Concept]:
    """A concept for each path and each start of one. With no id given, its path is its id."""
    nodes: dict[tuple[_Node | None, str], _Node] = {}
    key_of = lru_cache(1 << 16)(loose_key)  # the upper levels come again and again
    for row, labels in branches:
        if len(labels) > MOST_DEPTH:
            raise SourceError(f"{row.place} is deeper than the limit of {MOST_DEPTH:,} levels.")
        node, implied = None, Concept("", place=row.place)
        for label in filter(str.strip, labels):
            if (key := (node, key_of(label))) not in nodes:
                label = " ".join(label.split())
                nodes[key] = _Node(
                    f"{node.path} > {label}" if node else label, label, node, implied
                )
            node = nodes[key]
        if node is None:
            if row.id:
                raise SourceError(f"{row.place} has an id, but no label.")
        elif not node.row.id:
            node.row = row
        elif row.id not in ("", node.row.id):
            raise SourceError(f"{row.place}: {node.path!r} already has an id, at {node.row.place}.")
    for node in nodes.values():
        yield node.row._replace(
            id=node.row.id or node.path,
            label=node.label,
            parents=[node.parent.row.id or node.parent.path] if node.parent else [],
            alias=node.path if node.row.id else "",
        )
