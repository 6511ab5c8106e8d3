"""Rows from a workbook: xlsx, xls or ods."""

import io
from collections.abc import Iterator
from typing import Any

from wngraph._base.home import say
from wngraph.errors import InputError
from wngraph.files.delimited import Block

WORKBOOK_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def sheet_blocks(data: bytes, label: str, name: str | None) -> Iterator[Block]:
    """The numbered rows of the named sheet, or else of the first that holds a table."""
    import python_calamine as calamine

    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        if name is None:
            visible = calamine.SheetVisibleEnum.Visible
            sheets = [
                book.get_sheet_by_name(about.name, load_merged_cells=False)
                for about in book.sheets_metadata
                if about.visible == visible and about.typ == calamine.SheetTypeEnum.WorkSheet
            ]
            tables = [sheet for sheet in sheets if sheet.width > 1 and sheet.height > 1]
            sheet = tables[0] if tables else max(sheets, key=lambda sheet: sheet.height)
            if sum(other.height > 0 for other in sheets) > 1:
                say(f"{label} has several sheets. Reading {sheet.name!r}.")
        else:
            matches = [found for found in book.sheet_names if found.lower() == name.lower()]
            if not matches:
                raise InputError(
                    f"{label} has no sheet {name!r}. It has: {', '.join(book.sheet_names)}."
                )
            sheet = book.get_sheet_by_name(matches[0], load_merged_cells=False)
    except calamine.CalamineError as error:
        raise InputError(f"Cannot read {label} as a workbook: {error}.") from error
    if sheet.height:
        for number, row in enumerate(sheet.iter_rows(), 1):
            yield [number], [[_whole(value) for value in row]]


def _whole(value: Any) -> Any:
    """A sheet stores 7 as 7.0."""
    return (
        int(value) if type(value) is float and value.is_integer() and abs(value) < 1e16 else value
    )
