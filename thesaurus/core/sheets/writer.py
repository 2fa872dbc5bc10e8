"""The columns that carry a thesaurus's labels, notes and links in an exported spreadsheet."""

from collections import Counter, defaultdict

from thesaurus.core.sheets.cells import (
    LABEL_ROLES,
    LINK_ROLES,
    MATCH_ROLES,
    NOTE_ROLES,
    UNTAGGED,
    Column,
    items_join,
)
from thesaurus.core.tables.headers import Role
from thesaurus.core.vocabulary import Concept, Vocabulary

_TEXT_ROLES = {kind: role for role, kind in (LABEL_ROLES | NOTE_ROLES).items()}
_MATCH_ROLES = {kind: role for role, kind in MATCH_ROLES.items()}
_ALWAYS = (Role.ID, Role.OTHER_LABELS, Role.DESCRIPTION, Role.BROADER)


class TermColumns:
    """Everything but the IRI and the shown label. Only columns that some term fills are kept."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._language = vocabulary.language
        terms = vocabulary.terms
        self._shown = {iri: term.label(self._language) for iri, term in terms.items()}
        uses = Counter(label.text for label in self._shown.values())
        uses.update(term.notation for term in terms.values())
        self._names = {i: x.text if uses[x.text] == 1 else i for i, x in self._shown.items()}
        """A link names a term by its label if that can mean no other, and else by its IRI."""

        used = {column for term in terms.values() for column in self._items(term)}
        used |= {(role, "") for role in (*_ALWAYS, Role.LANGUAGE)}
        order = list(Role)
        self._columns = sorted(used, key=lambda column: (column[1], order.index(column[0])))
        self.header = [f"{role}@{tag}" if tag else role.value for role, tag in self._columns]

    def cells(self, term: Concept) -> list[str]:
        items = self._items(term)
        return [items_join(items[column]) if column in items else "" for column in self._columns]

    def _items(self, term: Concept) -> dict[Column, list[str]]:
        shown = self._shown[term.iri]
        items: defaultdict[Column, list[str]] = defaultdict(list)
        items[Role.LANGUAGE, ""].append(shown.language or UNTAGGED)
        if term.notation:
            items[Role.ID, ""].append(term.notation)
        for text in (*term.labels, *term.notes):
            if text != shown:
                role = _TEXT_ROLES[text.kind]
                is_plain = text.language == self._language and role != Role.TERM
                items[role, "" if is_plain else text.language or UNTAGGED].append(text.text)
        for match in term.mappings:
            items[_MATCH_ROLES[match.kind], ""].append(match.iri)
        for role, link in LINK_ROLES.items():
            if iris := getattr(term, link):
                items[role, ""] = sorted(self._names[iri] for iri in iris)
        return items
