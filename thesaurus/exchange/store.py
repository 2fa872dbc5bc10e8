"""Writes a merge into the rows. The caller holds the transaction."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q, Value
from django.db.models.functions import Replace

from thesaurus.bulk import rows_delete, rows_insert
from thesaurus.core.chunks import chunks
from thesaurus.core.language import fold
from thesaurus.core.progress import Progress
from thesaurus.core.vocabulary import Concept
from thesaurus.decisions import decisions_record, decisions_void
from thesaurus.editing.changes import change_save
from thesaurus.editing.facts import LINKS, edits_of, facts_of
from thesaurus.exchange.decisions import file_verdicts, synonyms_released
from thesaurus.exchange.plan import Comparison, Plan
from thesaurus.history import arrivals_record
from thesaurus.models import Batch, Change, Domain, Label, Mapping, Note, Term, Thesaurus
from thesaurus.models.terms import FOLDED_LENGTH

_OWN_FIELDS = ("label", "label_language", "sort_key", "notation", "deprecated")
_PLACEHOLDER_NAMESPACE = "urn:termsmith:"

Revision = tuple[Concept, Concept]
"""A term before and after."""


def plan_store(plan: Plan, comparison: Comparison, *, by: User | None, progress: Progress) -> None:
    thesaurus, merge, local = plan.thesaurus, comparison.merge, comparison.local.terms
    if not local:
        thesaurus.language = plan.reading.vocabulary.language
    _domains_store(thesaurus, comparison)

    changes = [(local[term.iri], term) for term in merge.changed]
    if plan.options.absent == "deprecate":
        changes += [(local[iri], replace(local[iri], deprecated=True)) for iri in merge.absent]
    shared = (thesaurus.pk, thesaurus.revision)
    rows = ((*shared, term.iri, *_own_values(thesaurus, term)) for term in merge.added)
    rows_insert(Term, ("thesaurus", "revision", "iri", *_OWN_FIELDS), rows)
    keys = dict(thesaurus.terms.values_list("iri", "pk"))
    edited = [keys[term.iri] for term, _ in changes]
    before = facts_of(edited)
    _terms_update(thesaurus, changes, keys)

    changes += [(Concept(term.iri), term) for term in merge.added]
    for number, chunk in enumerate(chunks(changes, 2000)):
        progress("Storing terms", 2000 * number, len(changes))
        _parts_store(thesaurus, chunk, keys)
    _links_store(changes, keys)
    verdicts, after = file_verdicts(plan, changes, keys), facts_of(edited)
    deleted = merge.absent if plan.options.absent == "delete" else []
    verdicts |= synonyms_released(thesaurus, {keys[iri] for iri in deleted})
    if local:  # a first import would only list the whole thesaurus
        arrivals_record(
            thesaurus,
            file=plan.name,
            added={keys[term.iri]: term.label(thesaurus.language).text for term in merge.added},
            deleted={iri: local[iri].label(thesaurus.language).text for iri in deleted},
            by=by,
        )
    if verdicts or before != after:
        batch = decisions_record(
            thesaurus=thesaurus, verdicts=verdicts, by=by, origin=Batch.Origin.FILE
        )
        if edits := edits_of(before - after, after - before):
            change_save(Change(batch=batch, title="Merged in", subject=plan.name), edits)

    for iris in chunks(deleted):
        rows_delete(thesaurus.terms.filter(iri__in=iris))
    for domain in thesaurus.domains.filter(iri__in=plan.domains_dropped(), terms=None):
        decisions_void(domain)
        domain.delete()
    if not plan.reading.is_export:
        # What the publisher has taken up is no longer a candidate, nor an intake's to withdraw.
        proposed = thesaurus.terms.exclude(intake=None).exclude(state__in=Term.SET_ASIDE)
        for iris in chunks(local.keys() & plan.reading.vocabulary.terms.keys()):
            proposed.filter(iri__in=iris).update(intake=None)
    _namespace_adopt(thesaurus, plan.reading.vocabulary.namespace)
    thesaurus.save(update_fields=["language", "namespace"])
    progress("Storing terms", len(changes), len(changes))


def _domains_store(thesaurus: Thesaurus, comparison: Comparison) -> None:
    for ours, theirs in comparison.adopted.items():
        thesaurus.domains.filter(iri=ours).update(iri=theirs)
    Domain.objects.bulk_create(
        (
            Domain(thesaurus=thesaurus, iri=iri, name=group.name, description=group.description)
            for iri, group in comparison.merge.domains.items()
        ),
        update_conflicts=True,
        unique_fields=["thesaurus", "iri"],
        update_fields=["name", "description"],
    )


def _own_values(thesaurus: Thesaurus, term: Concept) -> tuple[Any, ...]:
    _, language, label = term.label(thesaurus.language)
    return label, language, fold(label)[:FOLDED_LENGTH], term.notation, term.deprecated


def _terms_update(thesaurus: Thesaurus, changes: Sequence[Revision], keys: dict[str, int]) -> None:
    reworded = []
    for old, new in changes:
        if (values := _own_values(thesaurus, new)) != _own_values(thesaurus, old):
            Term.objects.filter(pk=keys[new.iri]).update(
                **dict(zip(_OWN_FIELDS, values, strict=True))
            )
        if {*old.labels, *old.notes} != {*new.labels, *new.notes}:
            reworded.append(keys[new.iri])
    for chunk in chunks(reworded):
        Term.objects.filter(pk__in=chunk).update(revision=thesaurus.revision)


def _difference(
    changes: Sequence[Revision], field: str, *, gone: bool
) -> Iterator[tuple[str, Any]]:
    """Each term's IRI with each item that comes to this field, or that goes from it."""
    for old, new in changes:
        these, those = (old, new) if gone else (new, old)
        if items := getattr(these, field):
            present = set(getattr(those, field))
            yield from ((new.iri, item) for item in items if item not in present)


