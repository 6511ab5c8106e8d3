"""Reads a GAF file, which lists the GO terms of genes. It has fixed columns and no header."""

import re
from pathlib import Path

from wngraph.errors import InputError
from wngraph.files import open_text
from wngraph.files.text import open_bytes

_VERSION = re.compile(rb"^\W*!\s*gaf-version", re.IGNORECASE | re.MULTILINE)
_COLUMNS = {"set": 1, "label": 2, "qualifier": 3, "member": 4}
_WIDTH = max(_COLUMNS.values()) + 1


def is_gaf(path: Path) -> bool:
    """Told by the file's name or by its opening comments."""
    if path.name.lower().endswith((".gaf", ".gaf.gz")):
        return True
    if not path.expanduser().is_file():  # a pipe can be read only once
        return False
    with open_bytes(path) as stream:
        return _VERSION.search(stream.peek()) is not None


def read_gaf(path: Path, encoding: str | None) -> tuple[list[int], dict[str, list[str]]]:
    """The line of each annotation, and the columns that make sets, by their role."""
    numbers, columns = [], {role: list[str]() for role in _COLUMNS}
    with open_text(path, encoding) as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip() or line.lstrip('" ').startswith("!"):
                continue
            if len(cells := line.split("\t", _WIDTH)) < _WIDTH:
                raise InputError(
                    f"{path}, line {number}: GAF has {_WIDTH} or more columns, parted by tabs."
                )
            numbers.append(number)
            for role, place in _COLUMNS.items():
                columns[role].append(cells[place].strip(' "\r\n'))
    return numbers, columns
