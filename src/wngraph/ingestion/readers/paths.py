"""Reads lines such as ``A > B > C``, each perhaps after an id."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path

from wngraph._base.home import say
from wngraph._base.tables import Tables
from wngraph.errors import SourceError
from wngraph.files import read_table
from wngraph.files.cells import name_key
from wngraph.ingestion.check import MOST_DEPTH
from wngraph.ingestion.hints import Hints
from wngraph.ingestion.readers.columns import NAMES, PATH_NAME, has_step
from wngraph.ingestion.readers.concepts import Concept, loose_key, taxonomy

Branch = tuple[Concept, Sequence[str]]  # what a row says of its last level, and all its levels

# Google writes "1 - A > B", and Shopify "gid://shopify/TaxonomyCategory/ap-1 : A > B".
_ID = re.compile(r"(?:(\d+) *[,;|]|([\w.-]*\d[\w.-]*|\w+://\S+) +[-–:] ) *(.+)")


def are_paths(head: str, hints: Hints) -> bool:
    """Whether a text starts as paths do. Their commas would mislead a table's reader."""
    lines = [line.strip() for line in head.split("\n") if line.strip() and line[0] != "#"][:200]
    for line in lines[:5]:
        keys = list(map(name_key, re.split("[\t,;|]", line.rstrip(",;"))))
        if len(keys) > 1 and ">" not in line and any(re.fullmatch(NAMES, key) for key in keys):
            return False
    rest = [match[3] if (match := _ID.fullmatch(line)) else line for line in lines]
    is_table = all(re.search(r"[,;] *[\d.]+$", line) for line in lines)
    if all(re.search(r"[,;|](\S|$)", line) for line in rest):  # real paths would share their tops
        tops = {line.partition(">")[0].strip() for line in rest}
        is_table |= len(tops) == len(rest) > 2 or not all(map(has_step, rest[1:]))
    is_table |= any(re.search('\t|[,;]"', line) for line in lines)
    is_told = hints.id or hints.parent or hints.levels or hints.separator
    return not (is_table or is_told) and any(map(has_step, head.split("\n")))


def read(path: Path, hints: Hints) -> Tables:
    with read_table(path, header=False, separator="", encoding=hints.encoding) as table:
        rows = [(line, " ".join(cells[0].split())) for line, cells in table.rows()]
    rows = [(line, text) for line, text in rows if not text.startswith("#") or ">" in text]
    table.skipped["comments"] = table.read - len(rows)
    titles = _titles(rows, hints.header)
    table.layout.titles += [(line, [text]) for line, text in rows[:titles]]
    table.report()
    rows = rows[titles:]
    ids = [match[1] or match[2] for _, text in rows[:200] if (match := _ID.fullmatch(text))]
    has_ids = len(set(ids)) > len(ids) / 2 > len(rows[:200]) / 4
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
    spaced = sum(1 if " > " in text else -(">" in text) for text in texts)
    return re.compile(r"\s>+(?:\s|$)" if spaced > 0 else ">").split


@lru_cache(1 << 16)  # the upper levels come again and again
def typed_key(label: str) -> str:
    """The same for a word however it was typed, but not for symbols such as MW and mW."""
    return label if len(label) <= 2 or re.match("[a-z][A-Z]", label) else loose_key(label)


def concepts_of(branches: Iterable[Branch]) -> Iterator[Concept]:
    """A concept for each path and each start of one. With no id given, its path is its id.

    Each row's own spelling makes a concept. A start that has no row may be typed in other ways.
    """
    tidy = cache(lambda text: " ".join(text.split()))
    rows = [(row, [*filter(None, map(tidy, texts))]) for row, texts in branches]
    own = {" > ".join(labels) for _, labels in rows}
    deepest = max((len(labels) for _, labels in rows), default=0)
    nodes: dict[str, tuple[str, str, str]] = {}  # by path: its label, parent's path and first place
    told: dict[str, Concept] = {}
    alike: dict[tuple[str, str], str] = {}
    merged = set()
    for row, labels in rows:
        if len(labels) > MOST_DEPTH:
            raise SourceError(f"{row.place} is deeper than the limit of {MOST_DEPTH:,} levels.")
        if row.id and not labels:
            raise SourceError(f"{row.place} has an id, but no label.")
        start = " > ".join(labels[:-1])
        path, done = (start, len(labels) - 1) if start in nodes else ("", 0)
        for depth, label in enumerate(labels[done:], done + 1):
            parent, path = path, f"{path} > {label}" if path else label
            if path not in nodes:
                first = depth < deepest and alike.setdefault((parent, typed_key(label)), path)
                if first and first != path and path not in own and depth < len(labels):
                    merged.add(f"{label!r} for {nodes[path := first][0]!r}")
                nodes.setdefault(path, (label, parent, row.place))
        if labels and not (earlier := told.setdefault(path, row)).id:
            told[path] = row
        elif labels and row.id not in ("", earlier.id):
            raise SourceError(f"{row.place}: {path!r} already has an id, at {earlier.place}.")
    if merged:
        say(f"Took {', '.join(sorted(merged)):.200}.")
    for path, (label, parent, place) in nodes.items():
        row = told.get(path) or Concept("", place=place)
        parents = [(parent in told and told[parent].id) or parent] if parent else []
        rest = row.place, row.synonyms, row.definition, row.id and path, row.is_obsolete
        yield Concept(row.id or path, label, parents, *rest)


def _titles(rows: list[tuple[int, str]], header: bool | None) -> int:
    """How many first lines are a title or a header, and not tops that have no children."""
    count = 0
    for i, (line, text) in enumerate(rows[:5] if header is None else []):
        later = [other for _, other in rows[i + 1 :]]
        if ">" in text or _ID.fullmatch(text) or any(other.startswith(text) for other in later):
            break
        is_set_apart = bool(later) and rows[i + 1][0] > line + 1 and " " in text
        lacks_id = all(map(_ID.fullmatch, later[:200]))
        if re.fullmatch(PATH_NAME, name_key(text)) or lacks_id or is_set_apart:
            count = i + 1
    return count or bool(header)
