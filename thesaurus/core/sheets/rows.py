"""Reads the labels, notes and mappings in a row, each in its column's language."""

import re
from collections import Counter

from thesaurus.core.iris import iri_read
from thesaurus.core.sheets.cells import (
    LABEL_ROLES,
    MATCH_ROLES,
    NOTE_ROLES,
    UNTAGGED,
    Column,
    items_split,
    language_of,
)
from thesaurus.core.tables.cell_text import cell_items, cell_text, note_text
from thesaurus.core.tables.columns import Columns, data_rows, header_row
from thesaurus.core.tables.headers import Role, heading_read
from thesaurus.core.tables.reader import Row, Table
from thesaurus.core.vocabulary import PREFERRED, Match, Text, language_choose

_TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{1,8}){0,3}")


def column_meanings(table: Table, columns: Columns) -> dict[int, Column]:
    """Those that were given a role, and those whose heading has a language."""
    headings = dict(enumerate(map(heading_read, header_row(table, columns).cells)))
    tagged = {i: (h.role, h.language) for i, h in headings.items() if h and h.language}
    return tagged | {i: (role, tagged.get(i, (role, ""))[1]) for role, i in columns.roles.items()}


class RowReader:
    def __init__(self, table: Table, columns: Columns, language: str | None) -> None:
        self._roles = columns.roles
        self._texts = {
            column: (role, tag)
            for column, (role, tag) in column_meanings(table, columns).items()
            if role in LABEL_ROLES or role in NOTE_ROLES
        }
        self._matches = {
            kind: self._roles[r] for r, kind in MATCH_ROLES.items() if r in self._roles
        }
        if Role.LANGUAGE in self._roles:
            tags = Counter(self._row_tag(row) for row in data_rows(table, columns))
        else:
            tags = Counter(tag for role, tag in self._texts.values() if role == Role.TERM)
        tags[""] += tags.pop(UNTAGGED, 0)
        self.language = language or language_choose(tags)
        self._is_export = columns.is_export

    def texts(self, row: Row, fallback: str) -> tuple[list[Text], list[Text]]:
        """The labels, the main one first, and the notes. `fallback` stands in for the term cell."""
        labels: list[Text] = []
        notes: list[Text] = []
        if fallback and not row.cell(self._roles.get(Role.TERM)).strip():
            labels.append(Text(PREFERRED, self.language, fallback))
        for column, (role, tag) in self._texts.items():
            if not (cell := row.cell(column)):
                continue
            if column == self._roles.get(Role.TERM):
                items, tag = [cell], tag or self._row_tag(row)
            elif self._is_export:
                items = items_split(cell)
            else:  # people list synonyms with semicolons or line breaks too
                items = [cell] if role in (Role.TERM, *NOTE_ROLES) else cell_items(cell, "|;\n")
            language = language_of(tag, self.language)
            if role in NOTE_ROLES:
                notes += (Text(NOTE_ROLES[role], language, x) for x in map(note_text, items) if x)
            else:
                labels += (Text(LABEL_ROLES[role], language, x) for x in map(cell_text, items) if x)
        labels.sort(key=lambda label: (label.kind != PREFERRED, label.language != self.language))
        return labels if labels and labels[0].kind == PREFERRED else [], notes

    def mappings(self, row: Row) -> list[Match]:
        """An item that is no IRI gives a match with an empty one."""
        return [
            Match(kind, iri_read(item, any_scheme=True))
            for kind, column in self._matches.items()
            for item in cell_items(row.cell(column), r"|\s")
        ]

    def _row_tag(self, row: Row) -> str:
        tag = row.cell(self._roles.get(Role.LANGUAGE)).strip().lower()
        return tag if tag and _TAG.fullmatch(tag) else ""
