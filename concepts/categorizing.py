"""Giving documents a domain. Those that have one teach the model; it suggests for the rest."""

from collections.abc import Collection, Mapping

from django.db import transaction

from concepts.models import Library
from thesaurus.jobs.queue import job_enqueue
from thesaurus.locking import thesaurus_lock
from thesaurus.models import Domain, Thesaurus


@transaction.atomic
def documents_assign(*, thesaurus: Thesaurus, keys: Collection[int], domain: Domain | None) -> int:
    thesaurus_lock(thesaurus)
    count = thesaurus.documents.filter(pk__in=keys).update(domain=domain)
    suggestions_renew(thesaurus)
    return count


@transaction.atomic
def suggestions_accept(*, thesaurus: Thesaurus, shown: Mapping[int, int]) -> int:
    """`shown` has the domain that the curator saw suggested for each document."""
    thesaurus_lock(thesaurus)
    suggestions_renew(thesaurus)
    unassigned = thesaurus.documents.filter(domain=None)
    return sum(
        unassigned.filter(pk__in=[k for k in shown if shown[k] == domain.pk]).update(domain=domain)
        for domain in thesaurus.domains.filter(pk__in=shown.values())
    )


@transaction.atomic
def method_choose(*, thesaurus: Thesaurus, method: str) -> None:
    thesaurus_lock(thesaurus)
    Library.objects.update_or_create(thesaurus=thesaurus, defaults={"method": method})
    suggestions_renew(thesaurus)


def suggestions_renew(thesaurus: Thesaurus) -> None:
    """Call after any change to documents or domains."""
    sorted_ones = thesaurus.documents.exclude(domain=None, confidence=None)
    telling = Library.objects.filter(thesaurus=thesaurus).exclude(telling={})
    if sorted_ones.exists() or telling.exists():
        job_enqueue(thesaurus, "sort documents")
