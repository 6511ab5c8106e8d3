"""Reads HPOA and GAF files: diseases with their phenotypes, and genes with their GO terms."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from wngraph._base.home import say
from wngraph.errors import InputError
from wngraph.files import open_text
from wngraph.files.cells import name_key
from wngraph.files.text import open_bytes


class Listing(NamedTuple):
    """Cells of members, each of which belongs to one of the named sets."""

    names: list[Any]
    rows: list[int]  # the set of each cell
    cells: list[Any]
    weights: list[Any] | None = None  # one for each cell
    labels: list[str] | None = None  # one for each set


class Format(NamedTuple):
    """The columns of a format of annotations."""

    name: int
    label: int
    qualifier: int
    term: int
    comment: str


HPOA = Format(0, 1, 2, 3, "#")
GAF = Format(1, 2, 3, 4, "!")
_HPOA_HEADER = ["databaseid", "diseasename", "qualifier", "hpoid"]


def is_hpoa(header: Sequence[str]) -> bool:
    return list(map(name_key, header[: len(_HPOA_HEADER)])) == _HPOA_HEADER


def format_of(path: Path) -> Format | None:
    """Told by the file's name, or by a GAF file's first line. A table's header tells the rest."""
    if found := {"hpoa": HPOA, "gaf": GAF}.get(
        path.name.lower().removesuffix(".gz").split(".")[-1]
    ):
        return found
    if not path.expanduser().is_file():  # a pipe can be read only once
        return None
    with open_bytes(path) as stream:
        return GAF if b"!gaf-version" in stream.peek()[:100].lower() else None


def read_annotations(path: Path, format: Format, encoding: str | None) -> Listing:
    with open_text(path, encoding) as lines:
        rows = (
            (number, line.split("\t", format.term + 1))
            for number, line in enumerate(lines, 1)
            if line.strip() and not line.lstrip('" ').startswith(format.comment)
        )
        return annotated(rows, format, str(path))


def annotated(rows: Iterable[tuple[int, Sequence[str]]], format: Format, label: str) -> Listing:
    """A set for each disease or gene in these numbered rows, without what is marked NOT."""
    names: dict[str, int] = {}
    listing, labels, negated = Listing([], [], []), [], 0
    for number, cells in rows:
        if len(cells) <= format.term or not (name := cells[format.name].strip(' "')):
            raise InputError(
                f"{label}, line {number}: expected an id and a term, in {format.term + 1} or more "
                "columns with tabs between them."
            )
        if name not in names:
            if is_hpoa(cells):
                continue
            names[name] = len(names)
            labels.append(cells[format.label].strip(' "'))
        if "NOT" in cells[format.qualifier].strip(' "').upper().split("|"):
            negated += 1
        else:
            listing.rows.append(names[name])
            listing.cells.append(cells[format.term].strip(' "\r\n'))
    if not names:
        raise InputError(f"{label} has no annotations.")
    if negated:
        say(f"Left out {negated:,} annotation(s) marked NOT.")
    return listing._replace(names=list(names), labels=labels)
