"""Spreadsheets that show a hierarchy by position: an indented outline, or a path in each row."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from thesaurus.core.errors import InputError
from thesaurus.core.tables.cell_text import cell_text
from thesaurus.core.tables.columns import Columns, Role, columns_guess, data_rows, header_row
from thesaurus.core.tables.headers import heading_read
from thesaurus.core.tables.reader import Row, Table

_PATH_STEP = re.compile(r">+|::|\\|→|»|\s(?:/|--)\s")
_DEPTH_LIMIT = 100


def layout_guess(table: Table) -> Columns:
    """As `columns_guess`, for a thesaurus, which may have levels in place of a term column."""
    columns = columns_guess(table)
    header = header_row(table, columns)
    roles = dict(columns.roles)
    if Role.LEVEL in roles or Role.PATH in roles:
        heading = heading_read(header.cell(roles.get(Role.TERM)))
        if not heading or heading.role != Role.TERM:
            roles.pop(Role.TERM, None)
            return Columns(columns.header_line, roles, table.doubt)
    elif not header.line and Role.IRI not in roles:
        rows = list(islice(data_rows(table, columns), 500))
        if _is_outline(rows):
            return Columns(None, {Role.LEVEL: roles[Role.TERM]}, table.doubt)
        if 2 * sum(" > " in row.cell(roles[Role.TERM]) for row in rows) >= len(rows):
            return Columns(None, {Role.PATH: roles[Role.TERM]}, columns.doubt)
    return columns


def paths_read(table: Table, columns: Columns) -> Iterator[list[str]]:
    """For each data row, the labels from its top term down to itself. Empty if there are none."""
    roles, rows = columns.roles, data_rows(table, columns)
    if Role.LEVEL in roles:
        paths = _level_paths(table, columns)
    elif Role.PATH in roles:
        steps = (map(cell_text, _PATH_STEP.split(row.cell(roles[Role.PATH]))) for row in rows)
        paths = (list(filter(None, path)) for path in steps)
    else:
        paths = _indented_paths(table, columns)
    for row, path in zip(data_rows(table, columns), paths, strict=True):
        if len(path) > _DEPTH_LIMIT:
            raise InputError(f"{table.name}, line {row.line}: more than {_DEPTH_LIMIT} levels.")
        term = cell_text(row.cell(roles.get(Role.TERM)))
        yield [*path, term] if term and path[-1:] != [term] else path


def _level_paths(table: Table, columns: Columns) -> Iterator[list[str]]:
    """Cells left empty at the start of a row repeat those above, so both layouts read alike."""
    levels = level_columns(table, columns)
    path: dict[int, str] = {}
    for row in data_rows(table, columns):
        cells = {
            at: cell_text(row.cell(column)) for at, column in enumerate(levels) if row.cell(column)
        }
        filled = {at: cell for at, cell in cells.items() if cell}
        depth = min(filled, default=0)
        if depth and depth - 1 not in path:
            raise InputError(
                f"{table.name}, line {row.line}: “{filled[depth]:.80}” is indented by more than "
                "one level, so it has no broader term. Move it to the left."
            )
        if filled:
            path = {at: cell for at, cell in path.items() if at < depth} | filled
        yield list(path.values()) if filled or Role.TERM in columns.roles else []


def level_columns(table: Table, columns: Columns) -> list[int]:
    first, header = columns.roles[Role.LEVEL], header_row(table, columns)
    numbered = sorted(
        (heading.rank, column)
        for column, heading in enumerate(map(heading_read, header.cells))
        if heading and heading.role == Role.LEVEL
    )
    if numbered and numbered[0][1] == first:
        named = [column for _, column in numbered]
        beyond = range(max(named) + 1, table.width)  # an outline may outgrow its header
        return named + list(takewhile(lambda column: not header.cell(column).strip(), beyond))
    taken = set(columns.roles.values()) - {first}
    return list(takewhile(lambda column: column not in taken, range(first, table.width)))


def _indented_paths(table: Table, columns: Columns) -> Iterator[list[str]]:
    """A column of terms indented with spaces. A stray one, which people type, is no indent."""
    cells = [row.cell(columns.roles.get(Role.TERM)) for row in data_rows(table, columns)]
    indents = [len(cell) - len(cell.lstrip()) if cell.strip() else 0 for cell in cells]
    is_outline = Role.BROADER not in columns.roles and 3 * sum(i > 1 for i in indents) >= len(cells)
    stack: list[tuple[int, str]] = []
    for cell, indent in zip(cells, indents, strict=True):
        if is_outline and cell.strip():
            stack = [
                *(above for above in stack if above[0] < indent - 1),
                (indent, cell_text(cell)),
            ]
            yield [label for _, label in stack]
        else:
            yield []


def _is_outline(rows: list[Row]) -> bool:
    """Whether each row is a step of a staircase, or a path whose parent has a row of its own."""
    filled = [tuple((i, cell) for i, cell in enumerate(row.cells) if cell.strip()) for row in rows]
    if all(len(cells) == 1 for cells in filled):
        return len({cells[0][0] for cells in filled}) > 1
    paths = set(filled)
    return all(cells[:-1] in paths for cells in filled if len(cells) > 1)
