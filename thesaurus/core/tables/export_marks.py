"""Tells the model's guesses from a person's choices in a spreadsheet that Termsmith wrote.

People delete columns, so no single one is relied on.
"""

from collections.abc import Collection

from thesaurus.core.language import fold, tidy
from thesaurus.core.tables.headers import Role
from thesaurus.core.tables.reader import Row, Table

EXPORT_ROLES = (Role.SUGGESTED, Role.STATE, Role.REASON, Role.CANDIDATE, Role.LANGUAGE)
_MODELS_STATES = ("accepted", "approved")


def has_marks(roles: Collection[Role]) -> bool:
    """A `state` column alone is no mark: it may well say Texas."""
    return Role.ASSIGNED_BY in roles or (Role.STATE in roles and Role.SUGGESTED in roles)


def is_models(assigned_by: str, state: str) -> bool:
    return fold(assigned_by) == "model" if assigned_by.strip() else fold(state) in _MODELS_STATES


def marks_doubt(table: Table, header: Row, roles: dict[Role, int]) -> str:
    """Why the file's guesses cannot be told from its choices, if they cannot."""
    if Role.DOMAIN not in roles:
        return ""
    by, state = roles.get(Role.ASSIGNED_BY), roles.get(Role.STATE)
    marks = {(row.cell(by), row.cell(state)) for row in table.rows}
    if has_marks(roles):
        if Role.SUGGESTED in roles or not any(is_models(*mark) for mark in marks):
            return ""
        return (
            f"{table.name} has no column “suggested”, so a domain that you corrected looks like "
            "the model's guess. Put the column back. Or add an empty one, and write “person” "
            "under “assigned_by” wherever you chose the domain."
        )
    signs = [cell for cell in header.cells if fold(cell) in ("confidence", "suggested")]
    if any(fold(cell) == "accepted" for _, cell in marks):
        signs.append(header.cell(state))
    if not signs:
        return ""
    return (
        f"{table.name} has a column “{tidy(signs[0])}”, so a model may have guessed its domains, "
        "and they would all become examples. Delete that column if you have checked them, and "
        "otherwise the column of domains."
    )


def own_domains_doubt(table: Table, header: Row, roles: dict[Role, int], own: int) -> str:
    """An export keeps the curator's column of domains, `own`, where they may go on typing."""
    read = roles[Role.DOMAIN]
    for row in table.rows:
        is_typed = row.line > header.line and fold(row.cell(own)) not in ("", fold(row.cell(read)))
        is_settled = fold(row.cell(roles[Role.ASSIGNED_BY])) == "person"
        if is_typed and not is_settled and row.cell(roles.get(Role.STATE)) != "refused":
            return (
                f"{table.name}, line {row.line}: “{tidy(row.cell(own)):.60}” is under "
                f"“{tidy(header.cell(own))}”, but domains are read from "
                f"“{tidy(header.cell(read))}”. Move your choices there, or rename yours."
            )
    return ""
