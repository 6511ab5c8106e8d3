"""Rows from a workbook: xlsx, xls or ods."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from wngraph._base.home import say
from wngraph.errors import InputError
from wngraph.files.delimited import Block

WORKBOOK_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# A number format that shows 11 as 011, or a range that ends in a far row or column.
_PADDED_OR_FAR = re.compile(rb'formatCode="00|<dimension ref="\w+:([A-Z]{3}|[A-Z]+\d{6})')
Sheets = dict[str, tuple[bool, Callable[[], Iterable[Sequence[Any]]]]]  # is it visible; its rows


def sheet_block(data: bytes, label: str, name: str | None) -> Block:
    """The numbered rows of the named sheet, or else of the first that holds a table."""
    try:
        sheets = _sparse_sheets(data) if _is_padded_or_far(data, label) else _dense_sheets(data)
        blocks = {
            title: _block(rows())
            for title, (is_visible, rows) in sheets.items()
            if (title.lower() == name.lower() if name else is_visible)
        }
    except InputError:
        raise
    except Exception as error:  # these libraries meet damage with errors of many kinds
        raise InputError(f"Cannot read {label} as a workbook: {error}.") from error
    if not blocks:
        raise InputError(f"{label} has no sheet {name!r}. It has: {', '.join(sheets)}.")
    tables = [t for t, (_, rows) in blocks.items() if sum(len(row) > 1 for row in rows) > 1]
    title = tables[0] if tables else max(blocks, key=lambda title: len(blocks[title][0]))
    if sum(bool(lines) for lines, _ in blocks.values()) > 1:
        say(f"{label} has several sheets. Reading {title!r}.")
    return blocks[title]


def _is_padded_or_far(data: bytes, label: str) -> bool:
    """calamine is ten times as quick as openpyxl, but has no formats, and stores empty cells."""
    if not data.startswith(WORKBOOK_MAGIC[0]):
        return False
    archive = zipfile.ZipFile(io.BytesIO(data))
    if not {"[Content_Types].xml", "content.xml"} & set(names := archive.namelist()):
        raise InputError(f"{label} is a zip of several files. Unpack it, and name one.")
    parts = [name for name in names if re.match(r"xl/(styles|worksheets/\w+)\.xml", name)]
    is_small = len(data) < 1 << 20
    found = (_PADDED_OR_FAR.search(archive.open(part).read(1 << 16)) for part in parts)
    return any(match and (is_small or not match[1]) for match in found)


def _dense_sheets(data: bytes) -> Sheets:
    import python_calamine as calamine

    def rows(name: str) -> Callable[[], Iterable[Sequence[Any]]]:
        return lambda: book.get_sheet_by_name(name, load_merged_cells=False).to_python(False)

    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    return {
        about.name: (about.visible == calamine.SheetVisibleEnum.Visible, rows(about.name))
        for about in book.sheets_metadata
        if about.typ == calamine.SheetTypeEnum.WorkSheet
    }


def _sparse_sheets(data: bytes) -> Sheets:
    import openpyxl

    def rows(sheet: Any) -> Callable[[], Iterator[Sequence[Any]]]:
        sheet.reset_dimensions()
        return lambda: (row and list(map(_as_shown, row)) for row in sheet.iter_rows())

    with warnings.catch_warnings(action="ignore"):  # of features that it would not save again
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    return {sheet.title: (sheet.sheet_state == "visible", rows(sheet)) for sheet in book.worksheets}


def _as_shown(cell: Any) -> Any:
    value = "" if cell.value is None or cell.data_type == "e" else cell.value
    if type(value) in (int, float) and re.fullmatch(r"00+(\.0+)?", mask := cell.number_format):
        shown = f"{value:0{len(mask)}.{len(mask.partition('.')[2])}f}"
        return shown if float(shown) == value else value
    return value


def _block(rows: Iterable[Sequence[Any]]) -> Block:
    """The rows that hold something, less their empty ends. A sheet stores 7 as 7.0."""
    lines, kept = [], []
    for line, row in enumerate(rows, 1):
        end = len(row)
        while end and row[end - 1] == "":
            end -= 1
        if end:
            lines.append(line)
            kept.append(
                [
                    int(v) if type(v) is float and v % 1 == 0 and abs(v) < 1e16 else v
                    for v in row[:end]
                ]
            )
    return lines, kept
