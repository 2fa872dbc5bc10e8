"""What the names at the top of a spreadsheet's columns mean."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from thesaurus.core.language import fold

OWN_PREFIX = "termsmith_"
"""Marks a column that an export added where the curator already had one of that name."""


class Role(StrEnum):
    TERM = "term"
    DOMAIN = "domain"
    LANGUAGE = "language"
    ID = "id"
    IRI = "iri"
    OTHER_LABELS = "other_labels"
    HIDDEN_LABELS = "hidden_labels"
    DESCRIPTION = "description"
    SCOPE_NOTE = "scope_note"
    EXAMPLE = "example"
    GENERAL_NOTE = "general_note"
    HISTORY_NOTE = "history_note"
    EDITORIAL_NOTE = "editorial_note"
    CHANGE_NOTE = "change_note"
    BROADER = "broader"
    RELATED = "related"
    REPLACED_BY = "replaced_by"
    LEVEL = "level"
    PATH = "path"
    EXACT_MATCH = "exact_match"
    CLOSE_MATCH = "close_match"
    BROAD_MATCH = "broad_match"
    NARROW_MATCH = "narrow_match"
    RELATED_MATCH = "related_match"
    ASSIGNED_BY = "assigned_by"
    SUGGESTED = "suggested"
    STATE = "state"
    REASON = "reason"
    CANDIDATE = "candidate"
    FINGERPRINT = "row_fingerprint"

    @property
    def label(self) -> str:
        """The role as a drop-down shows it."""
        return _LABELS.get(self) or self.replace("_", " ").capitalize()


_LABELS = {
    Role.ID: "ID",
    Role.IRI: "IRI",
    Role.BROADER: "Broader term",
    Role.RELATED: "Related terms",
    Role.LEVEL: "First level of an outline",
    Role.PATH: "Path (Plants > Trees > Oak)",
    Role.SUGGESTED: "Suggested domain",
    Role.REASON: "Reason for rejection",
}

# Most telling first: of a `name` and a `term` column, the second holds the terms.
_NAMES = {
    Role.TERM: "term, preferred term, preferred label, pref label, descriptor, term name, "
    "candidate term, new term, terme, termino, termo, termine, begriff, descripteur, deskriptor, "
    "термин, label, libelle, keyword, heading, subject heading, concept, concept name, word, "
    "phrase, name, nom, nombre, entry, tag, title",
    Role.DOMAIN: "domain, domain name, domaine, dominio, category, categories, categorie, "
    "categoria, kategorie, категория, subject area, subject field, discipline, class, theme, "
    "topic, facet, group, field, subject",
    Role.DESCRIPTION: "description, definition, descripcion, definicion, beschreibung, gloss, "
    "meaning, note, comment, context",
    Role.ID: "id, identifier, term id, concept id, identifiant, code, notation",
    Role.IRI: "iri, uri, concept iri, concept uri, term iri, term uri",
    Role.OTHER_LABELS: "other label, alt label, alternative label, alternate label, synonym, "
    "synonyme, alias, aliases, variant, non preferred term, used for, use for, uf",
    Role.HIDDEN_LABELS: "hidden label",
    Role.SCOPE_NOTE: "scope note, sn",
    Role.BROADER: "broader iri, broader uri, broader id, parent id, parent iri, parent uri, "
    "parent code, broader, broader term, broader concept, parent, parent term, parent name, bt, "
    "terme generique",
    Role.RELATED: "related iri, related id, related, related term, rt, see also",
    Role.PATH: "path, full path, hierarchy, breadcrumb",
    Role.REPLACED_BY: "replaced by, is replaced by",
}
_MEANINGS = {
    name.replace(" ", "") + plural: (role, rank)
    for role in Role
    for rank, name in enumerate(_NAMES.get(role, role.replace("_", " ")).split(", "))
    for plural in ("s", "")
    if role != Role.LEVEL  # whose columns are numbered
}
_LEVEL = re.compile(r"(?:level|tier|niveau|nivel|ebene|depth|lvl|l)(\d{1,2})")
_SUBTAGS = "(?:-[a-z0-9]{1,8}){0,3}"
_WITH_LANGUAGE = re.compile(
    rf"(.+?) ?(?:@([a-z]{{2,3}}{_SUBTAGS})|[ _(\[:.-](?!id)([a-z]{{2}}{_SUBTAGS})[)\]]?)"
)
_TRANSLATED = {Role.TERM, Role.DESCRIPTION, Role.EXAMPLE}
_TRANSLATED |= {role for role in Role if role.endswith(("_labels", "_note"))}


class Heading(NamedTuple):
    role: Role
    rank: int
    """Of several columns with one role, the lowest is meant. For a level, its number."""
    language: str = ""


@lru_cache(maxsize=4096)
def heading_read(cell: str) -> Heading | None:
    """What a header cell means, in any case or spelling.

    >>> heading_read("skos:prefLabel@fr").role, heading_read("Label (FR)").language
    (<Role.TERM: 'term'>, 'fr')
    """
    name = fold(cell[:100]).removeprefix("skos:")
    own = name.count(OWN_PREFIX)
    name = name.replace(OWN_PREFIX, "")
    if tagged := _WITH_LANGUAGE.fullmatch(name):  # first, or "term@es" would be "termes"
        meaning = _MEANINGS.get(_letters(tagged[1]))
        if meaning and meaning[0] in _TRANSLATED:
            return Heading(*meaning, tagged[2] or tagged[3])
    if meaning := _MEANINGS.get(_letters(name)):
        return Heading(meaning[0], meaning[1] - 100 * own)
    if level := _LEVEL.fullmatch(_letters(name)):
        return Heading(Role.LEVEL, int(level[1]))
    return None


def headings_count(cells: list[str]) -> int:
    """How many different column names a row holds."""
    return len({heading_read(cell) for cell in cells} - {None})


def _letters(name: str) -> str:
    return re.sub(r"[\W_]+", "", name)
