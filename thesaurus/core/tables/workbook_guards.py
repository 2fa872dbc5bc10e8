"""Measures a zipped workbook before Calamine opens it.

Calamine allocates the whole rectangle around the filled cells, with a copy of each text, and ends
the process if memory runs out. A file of a few hundred bytes can ask for all of it.
"""

import io
import re
import zipfile

from thesaurus.core.limits import shape_check, size_check

_FILLED_XLSX_CELL = re.compile(
    rb"""\sr=["']([A-Za-z]+)(\d{1,10})["'][^<>]*+(?<!/)><(?:\w+:)?[vif]"""
)
_SHARED_TEXT_USE = re.compile(rb"""\st=["']s["'][^<>]*+>\s*+<(?:\w+:)?v>(\d{1,10})""")
_ODS_ELEMENT = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?![\w-])([^>]*)>")
_ODS_COUNT = re.compile(rb"""(?:-repeated|text:c)\s*=\s*["']\+?0*(\d{1,18})""")


def workbook_check(data: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size_check(sum(part.file_size for part in archive.infolist()), name)
        sheets, shared = [], []
        for part in archive.infolist():
            content = _part_read(archive, part)
            if "worksheets/" in part.filename:
                sheets.append(content)
            elif part.filename.lower().endswith("sharedstrings.xml"):
                shared = [len(text) for text in re.split(rb"<(?:\w+:)?si\b", content)[1:]]
            elif part.filename == "content.xml":
                _ods_check(content, name)
    size = 0
    for sheet in sheets:
        _xlsx_shape_check(sheet, name)
        uses = (int(use[1]) for use in _SHARED_TEXT_USE.finditer(sheet))
        size += sum(shared[place] for place in uses if place < len(shared))
    size_check(size, name)


def _part_read(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    """Fails if the part is larger than it claims, and before it has all been unpacked."""
    # `zipfile` unpacks the other methods without a bound, and no workbook uses them.
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(part.filename)
    with archive.open(part) as file:
        return file.read(part.file_size + 1)


def _xlsx_shape_check(sheet: bytes, name: str) -> None:
    height, letters = 0, set()
    for cell in _FILLED_XLSX_CELL.finditer(sheet):
        letters.add(cell[1])
        height = max(height, int(cell[2]))
    shape_check(height, max(map(_column_number, letters), default=0), name)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters[:4].upper()[::-1]))


def _ods_check(content: bytes, name: str) -> None:
    """Rows, cells and spaces may each say how often they repeat. Empty ones at the end are free."""
    size = earlier_cells = row = column = height = width = 0
    row_repeats = 1
    elements = _ODS_ELEMENT.finditer(content)
    following = next(elements, None)
    while element := following:
        following = next(elements, None)
        repeats = max(map(int, _ODS_COUNT.findall(element[2])), default=1)
        if element[1] == b"table":
            earlier_cells += height * width
            row = height = width = 0
        elif element[1] == b"table-row":
            row, column, row_repeats = row + repeats, 0, repeats
        else:
            column += repeats
            if b":value" in element[2] or b"-value" in element[2] or b":formula" in element[2]:
                cell = content[element.end() : following and following.start()]
                spaces = sum(map(int, _ODS_COUNT.findall(cell)))
                size += (len(element[0]) + len(cell) + spaces) * repeats * row_repeats
                height, width = row, max(width, column)
                shape_check(height, width, name, cells=earlier_cells + height * width)
    size_check(size, name)
