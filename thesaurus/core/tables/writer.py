"""Writes rows as CSV or xlsx, so that a spreadsheet program shows text as text."""

import codecs
import csv
import re
from collections.abc import Iterable, Sequence
from typing import IO

from thesaurus.core.errors import InputError

Cell = str | float | Sequence[str] | None

LIST_SEPARATOR = " | "
_XLSX_CELL_LIMIT = 32_767
# Cells already behind apostrophes get one more, so that `unguard` is an exact inverse.
_FORMULA = re.compile(r"'*(?![+-]\d+(?:[.,]\d+)?\Z)[=+\-@\t\r]")


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet program would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def csv_write(
    file: IO[bytes],
    rows: Iterable[Sequence[Cell]],
    *,
    delimiter: str = ",",
    mark_encoding: bool = True,
) -> None:
    """Write UTF-8. Excel needs the byte order mark to see that; a pipe is better off without."""
    text = codecs.getwriter("utf-8-sig" if mark_encoding else "utf-8")(file)
    csv.writer(text, delimiter=delimiter).writerows(
        [guard(cell) if isinstance(cell, str) else cell for cell in map(cell_flat, row)]
        for row in rows
    )


def xlsx_write(file: IO[bytes], rows: Iterable[Sequence[Cell]]) -> None:
    import xlsxwriter  # slow to import, and most commands print CSV

    with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        sheet = book.add_worksheet("Terms")
        for line, row in enumerate(rows):
            for column, cell in enumerate(map(cell_flat, row)):
                if isinstance(cell, int | float):
                    sheet.write_number(line, column, cell)
                elif cell:
                    if len(cell) > _XLSX_CELL_LIMIT:  # xlsxwriter would cut it short
                        raise InputError(
                            f"A cell of row {line + 1:,} has more than {_XLSX_CELL_LIMIT:,} "
                            "characters, which xlsx cannot hold. Export as CSV."
                        )
                    sheet.write_string(line, column, cell)


def cell_flat(cell: Cell) -> str | float | None:
    return cell if isinstance(cell, str | int | float | None) else LIST_SEPARATOR.join(cell)
