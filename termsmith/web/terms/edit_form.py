"""The form that edits a term: rows of values, read into facts and drawn from them."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict

from termsmith.web.forms import KeysField, cleaned
from thesaurus.core.errors import InputError
from thesaurus.core.language import tidy
from thesaurus.editing.facts import BROADER, LABELS, MAPPINGS, NOTATION, NOTES, RELATED, Fact
from thesaurus.models import Label, Mapping, Note, Term

_ROW_KINDS = [*LABELS, *NOTES, *MAPPINGS, NOTATION]


class LinksForm(forms.Form):
    broader = KeysField(required=False)
    related = KeysField(required=False)


def facts_seen(term: Term, data: QueryDict) -> set[Fact]:
    """What the term had when the form was drawn, which the form carries along."""
    try:
        return {Fact(*row) for row in signing.loads(data.get("seen", ""), salt=_salt(term))}
    except signing.BadSignature:
        raise InputError("That form is no longer valid. Reload the page.") from None


def facts_wanted(term: Term, data: QueryDict, seen: set[Fact]) -> set[Fact]:
    """A row that was left alone keeps its stored spelling, whatever the browser did to spaces."""
    stored = defaultdict(list)
    for fact in seen:
        stored[_as_typed(fact)].append(fact)
    wanted = {fact for fact in seen if fact.kind not in (*_ROW_KINDS, BROADER, RELATED)}
    columns = (data.getlist(name) for name in ("kind", "text", "language"))
    for row in zip(*columns, strict=False):
        typed = _as_typed(Fact(term.pk, *row))
        if typed.kind in _ROW_KINDS:
            wanted.update(stored.get(typed) or ([typed] if typed.text else []))
    for kind, keys in cleaned(LinksForm(data)).items():
        wanted.update(Fact(term.pk, kind, other=key) for key in keys)
    return wanted


def form_context(
    term: Term, seen: set[Fact], shown: set[Fact], blank: Collection[Fact] = ()
) -> dict[str, Any]:
    """`blank` are labels still to be typed."""
    own = term.thesaurus.language.lower()
    facts = sorted(
        map(_as_typed, {*shown, *blank}),
        key=lambda fact: (fact.language not in ("", own), fact.language, fact.text),
    )
    others = term.thesaurus.terms.in_bulk([fact.other for fact in facts])

    def rows(kinds: list[str]) -> list[Fact]:
        return [fact for kind in kinds for fact in facts if fact.kind == kind]

    def linked(kind: str) -> list[Term]:
        terms = (others[fact.other] for fact in rows([kind]) if fact.other in others)
        return sorted(terms, key=lambda other: other.sort_key)

    return {
        "seen": signing.dumps(sorted(seen), salt=_salt(term), compress=True),
        "labels": rows(LABELS),
        "notes": rows(NOTES),
        "mappings": rows(MAPPINGS),
        "notations": rows([NOTATION]) or [Fact(term.pk, NOTATION)],
        "broader": linked(BROADER),
        "related": linked(RELATED),
        "new_label": Fact(term.pk, Label.Kind.ALTERNATIVE, language=own),
        "new_note": Fact(term.pk, Note.Kind.DEFINITION, language=own),
        "new_mapping": Fact(term.pk, Mapping.Kind.EXACT),
        "label_kinds": Label.Kind.choices,
        "note_kinds": Note.Kind.choices,
        "mapping_kinds": Mapping.Kind.choices,
    }


def _as_typed(fact: Fact) -> Fact:
    text = fact.text.replace("\0", "")
    text = "\n".join(text.splitlines()).strip() if fact.kind in NOTES else tidy(text)
    if fact.kind in MAPPINGS:
        text = text.removeprefix("<").removesuffix(">")
    has_language = fact.kind in LABELS or fact.kind in NOTES
    language = fact.language.strip().lower().replace("_", "-") if has_language else ""
    return fact._replace(text=text, language=language)


def _salt(term: Term) -> str:
    return f"facts of term {term.pk}"
