"""Reads CSV, TSV, plain lists and workbooks into rows of text, exactly as they were typed."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from thesaurus.core.decoding import text_decode
from thesaurus.core.errors import InputError
from thesaurus.core.limits import shape_check
from thesaurus.core.tables.delimited import PLAIN_LIST, records_read, separator_guess
from thesaurus.core.tables.workbooks import is_workbook, sheet_read
from thesaurus.core.tables.writer import unguard
from thesaurus.core.unpacking import unpacked


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        """The text in a column, which short rows and absent columns leave empty."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def is_empty(self) -> bool:
        """Also true of the ``` lines around a table copied from a chat or a wiki."""
        text = "".join(self.cells).strip()
        return not text or text.startswith("```")


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    """Every row of the file, titles and empty ones too. Rows may differ in length."""
    delimiter: str
    """What to write the table back with: its own separator, or a comma if it had none."""
    width: int
    name: str = "The file"
    doubt: str = ""
    """Set when the file holds more than this table."""
    is_sheet: bool = False
    """It is from a workbook, and so has no separator."""

    @classmethod
    def of(cls, cells: list[list[str]], name: str) -> Self:
        """For rows that came in no file. They are all as wide as the first."""
        return cls([Row(*row) for row in enumerate(cells, 1)], ",", len(cells[0]), name)


def table_read(data: bytes, name: str, *, separator: str | None = None) -> Table:
    """Read a file or pasted text. `separator` overrules the guess; "" means one term a line."""
    data, name = unpacked(data, name)
    records: Iterable[tuple[int, list[str]]]
    if is_sheet := is_workbook(data):
        sheet, doubt = sheet_read(data, name)
        records, separator = enumerate(sheet, 1), PLAIN_LIST
    else:
        text, doubt = text_decode(data, name), ""
        if separator is None:
            separator = separator_guess(text, name)
        records = records_read(text, separator, name)

    rows: list[Row] = []
    width = 0
    for line, cells in records:
        if len(cells) > width or not len(rows) % 1024:
            width = max(width, len(cells))
            shape_check(len(rows) + 1, width, name)
        if "'" in (joined := "".join(cells)):
            cells = [unguard(cell) for cell in cells]
        if "\0" in joined:  # rows are kept, and PostgreSQL stores any control character but this
            cells = [cell.replace("\0", "\N{SUBSTITUTE}") for cell in cells]
        rows.append(Row(line, cells))
    if all(row.is_empty for row in rows):
        raise InputError(f"{name} is empty.")
    return Table(rows, separator or ",", width, name, doubt, is_sheet)