def _parts_store(thesaurus: Thesaurus, changes: Sequence[Revision], keys: dict[str, int]) -> None:
    def rows(field: str, *, gone: bool = False) -> Iterator[tuple[Any, ...]]:
        return ((keys[iri], *item) for iri, item in _difference(changes, field, gone=gone))

    for model, field in ((Label, "labels"), (Note, "notes")):
        for key, kind, language, text in rows(field, gone=True):
            model.objects.filter(term=key, kind=kind, language__iexact=language, text=text).delete()
    for key, kind, iri in rows("mappings", gone=True):
        Mapping.objects.filter(term=key, kind=kind, iri=iri).delete()

    text_fields = ("term", "kind", "language", "text")
    labels = ((*row, fold(row[-1])[:FOLDED_LENGTH], thesaurus.pk) for row in rows("labels"))
    rows_insert(Label, (*text_fields, "folded", "thesaurus"), labels)
    rows_insert(Note, text_fields, rows("notes"))
    rows_insert(Mapping, ("term", "kind", "iri"), rows("mappings"))


def _links_store(changes: Sequence[Revision], keys: dict[str, int]) -> None:
    for field, table in LINKS.items():
        gone, came = (
            {(keys[iri], keys[other]) for iri, other in _difference(changes, field, gone=side)}
            for side in (True, False)
        )
        if field == "related":  # a row each way, though the file may list only one of the terms
            gone, came = ({*pairs, *((b, a) for a, b in pairs)} for pairs in (gone, came))
        for chunk in chunks(gone, 200):
            either = Q(*(Q(from_term=a, to_term=b) for a, b in chunk), _connector=Q.OR)
            table.objects.filter(either).delete()
        rows_insert(table, ("from_term", "to_term"), sorted(came))


def _namespace_adopt(thesaurus: Thesaurus, namespace: str) -> None:
    """Take the first real namespace, also for candidates, whose IRIs nobody has seen published."""
    old = thesaurus.namespace
    is_real = namespace and not namespace.startswith(_PLACEHOLDER_NAMESPACE)
    if is_real and old.startswith(_PLACEHOLDER_NAMESPACE):
        thesaurus.namespace = namespace
        moved = Replace("iri", Value(old), Value(namespace))
        thesaurus.terms.filter(Term.CANDIDATES, iri__startswith=old).update(iri=moved)
