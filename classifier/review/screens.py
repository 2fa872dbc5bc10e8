"""The batch view: a screen of terms suggested for one domain, to confirm at once."""

import uuid
from collections.abc import Collection
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, QuerySet

from classifier.models import Suggestion, Unticked
from classifier.review.deciding import terms_decide
from classifier.review.doubts import acceptance_withdraw, near_matches, unticks
from classifier.review.queue import Queue, held_by_others, leases_take
from classifier.standing import UNDECIDED
from thesaurus.decisions import Verdict
from thesaurus.locking import thesaurus_lock
from thesaurus.models import Batch, Domain, Term
from thesaurus.revisions import revision_raise

SCREEN_SIZE = 18
TICKED_FROM = 0.5  # below this confidence, a suggestion is likelier wrong than right


@dataclass(frozen=True)
class Tab:
    domain: Domain
    waiting: int
    examples: int


def tabs_list(queue: Queue) -> list[Tab]:
    """The domains that have terms to confirm."""
    own = Exists(queue.thesaurus.terms.filter(pk=OuterRef("term")))  # a join would read every term
    unticked = unticks().filter(own, domain=F("term__suggestion__domain"))
    doubled = near_matches().filter(own)
    waiting = queue.sizes(unticked.values("term"), doubled.values("term"))[queue.route]
    links = Term.domains.through.objects.filter(domain__in=waiting, term__state=Term.State.ASSIGNED)
    examples = dict(links.values_list("domain").annotate(Count("pk")))
    return [
        Tab(domain, waiting[domain.pk], examples.get(domain.pk, 0))
        for domain in queue.thesaurus.domains.filter(pk__in=waiting)
    ]


@transaction.atomic
def screen_next(*, queue: Queue, domain: Domain, reviewer: User) -> list[Suggestion]:
    """The surest first, so that there is little to untick."""
    thesaurus_lock(queue.thesaurus)
    free = _eligible(queue).filter(domain=domain).exclude(held_by_others(reviewer))
    screen = list(free.select_related("term").order_by("-confidence", "term_id")[:SCREEN_SIZE])
    leases_take(thesaurus=queue.thesaurus, keys=[s.pk for s in screen], reviewer=reviewer)
    return screen


def is_likely(suggestion: Suggestion) -> bool:
    """Whether it starts ticked. Rounded as it is shown, so that every “50%” does."""
    return round(suggestion.confidence, 2) >= TICKED_FROM


@transaction.atomic
def screen_confirm(
    *, domain: Domain, shown: Collection[int], ticked: Collection[int], by: User, token: uuid.UUID
) -> Batch:
    """The ticked terms become examples, but for any that someone has decided meanwhile."""
    thesaurus = domain.thesaurus
    revision_raise(thesaurus)
    keys = list(thesaurus.terms.filter(UNDECIDED, pk__in=shown).values_list("pk", flat=True))
    verdicts = {key: Verdict(Term.State.ASSIGNED, [domain.pk]) for key in keys if key in ticked}
    batch = terms_decide(
        thesaurus=thesaurus, verdicts=verdicts, by=by, origin=Batch.Origin.REVIEW, token=token
    )
    unticked = [key for key in keys if key not in ticked]
    Unticked.objects.bulk_create(
        [Unticked(term_id=key, domain=domain, batch=batch) for key in unticked],
        update_conflicts=True,
        unique_fields=["domain", "term"],
        update_fields=["batch"],
    )
    acceptance_withdraw(unticked)  # a model may have accepted one while the screen was open
    return batch


def _eligible(queue: Queue) -> QuerySet[Suggestion]:
    """Possible synonyms are left to the cards, which show what they resemble."""
    unticked = unticks().filter(term=OuterRef("term"), domain=OuterRef("domain"))
    doubled = near_matches().filter(term=OuterRef("term"))
    return queue.suggestions().exclude(Exists(unticked)).exclude(Exists(doubled))
