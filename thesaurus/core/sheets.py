"""Reads a spreadsheet as a whole thesaurus."""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from thesaurus.core.columns import (
    NO_TERM,
    Columns,
    Entry,
    Role,
    cell_items,
    data_rows,
    entries,
    header_row,
    label_problem,
    note_text,
)
from thesaurus.core.errors import InputError
from thesaurus.core.groupings import Grouping, grouping_apply, top_grouping
from thesaurus.core.headers import heading_read
from thesaurus.core.iris import iri_read
from thesaurus.core.language import fold
from thesaurus.core.limits import DOMAIN_LIMIT
from thesaurus.core.outlines import paths_read
from thesaurus.core.tables import Row, Table
from thesaurus.core.vocabulary import (
    ALTERNATIVE,
    HIDDEN,
    PREFERRED,
    Concept,
    Group,
    Text,
    Vocabulary,
    language_choose,
    namespace_guess,
)

_LABEL_ROLES = {Role.TERM: PREFERRED, Role.OTHER_LABELS: ALTERNATIVE, Role.HIDDEN_LABELS: HIDDEN}
_NOTE_ROLES = {Role.DESCRIPTION: "definition", Role.SCOPE_NOTE: "scopeNote"}
_LINK_ROLES = {Role.BROADER: "broader", Role.RELATED: "related", Role.REPLACED_BY: "replaced_by"}


class Sheet(NamedTuple):
    vocabulary: Vocabulary
    marked: dict[str, Entry]
    """By IRI, the rows of one of our exports that carry a state or the model's guess."""


def sheet_vocabulary(
    table: Table,
    columns: Columns,
    *,
    namespace: str,
    language: str | None = None,
    grouping: str | None = None,
) -> Sheet:
    """A term without an IRI gets one in `namespace`, the same each time that it is read."""
    if not {Role.TERM, Role.LEVEL, Role.PATH} & columns.roles.keys():
        raise InputError(f"{table.name}: say which column holds the terms.")
    reader = _Reader(table, columns, namespace, language)
    rows = zip(
        data_rows(table, columns), entries(table, columns), paths_read(table, columns), strict=True
    )
    for row, entry, path in rows:
        reader.row_read(row, entry, path)
    reader.links_resolve()

    vocabulary = reader.vocabulary
    if not vocabulary.terms:
        raise InputError(f"{table.name} was read, but it holds no terms. Nothing was imported.")
    if len(reader.domains) > DOMAIN_LIMIT:
        raise InputError(f"{table.name} names more than {DOMAIN_LIMIT:,} domains, the limit.")
    vocabulary.namespace = namespace_guess(vocabulary.terms)
    column = Grouping("column", "The domain column", reader.domains, reader.members, bonus=100)
    grouping_apply(vocabulary, [column, top_grouping(vocabulary)], grouping)
    return Sheet(vocabulary, reader.marked)


def iri_derive(namespace: str, *key: str) -> str:
    return namespace + sha256("\n".join(key).encode()).hexdigest()[:16]


