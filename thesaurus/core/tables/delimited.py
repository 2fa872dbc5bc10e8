"""Splits text into cells, and tells a table from a list whose terms happen to hold commas."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from thesaurus.core.errors import InputError
from thesaurus.core.tables.headers import heading_read, headings_count

PLAIN_LIST = ""
SEPARATORS = ("\t", ";", ",", "|")
LINE_LIMIT = 1_000_000

_DECLARATION = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)
_SAMPLE_CHARACTERS = 100_000
_TOP_ROWS = 20

csv.field_size_limit(LINE_LIMIT)  # its default would refuse a long note as an unclosed quotation


def separator_guess(text: str, name: str) -> str:
    if declared := _DECLARATION.match(text):
        return declared[1]
    sample = io.StringIO(text[:_SAMPLE_CHARACTERS], newline="")
    lines = list(islice((line.rstrip("\r\n") for line in sample if line.strip()), 500))
    split = {mark: [_line_split(line, mark) for line in lines] for mark in SEPARATORS}

    # A header settles it: two known names, or one name in the first line that has several cells.
    for least in (2, 1):
        for mark, rows in split.items():
            top = [cells for cells in rows[:_TOP_ROWS] if len(cells) > 1]
            if least == 1:
                top = [cells for cells in top[:1] if _is_separated(rows, mark, name, share=0.5)]
            if any(headings_count(cells) >= least for cells in top):
                return mark
    if lines and heading_read(lines[0]):
        return PLAIN_LIST
    return next(
        (mark for mark, rows in split.items() if _is_separated(rows, mark, name, share=0.8)),
        PLAIN_LIST,
    )


def records_read(text: str, separator: str, name: str) -> Iterator[tuple[int, list[str]]]:
    """Each record's first line and its cells. A `sep=` line is an instruction, not a record."""
    lines = io.StringIO(text, newline="")
    skipped = 0
    if _DECLARATION.match(text):
        next(lines)
        skipped = 1
    current = ""

    def watched() -> Iterator[str]:
        nonlocal current
        for current in lines:
            if len(current) > LINE_LIMIT:
                raise InputError(f"{name} has a line of more than {LINE_LIMIT:,} characters.")
            yield current

    mark = separator or "\x1f"  # a control character, which no label may hold
    spaced = f'{mark} "' in text[:_SAMPLE_CHARACTERS]
    reader = csv.reader(watched(), delimiter=mark, strict=True, skipinitialspace=spaced)
    while True:
        start = reader.line_num + 1
        try:
            yield start + skipped, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if reader.line_num > start or current.count('"') % 2:
                raise InputError(
                    f'{name}, line {start + skipped}: a quotation mark (") opens a cell and is '
                    "never closed. Close it or remove it."
                ) from error
            yield start + skipped, _line_split(current.rstrip("\r\n"), mark)


def _line_split(line: str, mark: str) -> list[str]:
    """Quotes count only around a whole cell, so `"Weird Al" Yankovic` keeps its own."""
    end = re.escape(mark)
    cells = re.findall(rf'(?: *+"((?:[^"]|"")*+)" *|([^{end}]*)){end}', line + mark)
    return [quoted.replace('""', '"') or bare for quoted, bare in cells]


def _is_separated(rows: list[list[str]], mark: str, name: str, *, share: float) -> bool:
    """Whether `mark` makes columns of these rows, and is not just punctuation in their terms."""
    divided = [cells for cells in rows if len(cells) > 1]
    if not divided:
        return False
    if mark == "\t":
        return True  # no term holds a tab
    _, regular = Counter(map(len, divided)).most_common(1)[0]
    if regular < share * (len(rows) - 1) or 2 * regular <= len(rows):
        return False
    # "Paris, France" is prose and "1,2-dioxane" is chemistry; programs write neither.
    punctuation = sum(
        cells[1].startswith(" ") or (cells[0][-1:] + cells[1][:1]).isdigit() for cells in divided
    )
    return 2 * punctuation <= len(divided) or name.lower().endswith(".csv")
