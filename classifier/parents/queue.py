"""The second queue: new terms that have their domains, and still lack a broader term."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from classifier.review.queue import held_by_others, leases_take, skipped_by
from thesaurus.decisions import WITH_DOMAINS
from thesaurus.hierarchy import kept_on_top
from thesaurus.jobs.queue import job_enqueue
from thesaurus.locking import thesaurus_lock
from thesaurus.models import Term, Thesaurus

MAY_BE_PARENT = Term.in_use() & ~Term.CANDIDATES
# One run serves many quick answers, and the longer a run takes, the rarer it is.
_PATIENCE = timedelta(seconds=3)
_PATIENCE_PER_TERM = timedelta(milliseconds=1)

_Link = Term.broader.through


def has_hierarchy(thesaurus: Thesaurus) -> bool:
    return _Link.objects.filter(to_term__thesaurus=thesaurus).exists()


def unplaced(thesaurus: Thesaurus) -> QuerySet[Term]:
    """In the order in which they were added. A flat list has none."""
    if not has_hierarchy(thesaurus):
        return Term.objects.none()
    return (
        Term.objects.filter(intake__in=thesaurus.intakes.all())
        .filter(~Exists(_Link.objects.filter(from_term=OuterRef("pk"))))
        .filter(state__in=WITH_DOMAINS, deprecated=False)
        .exclude(pk__in=kept_on_top(thesaurus))
        .order_by("pk")
    )


@transaction.atomic
def unplaced_next(*, thesaurus: Thesaurus, reviewer: User) -> Term | None:
    """Lease the reviewer a term: the one that they hold already, or else the first that is free."""
    thesaurus_lock(thesaurus)
    if term := _choose(thesaurus, reviewer):
        leases_take(thesaurus=thesaurus, keys=[term.pk], reviewer=reviewer)
    return term


def parents_refresh(thesaurus: Thesaurus, *, size: int) -> None:
    """Have the suggestions catch up with a thesaurus of `size` terms."""
    if unplaced(thesaurus).exists():
        job_enqueue(thesaurus, "parents", delay=_PATIENCE + size * _PATIENCE_PER_TERM)


def _choose(thesaurus: Thesaurus, reviewer: User) -> Term | None:
    free = unplaced(thesaurus).exclude(held_by_others(reviewer, "pk"))
    return (
        free.filter(pk__in=reviewer.leases.values("term")).first()
        or free.exclude(skipped_by(reviewer, "pk")).first()
        or free.filter(skips__reviewer=reviewer).order_by("skips__at").first()
    )
