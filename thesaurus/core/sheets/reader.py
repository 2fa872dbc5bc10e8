"""Reads a spreadsheet as a whole thesaurus."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from hashlib import sha256
from typing import NamedTuple

from thesaurus.core.errors import InputError
from thesaurus.core.groupings import COLUMN, Grouping, grouping_apply, top_grouping
from thesaurus.core.language import fold
from thesaurus.core.limits import DOMAIN_LIMIT
from thesaurus.core.sheets.cells import LINK_ROLES, items_split
from thesaurus.core.sheets.links import Directory, Known
from thesaurus.core.sheets.outlines import level_columns, paths_read
from thesaurus.core.sheets.returns import Returned, ReturnReader
from thesaurus.core.sheets.rows import RowReader
from thesaurus.core.tables.cell_text import cell_items, cell_text, label_problem, note_text
from thesaurus.core.tables.columns import NO_TERM, Columns, Entry, column_names, data_rows, entries
from thesaurus.core.tables.export_marks import has_marks
from thesaurus.core.tables.headers import Role, heading_read
from thesaurus.core.tables.reader import Row, Table
from thesaurus.core.vocabulary import PREFERRED, Concept, Group, Text, Vocabulary, namespace_guess


class Sheet(NamedTuple):
    vocabulary: Vocabulary
    marked: dict[str, Entry]
    """By IRI, the rows of one of our exports that carry a state or the model's guess."""
    returned: dict[str, Returned]
    """By IRI, the rows that the thesaurus `owner` exported."""


def sheet_vocabulary(
    table: Table,
    columns: Columns,
    *,
    namespace: str,
    known: Known,
    language: str | None = None,
    grouping: str | None = None,
    owner: str = "",
) -> Sheet:
    """A new term without an IRI gets one in `namespace`, the same each time that it is read."""
    reader = _Reader(table, columns, namespace, known, language, owner)
    rows = data_rows(table, columns), entries(table, columns), paths_read(table, columns)
    for row, entry, path in zip(*rows, strict=True):
        reader.row_read(row, entry, path)
    reader.parts_join()
    reader.links_resolve()

    vocabulary = reader.vocabulary
    if not vocabulary.terms:
        raise InputError(f"{table.name} was read, but it holds no terms. Nothing was imported.")
    if len(reader.domains) > DOMAIN_LIMIT:
        raise InputError(f"{table.name} names more than {DOMAIN_LIMIT:,} domains, the limit.")
    if unread := _unread_columns(table, columns):
        vocabulary.warnings.append(f"Columns that are not imported: {', '.join(unread):.500}.")
    vocabulary.namespace = namespace_guess(vocabulary.terms)
    groupings = [Grouping(COLUMN, "The domain column", reader.domains, reader.members, bonus=100)]
    if not columns.is_export:
        groupings.append(top_grouping(vocabulary))
    grouping_apply(vocabulary, groupings, grouping)
    if reader.domains and vocabulary.grouping != COLUMN:  # the column is not read, so not emptied
        for returned in reader.returned.values():
            returned.changed.discard((Role.DOMAIN, ""))
    return Sheet(vocabulary, reader.marked, reader.returned)


def _unread_columns(table: Table, columns: Columns) -> list[str]:
    read = set(columns.roles.values())
    if Role.LEVEL in columns.roles:
        read.update(level_columns(table, columns))
    return [
        f"“{note_text(name)}”"
        for column, name in enumerate(column_names(table, columns))
        if column not in read
        and not ((heading := heading_read(name)) and heading.language)
        and not (name == "confidence" and has_marks(columns.roles))
        and any(row.cell(column).strip() for row in data_rows(table, columns))
    ]


