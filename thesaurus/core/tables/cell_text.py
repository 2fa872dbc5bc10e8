"""Turns what was typed in a cell into labels and notes."""

import re

from thesaurus.core.language import tidy
from thesaurus.core.limits import LABEL_LIMIT

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")


def cell_text(cell: str) -> str:
    """A cell as one line, without the invisible characters that come with copying from the web."""
    return tidy(cell if cell.isascii() else _INVISIBLE.sub("", cell))


def cell_items(cell: str, separators: str = "|") -> list[str]:
    """The different things that a cell lists."""
    items = map(cell_text, re.split(f"[{separators}]", cell) if separators else [cell])
    return list(dict.fromkeys(filter(None, items)))


def note_text(cell: str) -> str:
    return _CONTROL.sub(" ", cell).strip()


def label_problem(label: str) -> str:
    if len(label) > LABEL_LIMIT:
        return f"“{label[:30]}…” is longer than {LABEL_LIMIT} characters."
    if control := _CONTROL.search(label):
        return f"A label holds the control character U+{ord(control[0]):04X}."
    if "??" in label and not any(map(str.isalnum, label)):
        return f"“{label:.30}” has lost its letters. Save the original as xlsx or as CSV UTF-8."
    return ""
