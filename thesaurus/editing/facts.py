"""All that can be edited about a term, as a set of small values that compare and subtract."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from thesaurus.core.chunks import chunks
from thesaurus.models import Edit, Label, Mapping, Note, Term

LABELS, NOTES, MAPPINGS = Label.Kind.values, Note.Kind.values, Mapping.Kind.values
BROADER, RELATED, REPLACED_BY = "broader", "related", "replaced_by"
NOTATION, DEPRECATED = Edit.Kind.NOTATION.value, Edit.Kind.DEPRECATED.value
LINKS: dict[str, Any] = {
    BROADER: Term.broader.through,
    RELATED: Term.related.through,
    REPLACED_BY: Term.replaced_by.through,
}


class Fact(NamedTuple):
    """A label, note, mapping or link of one term, its notation, or that it is deprecated."""

    term: int
    kind: str
    text: str = ""
    language: str = ""
    other: int = 0  # the term that a link leads to


def facts_of(keys: Iterable[int]) -> set[Fact]:
    """Labels lent by a synonym are left out: they belong to the decision on that synonym."""
    facts: set[Fact] = set()
    for chunk in chunks(keys):
        for rows in (
            Label.objects.filter(lent_by=None).values_list("term", "kind", "text", "language"),
            Note.objects.values_list("term", "kind", "text", "language"),
            Mapping.objects.values_list("term", "kind", "iri"),
        ):
            facts.update(Fact(*row) for row in rows.filter(term__in=chunk))
        for kind, link in LINKS.items():
            pairs = link.objects.filter(from_term__in=chunk).values_list("from_term", "to_term")
            facts.update(Fact(term, kind, other=other) for term, other in pairs)
        terms = Term.objects.filter(pk__in=chunk).values_list("pk", "notation", "deprecated")
        for key, notation, deprecated in terms:
            if notation:
                facts.add(Fact(key, NOTATION, notation))
            if deprecated:
                facts.add(Fact(key, DEPRECATED))
    return facts


def links_to(term: Term, *kinds: str) -> set[Fact]:
    """Other terms' links to this one."""
    return {
        Fact(key, kind, other=term.pk)
        for kind in kinds
        for key in LINKS[kind].objects.filter(to_term=term).values_list("from_term", flat=True)
    }


def facts_remove(facts: Collection[Fact]) -> None:
    sources = defaultdict(list)
    for fact in facts:
        term, kind, text, language, _ = fact
        wording = {"term": term, "kind": kind, "text": text, "language": language}
        if kind in LINKS:
            for source, target in _directions(fact):
                sources[kind, target].append(source)
        elif kind in LABELS:
            Label.objects.filter(lent_by=None, **wording).delete()
        elif kind in NOTES:
            Note.objects.filter(**wording).delete()
        elif kind in MAPPINGS:
            Mapping.objects.filter(term=term, kind=kind, iri=text).delete()
        else:
            Term.objects.filter(pk=term).update(**{kind: "" if kind == NOTATION else False})
    for (kind, target), keys in sources.items():
        for chunk in chunks(keys):
            LINKS[kind].objects.filter(to_term=target, from_term__in=chunk).delete()


def facts_add(facts: Collection[Fact]) -> None:
    pairs: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for fact in sorted(facts):
        term, kind, text, language, _ = fact
        if kind in LINKS:
            pairs[kind] += _directions(fact)
        elif kind in LABELS:
            Label.of(Term.objects.get(pk=term), text, kind=kind, language=language).save()
        elif kind in NOTES:
            Note.objects.create(term_id=term, kind=kind, text=text, language=language)
        elif kind in MAPPINGS:
            Mapping.objects.create(term_id=term, kind=kind, iri=text)
        else:
            Term.objects.filter(pk=term).update(**{kind: text if kind == NOTATION else True})
    for kind, found in pairs.items():
        links = (LINKS[kind](from_term_id=source, to_term_id=target) for source, target in found)
        LINKS[kind].objects.bulk_create(links, ignore_conflicts=True)


def labels_of(keys: Iterable[int]) -> dict[int, str]:
    rows = Term.objects.values_list("pk", "label")
    return {key: label for chunk in chunks(keys) for key, label in rows.filter(pk__in=chunk)}


def edits_of(removed: Collection[Fact], added: Collection[Fact]) -> list[Edit]:
    """Unsaved, and in an order that puts an old value before the one that replaces it."""
    labels = labels_of({fact.other for fact in (*removed, *added)})
    order = list(Edit.TITLES)
    edits = [
        Edit(
            term_id=fact.term,
            is_added=is_added,
            kind=fact.kind,
            language=fact.language,
            text=labels.get(fact.other, fact.text),
            other_id=fact.other or None,
        )
        for is_added, facts in ((False, removed), (True, added))
        for fact in sorted(facts)
    ]
    return sorted(edits, key=lambda edit: (edit.term_id, order.index(edit.kind), edit.language))


def fact_of(edit: Edit) -> Fact:
    text = "" if edit.kind in LINKS else edit.text
    return Fact(edit.term_id or 0, edit.kind, text, edit.language, edit.other_id or 0)


def _directions(link: Fact) -> list[tuple[int, int]]:
    """“Related” is stored on both terms."""
    pair = (link.term, link.other)
    return [pair, (link.other, link.term)] if link.kind == RELATED else [pair]
