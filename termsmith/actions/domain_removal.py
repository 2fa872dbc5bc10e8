"""Merging and deleting domains, and all that points at them."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from classifier.core.entities import Route
from classifier.models import Suggestion, Unticked
from classifier.review.doubts import unticks
from classifier.standing import UNDECIDED
from concepts.categorizing import suggestions_renew
from concepts.models import Document
from thesaurus.bulk import rows_insert
from thesaurus.core.errors import InputError
from thesaurus.decisions import decisions_transfer, decisions_void
from thesaurus.domains import domains_lock
from thesaurus.editing.changes import change_save
from thesaurus.editing.retiring import terms_merge
from thesaurus.editing.tops import top_term
from thesaurus.models import Batch, Change, Domain, Edit, Term


@dataclass(frozen=True)
class Impact:
    members: int
    only_here: int  # the members that have no other domain
    suggested: int
    documents: int


def domain_impact(domain: Domain) -> Impact:
    members = domain.terms.filter(deprecated=False)
    elsewhere = Term.domains.through.objects.exclude(domain=domain).values("term")
    suggested = domain.suggestions.exclude(route=Route.OUT_OF_TOPIC).values("term")
    return Impact(
        members.count(),
        members.exclude(pk__in=elsewhere).count(),
        Term.objects.filter(UNDECIDED, pk__in=suggested).count(),
        domain.documents.count(),
    )


@transaction.atomic
def domain_merge(*, domain: Domain, into: Domain, by: User | None) -> None:
    """If both are top concepts, those terms are merged too, so that the hierarchy agrees."""
    domains_lock(domain, into)
    if into == domain or into.thesaurus_id != domain.thesaurus_id:
        raise InputError("Choose another domain of this thesaurus.")
    decisions_transfer(domain, to=into)
    _suggestions_redirect(domain, into)
    domain.documents.update(domain=into)
    Document.objects.filter(suggested=domain).update(suggested=into)
    # A term that was not in one of the two may well be in their union.
    not_in_either = unticks().filter(domain=domain).values("term")
    Unticked.objects.filter(domain=into).exclude(term__in=not_in_either).delete()
    top, surviving_top = top_term(domain), top_term(into)
    _remove(domain, f"Domain merged into “{into}”", by)
    if top and surviving_top and not (top.deprecated or surviving_top.deprecated):
        terms_merge(duplicate=top, into=surviving_top, by=by)


@transaction.atomic
def domain_delete(*, domain: Domain, by: User | None) -> None:
    """No term goes with it. Those that it leaves without a domain wait for a decision again."""
    domains_lock(domain)
    decisions_void(domain)
    _suggestions_redirect(domain, None)
    _remove(domain, "Domain deleted", by)


def _remove(domain: Domain, title: str, by: User | None) -> None:
    batch = domain.thesaurus.batches.create(by=by, origin=Batch.Origin.EDIT, size=0)
    change = Change(batch=batch, title=title, subject=domain.name, is_final=True)
    change_save(change, [Edit(kind=Edit.Kind.DOMAIN_NAME, text=domain.name, is_added=False)])
    suggestions_renew(domain.thesaurus)
    domain.delete()


def _suggestions_redirect(domain: Domain, into: Domain | None) -> None:
    """Rewrite the rankings that name the domain, so that the queue is whole until retraining.

    A suggestion that names no other domain is deleted with this one.
    """
    stored = domain.thesaurus.suggestions.values_list(
        "term", "priority", "route", "domain", "confidence", "runners_up"
    )
    rows = []
    for key, priority, route, first, confidence, rest in stored.iterator():
        before = [[first, confidence, True], *rest]
        if (after := _reranked(before, domain.pk, into.pk if into else None)) in ([], before):
            continue
        if first == domain.pk and not into:
            route = Route.REVIEW.value  # the model never accepted its second choice
        (first, confidence, _), *rest = after
        also_count = sum(also for _, _, also in rest)
        rows.append(
            (key, domain.thesaurus_id, priority, route, first, confidence, rest, also_count)
        )
    fields = "term thesaurus priority route domain confidence runners_up also_count"
    rows_insert(Suggestion, fields.split(), rows, replace_on=["term"])


def _reranked(ranking: list[list[Any]], old: int, new: int | None) -> list[list[Any]]:
    best: dict[int | None, list[Any]] = {}
    for key, *rest in ranking:
        best.setdefault(new if key == old else key, rest)
    return [[key, *rest] for key, rest in best.items() if key]