class _Reader:
    def __init__(
        self,
        table: Table,
        columns: Columns,
        namespace: str,
        known: Known,
        language: str | None,
        owner: str,
    ) -> None:
        self._name, self._roles = table.name, columns.roles
        self._namespace, self._known = namespace, known
        self._rows = RowReader(table, columns, language)
        self._returns = ReturnReader(table, columns, owner)
        self._by_path: dict[tuple[str, ...], str] = {}
        self._link_cells: list[tuple[Concept, str, str, int]] = []
        self._links: defaultdict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        self._later_parts: defaultdict[tuple[str, str], list[Hashable]] = defaultdict(list)
        self.vocabulary = Vocabulary(language=self._rows.language)
        self.marked: dict[str, Entry] = {}
        self.returned: dict[str, Returned] = {}
        self.domains: dict[str, Group] = {}
        self.members: defaultdict[str, dict[str, None]] = defaultdict(dict)

    def row_read(self, row: Row, entry: Entry, path: list[str]) -> None:
        labels, notes = self._rows.texts(row, path[-1] if path else "")
        mappings = self._rows.mappings(row)
        problem = "" if labels and entry.problem == NO_TERM else entry.problem
        for label in (*path, *(label.text for label in labels)):
            problem = problem or label_problem(label)
        if not all(match.iri for match in mappings):
            problem = "A match must be an IRI, such as https://example.org/oak."
        if problem:
            raise InputError(f"{self._name}, line {row.line}: {problem}")

        if not labels:
            self._domains([*entry.domains, *entry.guessed], None)
            return
        key = ("id", entry.identifier) if entry.identifier else ("label", labels[0].text)
        term = self._term(entry.iri or self._iri(*key))
        if returned := self._returns.read(row, term.iri):
            self.returned.setdefault(term.iri, returned).changed.update(returned.changed)
        chosen, guessed = (self._domains(x, returned) for x in (entry.domains, entry.guessed))
        term.notation = entry.identifier
        self._parts_add(term, labels=labels, notes=notes, mappings=mappings)
        for domain in chosen or (guessed if entry.state == "approved" else ()):
            self.members[domain][term.iri] = None
        if entry.state or entry.guessed:
            term.deprecated, self.marked[term.iri] = entry.state == "deprecated", entry
        if len(path) > 1:
            self._links[term.iri, "broader"][self._ancestor(tuple(path[:-1]))] = None
        self._by_path[tuple(path)] = term.iri
        for role, link in LINK_ROLES.items():
            if role in self._roles and (cell := row.cell(self._roles[role])):
                self._link_cells.append((term, link, cell, row.line))

    def _parts_add(self, term: Concept, **parts: Sequence[Hashable]) -> None:
        """Those of a term's further rows wait for `parts_join`, since it may have thousands."""
        for name, items in parts.items():
            if getattr(term, name):
                self._later_parts[term.iri, name] += items
            elif items:
                setattr(term, name, tuple(dict.fromkeys(items)))

    def parts_join(self) -> None:
        for (iri, name), items in self._later_parts.items():
            term = self.vocabulary.terms[iri]
            setattr(term, name, tuple(dict.fromkeys((*getattr(term, name), *items))))

    def links_resolve(self) -> None:
        if lost := self._link_cells and self._link_cells_read():
            self.vocabulary.warnings.append(
                f"Links left out because there is no such term: {len(lost):,}, such as "
                f"{', '.join(lost[:5])}."
            )
        for (iri, link), targets in self._links.items():
            if term := self.vocabulary.terms.get(iri):
                setattr(term, link, tuple(target for target in targets if target != iri))

    def _link_cells_read(self) -> list[str]:
        """Returns the names that lead nowhere."""
        directory, lost = Directory(self.vocabulary, self._known), []
        # Where rows have no ids, a broader term without a row is a label and not a mistyped id.
        is_by_label = not self._roles.keys() & {Role.ID, Role.IRI}
        for term, link, cell, line in self._link_cells:
            for item in items_split(note_text(cell)):
                whole = cell_text(item)
                for name in [whole] if directory.find(whole) else cell_items(item, ";\n"):
                    found = directory.find(name)
                    if len(found - {term.iri}) > 1:
                        raise InputError(
                            f"{self._name}, line {line}: {len(found)} terms are called “{name}”. "
                            "Name the one that you mean by its id."
                        )
                    if not found and link == "broader" and is_by_label and not label_problem(name):
                        found = {self._ancestor((name,))}
                    if not found:
                        lost.append(f"“{name:.60}” (line {line})")
                    for iri in found:
                        self._links[term.iri, link][iri] = None
                        # An exported row lists its own, and a link cut at either end is cut.
                        if link == "related" and iri not in self.returned:
                            self._links[iri, link][term.iri] = None
        return lost

    def _iri(self, kind: str, name: str) -> str:
        if known := self._known.get((kind, name)):
            return known
        return self._namespace + sha256(f"{kind}\n{name}".encode()).hexdigest()[:16]

    def _term(self, iri: str) -> Concept:
        terms = self.vocabulary.terms
        return terms.get(iri) or terms.setdefault(iri, Concept(iri))

    def _ancestor(self, path: tuple[str, ...]) -> str:
        """The IRI of the term at the end of a path, which need not have a row of its own."""
        if path not in self._by_path:
            term = self._term(self._iri("label", path[-1]))
            self._parts_add(term, labels=[Text(PREFERRED, self._rows.language, path[-1])])
            if len(path) > 1:
                self._links[term.iri, "broader"][self._ancestor(path[:-1])] = None
            self._by_path[path] = term.iri
        return self._by_path[path]

    def _domains(self, names: list[str], returned: Returned | None) -> list[str]:
        """An exported cell brings back no domain that has been renamed, merged or deleted since."""
        iris = []
        for name in names:
            iri = self._known.get(("domain", folded := fold(name)))
            if returned and not iri:
                iri = self._known.get(("former domain", folded))
                if not iri and Role.DOMAIN not in returned.roles:
                    continue
            iris.append(iri or self._iri("domain", folded))
            self.domains.setdefault(iris[-1], Group(name))
        return iris
