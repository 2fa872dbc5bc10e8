"""Works out which column of a table holds what, and reads its rows as entries."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Self

from thesaurus.core.errors import InputError
from thesaurus.core.iris import iri_read
from thesaurus.core.language import fold, tidy
from thesaurus.core.limits import IRI_LIMIT
from thesaurus.core.tables.cell_text import cell_items, cell_text, label_problem, note_text
from thesaurus.core.tables.export_marks import (
    EXPORT_ROLES,
    has_marks,
    is_models,
    marks_doubt,
    own_domains_doubt,
)
from thesaurus.core.tables.headers import Heading, Role, heading_read, headings_count
from thesaurus.core.tables.reader import Row, Table

__all__ = ["Columns", "Entry", "Role", "column_names", "columns_guess", "entries"]

NO_TERM = "The row has no term."

_TOP_ROWS = 20


@dataclass(frozen=True)
class Columns:
    header_line: int | None
    roles: dict[Role, int]
    doubt: str = ""
    """Set when this reading is a guess: a preview asks about it, and a command refuses with it."""

    @property
    def is_export(self) -> bool:
        """Whether this is a whole thesaurus as Termsmith writes it."""
        return Role.CANDIDATE in self.roles

    def to_json(self) -> dict[str, Any]:
        roles = {role.value: column for role, column in self.roles.items()}
        return {"header_line": self.header_line, "roles": roles, "doubt": self.doubt}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        roles = {Role(role): column for role, column in stored["roles"].items()}
        return cls(stored["header_line"], roles, stored.get("doubt", ""))


@dataclass(slots=True)
class Entry:
    line: int
    term: str
    """Empty in a row that only declares its domains."""
    domains: list[str] = field(default_factory=list)
    """What a person chose."""
    guessed: list[str] = field(default_factory=list)
    """What an export says the model chose, and nobody has changed since."""
    description: str = ""
    identifier: str = ""
    iri: str = ""
    other_labels: list[str] = field(default_factory=list)
    state: str = ""
    reason: str = ""
    is_candidate: bool = False
    """Whether an export says that the term waits for a decision, or does not say otherwise."""
    is_unchanged: bool = False
    """Whether the row is just as this thesaurus exported it."""
    problem: str = ""
    """Why the row is refused."""


def columns_guess(table: Table) -> Columns:
    top = list(islice((row for row in table.rows if not row.is_empty), 200))
    header = _header_find(top)
    columns = _named_columns(table, header) if header else _unnamed_columns(table, top)
    return replace(columns, doubt=table.doubt or columns.doubt)


def column_names(table: Table, columns: Columns) -> list[str]:
    header = header_row(table, columns)
    return [tidy(header.cell(index)) or f"Column {index + 1}" for index in range(table.width)]


def header_row(table: Table, columns: Columns) -> Row:
    """The header, or a row without cells on line 0 if there is none."""
    rows = table.rows[: columns.header_line or 0]
    return next((row for row in rows if row.line == columns.header_line), Row(0, []))


def data_rows(table: Table, columns: Columns) -> Iterator[Row]:
    header = header_row(table, columns)
    repeat = header.cells if headings_count(header.cells) > 1 else None  # as in joined files
    for row in table.rows:
        if row.line > header.line and not row.is_empty and row.cells != repeat:
            yield row


def entries(table: Table, columns: Columns) -> Iterator[Entry]:
    """An entry for each row below the header that is not empty."""
    header_width = len(header_row(table, columns).cells)
    if header_width <= max(columns.roles.values(), default=0) or Role.LEVEL in columns.roles:
        header_width = table.width
    first_uses: dict[tuple[str, str], Entry] = {}
    for row in data_rows(table, columns):
        entry = _entry(row, columns.roles)
        if any(cell.strip() for cell in row.cells[header_width:]):
            entry.problem = (
                f"The row has more cells than the header. Put quotation marks around any cell "
                f"that holds “{table.delimiter}”."
            )
        for key in (("id", entry.identifier), ("IRI", entry.iri)):
            if key[1] and entry.term:
                first = first_uses.setdefault(key, entry)
                if first.term != entry.term:
                    raise InputError(
                        f"{table.name}: the {key[0]} {key[1]} is both “{first.term}” (line "
                        f"{first.line}) and “{entry.term}” (line {entry.line}). Give each its own."
                    )
        yield entry


def _entry(row: Row, roles: dict[Role, int]) -> Entry:
    cells = {role: cell for role, column in roles.items() if (cell := row.cell(column))}
    entry = Entry(row.line, cell_text(cells.get(Role.TERM, "")))
    for role, cell in cells.items():
        match role:
            case Role.DOMAIN:
                entry.domains = cell_items(cell)
            case Role.DESCRIPTION:
                entry.description = note_text(cell)
            case Role.ID:
                entry.identifier = cell_text(cell)
            case Role.IRI:
                entry.iri = iri_read(cell, any_scheme=Role.CANDIDATE in roles)
            case Role.OTHER_LABELS:
                entry.other_labels = cell_items(cell, "|;\n")
            case Role.STATE:
                entry.state = fold(cell)
            case Role.REASON:
                entry.reason = cell_text(note_text(cell))

    if has_marks(roles) or Role.CANDIDATE in roles:
        _marks_read(entry, cells, roles)
    for label in (entry.term, entry.identifier, *entry.domains, *entry.other_labels):
        entry.problem = entry.problem or label_problem(label)
    if not (entry.term or entry.domains):
        entry.problem = entry.problem or NO_TERM
    if not entry.iri and (typed := cells.get(Role.IRI, "").strip()):
        entry.problem = f"“{typed[:80]}” is not an IRI, such as https://example.org/oak."
    elif len(entry.iri.encode()) > IRI_LIMIT:
        entry.problem = f"The IRI {entry.iri:.60}… is longer than {IRI_LIMIT:,} bytes."
    return entry


def _marks_read(entry: Entry, cells: dict[Role, str], roles: dict[Role, int]) -> None:
    if Role.CANDIDATE in roles:
        entry.is_candidate = fold(cells.get(Role.CANDIDATE, "")) in ("yes", "true", "1")
    else:
        entry.is_candidate = entry.state not in ("assigned", "approved", "no domain", "deprecated")
    if is_models(cells.get(Role.ASSIGNED_BY, ""), entry.state):
        suggested = cell_items(cells.get(Role.SUGGESTED, "")) or entry.domains
        if set(map(fold, suggested)) == set(map(fold, entry.domains)):
            entry.guessed, entry.domains = entry.domains, []


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell.strip()]


def _header_find(top: list[Row]) -> Row | None:
    """The first row that names columns, provided that what is above it reads like a title."""
    is_list = all(len(_filled(row)) == 1 for row in top)
    for place, row in enumerate(top[:_TOP_ROWS]):
        if headings_count(row.cells) > 1:
            return row
        if headings_count(row.cells) and is_list:
            # "Name" and "Term" are also terms, and must not cost a list the terms above them.
            if _is_list_header(row, above=top[:place]):
                return row
        elif headings_count(row.cells) and len(_filled(row)) > 1:
            is_first = all(len(_filled(title)) == 1 for title in top[:place])
            if is_first and not any(map(iri_read, row.cells)):
                return row
    return None


def _is_list_header(row: Row, *, above: list[Row]) -> bool:
    heading = heading_read(_filled(row)[0])
    assert heading
    if heading.role != Role.TERM:
        return not above and heading in (Heading(Role.DOMAIN, 0), Heading(Role.PATH, 0))
    if not above:
        return True
    is_set_apart = above[-1].line < row.line - 1
    are_sentences = all(len(_filled(title)[0].split()) > 2 for title in above)
    return heading.rank == 0 and len(above) <= 4 and (is_set_apart or are_sentences)


def _named_columns(table: Table, header: Row) -> Columns:
    claims: dict[Role, list[tuple[int, bool, int]]] = {}
    for column, cell in enumerate(header.cells):
        if heading := heading_read(cell):
            claim = (heading.rank, cell != heading.role.value, column)
            claims.setdefault(heading.role, []).append(claim)
    roles = {role: min(rivals)[-1] for role, rivals in claims.items()}
    where = f"{table.name}, line {header.line}"
    doubt = marks_doubt(table, header, roles)
    if not has_marks(roles):
        roles = {role: column for role, column in roles.items() if role not in EXPORT_ROLES}
    elif len(claims.get(Role.DOMAIN, ())) > 1 and len(claims.get(Role.ASSIGNED_BY, ())) == 1:
        own = sorted(claims[Role.DOMAIN])[1][-1]
        doubt = doubt or own_domains_doubt(table, header, roles, own)

    for role in (Role.TERM, Role.DOMAIN):
        name = header.cell(roles.get(role))
        if role in roles and header.cells.count(name) > 1:
            doubt = f"{where}: two columns are called “{tidy(name)}”. Rename one of them."
    if Role.TERM not in roles:
        spare = [i for i, cell in enumerate(header.cells) if cell and i not in roles.values()]
        if spare:
            roles[Role.TERM] = min(spare, key=lambda column: _is_wordless(table, header, column))
        names = ", ".join(f"“{tidy(cell)[:40]}”" for cell in _filled(header)[:8])
        doubt = f"{where}: no column is called “term” (there are {names}). Rename the right one."
    return Columns(header.line, roles, doubt)


def _is_wordless(table: Table, header: Row, column: int) -> bool:
    """Whether it starts with no letters in it, as a column of row numbers or dates does."""
    below = islice((row for row in table.rows if row.line > header.line), 20)
    return not any(letter.isalpha() for row in below for letter in row.cell(column))


def _unnamed_columns(table: Table, top: list[Row]) -> Columns:
    used = sorted({i for row in top for i, cell in enumerate(row.cells) if cell.strip()})
    if len(used) == 1:
        doubt = next(
            (
                f"{table.name}, line {row.line}: “{tidy(row.cell(used[0]))}” may be a term, or a "
                "header below a title. Make “term” the first line, and remove any title."
                for row in top[1:4]
                if heading_read(row.cell(used[0])) == Heading(Role.TERM, 0)
            ),
            "",
        )
        return Columns(None, {Role.TERM: used[0]}, doubt)

    wide = [row for row in top if len(_filled(row)) > 1] or top
    for column in used:
        if all(iri_read(row.cell(column)) for row in wide[1:] or wide):
            roles = {Role.IRI: column, Role.TERM: next(i for i in used if i != column)}
            above = [row.line for row in top if row.line <= wide[0].line]
            if iri_read(wide[0].cell(column)):
                above.pop()
            return Columns(above[-1] if above else None, roles)

    roles = {Role.TERM: used[0]} | ({Role.DOMAIN: used[1]} if len(used) == 2 else {})
    doubt = (
        f"{table.name} has {len(used)} columns and no header that says which holds the terms. "
        "Add a first line that names them, such as “term,domain”, or just “term” for a plain list."
    )
    return Columns(None, roles, doubt)
