"""Which part of a term each column holds, and how one cell lists several things."""

import re
from collections.abc import Iterable

from thesaurus.core.tables.headers import Role
from thesaurus.core.tables.writer import LIST_SEPARATOR
from thesaurus.core.vocabulary import ALTERNATIVE, HIDDEN, PREFERRED

LABEL_ROLES = {Role.TERM: PREFERRED, Role.OTHER_LABELS: ALTERNATIVE, Role.HIDDEN_LABELS: HIDDEN}
NOTE_ROLES = {
    Role.DESCRIPTION: "definition",
    Role.SCOPE_NOTE: "scopeNote",
    Role.EXAMPLE: "example",
    Role.GENERAL_NOTE: "note",
    Role.HISTORY_NOTE: "historyNote",
    Role.EDITORIAL_NOTE: "editorialNote",
    Role.CHANGE_NOTE: "changeNote",
}
MATCH_ROLES = {
    Role.EXACT_MATCH: "exactMatch",
    Role.CLOSE_MATCH: "closeMatch",
    Role.BROAD_MATCH: "broadMatch",
    Role.NARROW_MATCH: "narrowMatch",
    Role.RELATED_MATCH: "relatedMatch",
}
LINK_ROLES = {Role.BROADER: "broader", Role.RELATED: "related", Role.REPLACED_BY: "replaced_by"}
UNTAGGED = "und"
"""BCP 47's tag for an undetermined language."""

Column = tuple[Role, str]
"""What a column holds, and the language tag of its heading."""


def language_of(tag: str, default: str) -> str:
    return "" if tag == UNTAGGED else tag or default


def items_join(items: Iterable[str]) -> str:
    return LIST_SEPARATOR.join(item.replace("|", "\\|") for item in items)


def items_split(cell: str) -> list[str]:
    items = (item.replace("\\|", "|").strip() for item in re.split(r"(?<!\\)\|", cell))
    return list(filter(None, items))
