"""What a curator changed in the rows of an export that has come back to its own thesaurus."""

from collections.abc import Iterator
from dataclasses import dataclass

from thesaurus.core.merging import Aspect, aspects_of
from thesaurus.core.sheets.cells import (
    LABEL_ROLES,
    LINK_ROLES,
    MATCH_ROLES,
    NOTE_ROLES,
    Column,
    language_of,
)
from thesaurus.core.sheets.fingerprints import STATE, Fingerprint, state_items
from thesaurus.core.sheets.rows import column_meanings
from thesaurus.core.tables.columns import Columns, Entry, data_rows, entries
from thesaurus.core.tables.headers import Role
from thesaurus.core.tables.reader import Row, Table
from thesaurus.core.vocabulary import PREFERRED, Concept

DOMAINS = Aspect("domains")
_MARKS = {Role.ASSIGNED_BY, Role.STATE}
_FIELDS = {
    **LINK_ROLES,
    **dict.fromkeys(MATCH_ROLES, "mappings"),
    Role.ID: "notation",
    Role.STATE: "deprecated",
    Role.DOMAIN: DOMAINS.field,
}


@dataclass(frozen=True, slots=True)
class Returned:
    fingerprint: Fingerprint
    changed: set[Column]

    @property
    def roles(self) -> set[Role]:
        return {role for role, _ in self.changed}

    def revisions(
        self, new: Concept, local: Concept | None, state: str, language: str
    ) -> dict[Aspect, bool]:
        """The aspects that the file changes, each with whether it has changed here too."""
        if not self.changed:
            return {}
        held, theirs = self.fingerprint.held, aspects_of(new)
        ours = aspects_of(local) if local else {}
        stale = {
            aspect: not held(aspect, ours.get(aspect, ()))
            for aspect in self._aspects(new, local or new, language)
            if not held(aspect, theirs.get(aspect, ()))
        }
        if DOMAINS in stale:
            stale[DOMAINS] |= not held(STATE, state_items(state))
            if state == "approved" and new.domains:  # in bulk, which gives way to a person's choice
                stale[DOMAINS] = False
        return stale

    def _aspects(self, new: Concept, local: Concept, language: str) -> Iterator[Aspect]:
        for role, tag in self.changed:
            if role in _MARKS and new.domains:  # a guess may have been made a choice
                yield DOMAINS
            if role in (Role.TERM, Role.LANGUAGE) and not tag:
                yield Aspect("labels", PREFERRED, new.labels[0].language)
                if role == Role.LANGUAGE:
                    yield Aspect("labels", PREFERRED, local.label(language).language)
            elif role in LABEL_ROLES:
                yield Aspect("labels", LABEL_ROLES[role], language_of(tag, language))
            elif role in NOTE_ROLES:
                yield Aspect("notes", NOTE_ROLES[role], language_of(tag, language))
            elif role in _FIELDS:
                yield Aspect(_FIELDS[role])


class ReturnReader:
    def __init__(self, table: Table, columns: Columns, owner: str) -> None:
        self._column, self._owner = columns.roles.get(Role.FINGERPRINT), owner
        self._meanings = column_meanings(table, columns)

    def read(self, row: Row, iri: str) -> Returned | None:
        """None for a row that this thesaurus did not write."""
        cell = row.cell(self._column)
        if not (cell and (fingerprint := Fingerprint.read(cell, owner=self._owner, iri=iri))):
            return None
        cells = {meaning: row.cell(column) for column, meaning in self._meanings.items()}
        return Returned(fingerprint, fingerprint.changed(cells))


def entries_changed(table: Table, columns: Columns, owner: str) -> Iterator[Entry]:
    """An intake's entries. Of an exported row, only what the curator changed is news."""
    reader = ReturnReader(table, columns, owner)
    for row, entry in zip(data_rows(table, columns), entries(table, columns), strict=True):
        if returned := reader.read(row, entry.iri):
            roles = returned.roles
            entry.is_unchanged = not roles
            if roles.isdisjoint({Role.DOMAIN, *_MARKS}):
                entry.domains, entry.guessed, entry.state = [], [], ""
            if Role.DESCRIPTION not in roles:
                entry.description = ""
            if Role.OTHER_LABELS not in roles:
                entry.other_labels = []
        yield entry
