"""Reads the sheet of terms from an xlsx, xls or ods workbook."""

import datetime
import io

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

from thesaurus.core.errors import InputError
from thesaurus.core.limits import shape_check
from thesaurus.core.tables.headers import headings_count
from thesaurus.core.tables.workbook_guards import workbook_check
from thesaurus.core.unpacking import ZIP_ERRORS

_ZIP_SIGNATURE = b"PK\x03\x04"
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"

Sheet = list[list[str]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP_SIGNATURE, _XLS_SIGNATURE))


def sheet_read(data: bytes, name: str) -> tuple[Sheet, str]:
    """The likeliest sheet, and a doubt if another could as well be meant."""
    try:
        if data.startswith(_ZIP_SIGNATURE):
            workbook_check(data, name)
        sheets = _sheets_read(data, name)
    except (CalamineError, *ZIP_ERRORS) as error:
        raise InputError(
            f"{name} cannot be read as a spreadsheet: it is damaged, has a password or is "
            "another kind of file. Save it as xlsx, ods or CSV."
        ) from error
    headed = [title for title, rows in sheets.items() if any(map(headings_count, rows[:20]))]
    first, *others = headed or list(sheets) or [""]
    doubt = (
        f"Only the sheet “{first}” of {name} is read, but “{others[0]}” may hold terms too. "
        "Save each sheet as a file of its own."
        if others
        else ""
    )
    return sheets.get(first, []), doubt


def _sheets_read(data: bytes, name: str) -> dict[str, Sheet]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = {}
    cells = 0
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            continue
        try:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
            merged = sheet.merged_cell_ranges
        except MergedCellsNotSupported:  # ods
            sheet, merged = book.get_sheet_by_name(about.name, load_merged_cells=False), []
        if sheet.end:
            height, width = sheet.end[0] + 1, sheet.end[1] + 1
            cells += height * width
            shape_check(height, width, name, cells=cells)
            sheets[about.name] = [
                [cell if isinstance(cell, str) else _cell_text(cell) for cell in row]
                for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)
            ]
            _merged_fill(sheets[about.name], merged)
    return sheets


def _merged_fill(rows: Sheet, merged: list[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A domain in a cell that is merged down several rows belongs to each of them."""
    done: dict[int, int] = {}  # so that overlapping ranges cannot take quadratic time
    for (top, column), (bottom, _) in sorted(merged):
        if done.get(column, -1) < top < len(rows) and column < len(rows[top]):
            done[column] = bottom
            for row in rows[top + 1 : bottom + 1]:
                if any(row):
                    row[column] = rows[top][column]


def _cell_text(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"  # what a spreadsheet shows: 7, not 7.0
        case datetime.datetime() if value.time() == datetime.time():
            return str(value.date())
        case CellError():
            return value.value
    return str(value)
