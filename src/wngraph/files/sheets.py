"""Rows from a workbook: xlsx, xls or ods."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from wngraph._base.home import say
from wngraph.errors import InputError
from wngraph.files.delimited import Block

WORKBOOK_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# A number format that shows 11 as 011, or a range that ends in a far row or column.
_PADDED_OR_FAR = re.compile(rb'formatCode="00|<dimension ref="\w+:([A-Z]{3}|[A-Z]+\d{6})')


def sheet_block(data: bytes, label: str, name: str | None) -> Block:
    """The numbered rows of the named sheet, or else of the first that holds a table."""
    try:
        sheets = {title: _block(rows) for title, shown, rows in _sheets(data) if shown or name}
    except Exception as error:  # these libraries meet damage with errors of many kinds
        raise InputError(
            f"Cannot read {label} as a workbook, or a zip of one file: {error}."
        ) from error
    if not (titles := [title for title in sheets if title.lower() == (name or title).lower()]):
        raise InputError(f"{label} has no sheet {name!r}. It has: {', '.join(sheets)}.")
    tables = [title for title in titles if sum(len(row) > 1 for row in sheets[title][1]) > 1]
    title = tables[0] if tables else max(titles, key=lambda title: len(sheets[title][0]))
    if sum(bool(sheets[other][0]) for other in titles) > 1:
        say(f"{label} has several sheets. Reading {title!r}.")
    return sheets[title]


def _sheets(data: bytes) -> Iterator[tuple[str, bool, Iterable[Sequence[Any]]]]:
    """Each sheet's name, whether it is visible, and its rows."""
    import python_calamine as calamine

    if _needs_openpyxl(data):
        import openpyxl

        with warnings.catch_warnings(action="ignore"):  # of features that it would not save again
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in book.worksheets:
            sheet.reset_dimensions()
            rows = (list(map(_as_shown, row)) for row in sheet.iter_rows())
            yield sheet.title, sheet.sheet_state == "visible", rows
        return
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in book.sheets_metadata:
        if about.typ == calamine.SheetTypeEnum.WorkSheet:
            cells = book.get_sheet_by_name(about.name, load_merged_cells=False).to_python(False)
            yield about.name, about.visible == calamine.SheetVisibleEnum.Visible, cells


def _needs_openpyxl(data: bytes) -> bool:
    """calamine is far quicker, but knows no number formats, and stores every empty cell."""
    if not data.startswith(WORKBOOK_MAGIC[0]):
        return False
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = filter(re.compile(r"xl/(styles|worksheets/\w+)\.xml").match, archive.namelist())
    found = (_PADDED_OR_FAR.search(archive.open(part).read(1 << 16)) for part in parts)
    return any(match and (len(data) < 1 << 20 or not match[1]) for match in found)


def _as_shown(cell: Any) -> Any:
    value = "" if cell.value is None or cell.data_type == "e" else cell.value
    if type(value) in (int, float) and re.fullmatch(r"00+(\.0+)?", mask := cell.number_format):
        shown = f"{value:0{len(mask)}.{len(mask.partition('.')[2])}f}"
        return shown if float(shown) == value else value
    return value


def _block(rows: Iterable[Sequence[Any]]) -> Block:
    """The rows that hold something, less their empty ends. A sheet stores 7 as 7.0."""
    kept = {}
    for line, row in enumerate(rows, 1):
        if end := next((end for end in range(len(row), 0, -1) if row[end - 1] != ""), 0):
            kept[line] = [int(v) if type(v) is float and v % 1 == 0 else v for v in row[:end]]
    return list(kept), list(kept.values())