class _Reader:
    def __init__(
        self, table: Table, columns: Columns, namespace: str, language: str | None
    ) -> None:
        self.table, self.roles, self.namespace = table, columns.roles, namespace
        headings = list(map(heading_read, header_row(table, columns).cells))
        tags = {i: heading.language for i, heading in enumerate(headings) if heading}
        self.texts = {
            column: (heading.role, heading.language)
            for column, heading in enumerate(headings)
            if heading and heading.language
        } | {i: (role, tags.get(i, "")) for role, i in self.roles.items()}
        """The role and the language of each column."""
        named = {tag: 1 for role, tag in self.texts.values() if role == Role.TERM}
        self.vocabulary = Vocabulary(language=language or language_choose(named))
        self.marked: dict[str, Entry] = {}
        self.domains: dict[str, Group] = {}
        self.members: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._by_id: dict[str, str] = {}
        self._by_path: dict[tuple[str, ...], str] = {}
        self._links: list[tuple[Concept, str, str, int]] = []
        self._edges: defaultdict[tuple[str, str], dict[str, None]] = defaultdict(dict)

    def row_read(self, row: Row, entry: Entry, path: list[str]) -> None:
        labels, notes = self._texts_read(row, path)
        problem = "" if labels and entry.problem == NO_TERM else entry.problem
        for label in (*path, *(label.text for label in labels)):
            problem = problem or label_problem(label)
        if problem:
            raise InputError(f"{self.table.name}, line {row.line}: {problem}")

        domains = list(map(self._domain, entry.domains))
        for name in entry.guessed:
            self._domain(name)
        if not labels:
            return
        key = ("id", entry.identifier) if entry.identifier else ("label", labels[0].text)
        term = self._term(entry.iri or iri_derive(self.namespace, *key))
        term.labels, term.notes = _joined(term.labels, labels), _joined(term.notes, notes)
        for domain in domains:
            self.members[domain][term.iri] = None
        if entry.identifier:
            term.notation, self._by_id[entry.identifier] = entry.identifier, term.iri
        if entry.state or entry.guessed:
            term.deprecated, self.marked[term.iri] = entry.state == "deprecated", entry
        if len(path) > 1:
            self._edges[term.iri, "broader"][self._ancestor(tuple(path[:-1]))] = None
        self._by_path[tuple(path)] = term.iri
        for role, link in _LINK_ROLES.items():
            if cell := row.cell(self.roles.get(role)):
                self._links.append((term, link, cell, row.line))

    def links_resolve(self) -> None:
        """A cell may name another term by its IRI, its id or its label."""
        terms = self.vocabulary.terms
        by_label = defaultdict(set)
        for term in terms.values() if self._links else ():
            for label in term.labels:
                if label.kind == PREFERRED:
                    by_label[label.text].add(term.iri)
                    by_label[fold(label.text) + "\n"].add(term.iri)

        def candidates(name: str) -> set[str]:
            # A column of numbers with gaps often comes back from other programs as "2.0".
            by_id = self._by_id.get(name) or self._by_id.get(name.removesuffix(".0"))
            if (iri := by_id or iri_read(name)) in terms:
                return {iri}
            return by_label.get(name) or by_label.get(fold(name) + "\n", set())

        lost = []
        for term, link, cell, line in self._links:
            for item in cell_items(cell, "|\n"):
                for name in [item] if candidates(item) else cell_items(item, ";"):
                    found = candidates(name)
                    if len(found - {term.iri}) > 1:
                        raise InputError(
                            f"{self.table.name}, line {line}: {len(found)} terms are called "
                            f"“{name}”. Name the one that you mean by its id."
                        )
                    if not found and link == "broader" and self._is_by_label(name):
                        found = {self._ancestor((name,))}
                    if not found:
                        lost.append(f"“{name:.60}” (line {line})")
                    for iri in found:
                        self._edges[term.iri, link][iri] = None
                        if link == "related":
                            self._edges[iri, link][term.iri] = None
        for (iri, link), targets in self._edges.items():
            setattr(terms[iri], link, tuple(target for target in targets if target != iri))
        if lost:
            self.vocabulary.warnings.append(
                f"Links left out because the file has no such term: {len(lost):,}, such as "
                f"{', '.join(lost[:5])}."
            )

    def _is_by_label(self, name: str) -> bool:
        """Whether a broader term without a row is a label, and not a mistyped id."""
        return not (self._by_id or Role.IRI in self.roles or label_problem(name))

    def _texts_read(self, row: Row, path: list[str]) -> tuple[list[Text], list[Text]]:
        language = self.vocabulary.language
        labels, notes = [], []
        if path and not row.cell(self.roles.get(Role.TERM)).strip():
            labels.append(Text(PREFERRED, language, path[-1]))
        for column, (role, tag) in self.texts.items():
            if not (cell := row.cell(column)):
                continue
            if role in _NOTE_ROLES and (note := note_text(cell)):
                notes.append(Text(_NOTE_ROLES[role], tag or language, note))
            elif role in _LABEL_ROLES:
                texts = cell_items(cell, "" if role == Role.TERM else "|;\n")
                labels += (Text(_LABEL_ROLES[role], tag or language, text) for text in texts)
        labels.sort(key=lambda label: (label.kind != PREFERRED, label.language != language))
        return labels if labels and labels[0].kind == PREFERRED else [], notes

    def _term(self, iri: str) -> Concept:
        terms = self.vocabulary.terms
        return terms.get(iri) or terms.setdefault(iri, Concept(iri))

    def _ancestor(self, path: tuple[str, ...]) -> str:
        """The IRI of the term at the end of a path, which need not have a row of its own."""
        if path not in self._by_path:
            term = self._term(iri_derive(self.namespace, "label", path[-1]))
            term.labels = _joined(
                term.labels, [Text(PREFERRED, self.vocabulary.language, path[-1])]
            )
            if len(path) > 1:
                self._edges[term.iri, "broader"][self._ancestor(path[:-1])] = None
            self._by_path[path] = term.iri
        return self._by_path[path]

    def _domain(self, name: str) -> str:
        iri = iri_derive(self.namespace, "domain", fold(name))
        self.domains.setdefault(iri, Group(name))
        return iri


def _joined(old: tuple[Text, ...], new: Iterable[Text]) -> tuple[Text, ...]:
    return tuple(dict.fromkeys((*old, *new)))
