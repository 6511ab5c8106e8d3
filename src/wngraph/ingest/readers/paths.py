"""Reads lines such as ``A > B > C``, each perhaps after an id."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from wngraph.errors import SourceError
from wngraph.files import read_table
from wngraph.files.cells import name_key
from wngraph.home import say
from wngraph.ingest.check import MOST_DEPTH
from wngraph.ingest.readers import Hints
from wngraph.ingest.readers.concepts import Concept, taxonomy
from wngraph.ingest.tables import Tables

Branch = tuple[str, str, Sequence[str]]  # a place, an id or "", and the labels from the top down

PATH_NAMES = ("path", "fullpath", "categorypath", "breadcrumb", "hierarchy", "taxonomy", "category")
# Google writes "1 - A > B", and Shopify "gid://shopify/TaxonomyCategory/ap-1 : A > B".
_ID = re.compile(r"(?:(\d+) *[,;|]|([\w.-]*\d[\w.-]*|\w+://\S+) +[-–:] ) *(.+)")
_SAMPLE = 200


def are_paths(head: str, hints: Hints) -> bool:
    """Whether a text starts as paths do. Their commas would mislead a table's reader."""
    from wngraph.ingest.readers.columns import NAMES

    if hints.id or hints.parent or hints.levels or hints.separator:
        return False
    lines = [line.strip() for line in head.split("\n") if line.strip() and line[0] != "#"]
    for line in lines[:5]:
        cells = re.split("[\t,;|]", line.rstrip(",;"))
        if len(cells) > 1 and ">" not in line and any(name_key(cell) in NAMES for cell in cells):
            return False
    has_columns = any("\t" in line or '","' in line or ',"' in line for line in lines[:_SAMPLE])
    return not has_columns and any(">" in line for line in lines)


def read(path: Path, hints: Hints) -> Tables:
    with read_table(path, header=False, separator="", encoding=hints.encoding) as table:
        rows = [(line, cells[0]) for line, cells in table.rows() if not cells[0].startswith("#")]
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
                yield table.place(line), "", split(text)
            elif match := _ID.fullmatch(text):
                yield table.place(line), match[1] or match[2], split(match[3])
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


def concepts_of(branches: Iterable[Branch]) -> Iterator[Concept]:
    """A concept for each path and each start of one. With no id given, its path is its id."""
    found: dict[str, list[str]] = {}  # path -> id, label, parent's path, place
    for place, id_, labels in branches:
        labels = [" ".join(words) for label in labels if (words := label.split())]
        if len(labels) > MOST_DEPTH:
            raise SourceError(f"{place} is deeper than the limit of {MOST_DEPTH:,} levels.")
        if not labels:
            continue
        path = whole = " > ".join(labels)
        while labels and path not in found:
            label = labels.pop()
            found[path] = ["", label, parent := path[: -len(label) - 3], place]
            path = parent
        if id_:
            if (earlier := found[whole])[0] not in ("", id_):
                raise SourceError(f"{place}: {whole!r} already has an id, at {earlier[3]}.")
            earlier[0], earlier[3] = id_, place
    for path, (id_, label, parent, place) in found.items():
        parents = [found[parent][0] or parent] if parent else []
        yield Concept(id_ or path, label, parents, place, alias=path if id_ else "")
