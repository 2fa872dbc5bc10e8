"""Chooses each reviewer's next term."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from classifier.core.entities import Route
from classifier.core.synonyms import variant_key
from classifier.counts import suggestions_count
from classifier.models import Lease, Skip, Suggestion
from classifier.standing import within
from thesaurus.locking import thesaurus_lock
from thesaurus.models import Batch, Decision, Domain, Intake, Term, Thesaurus
from thesaurus.people.comments import flags_open
from thesaurus.people.models import Comment

LEASE = timedelta(minutes=5)
SKIPPED_FOR = timedelta(hours=1)  # or until nothing else is left
SPOT_CHECK_EVERY = 10
LOOK_AHEAD = 20
REVIEWED = (Batch.Origin.REVIEW, Batch.Origin.SPOT_CHECK)


@dataclass(frozen=True)
class Queue:
    """The undecided terms on one route, of a whole thesaurus or of one intake or domain."""

    thesaurus: Thesaurus
    route: Route = Route.REVIEW
    intake: Intake | None = None
    domain: Domain | None = None

    def suggestions(self, route: Route | None = None) -> QuerySet[Suggestion]:
        """The most instructive first. Flagged terms are not among them: see `flags`."""
        suggestions = self.thesaurus.suggestions.filter(
            self._scope,
            route=route or self.route,
            term__state=Term.State.UNDECIDED,
            term__deprecated=False,
        )
        return suggestions.exclude(term__in=self._flagged).order_by("-priority", "term_id")

    def sizes(self, *but: QuerySet) -> dict[Route, Counter[int]]:
        """How many `suggestions` each route has for each domain, but for these terms' keys."""
        flagged = Term.objects.filter(pk__in=self._flagged).values("pk")
        return suggestions_count(self.thesaurus, self._scope, but=(flagged, *but))

    def flags(self, reviewer: User) -> QuerySet[Comment]:
        """What others have asked for a second opinion on, decided or not; the oldest first."""
        if self.route != Route.REVIEW or not self._flagged:
            return Comment.objects.none()
        waiting = flags_open(self.thesaurus)
        flags = waiting.exclude(term__in=waiting.filter(by=reviewer).values("term"))
        if self.intake:
            flags = flags.filter(term__in=self.intake.rows.values("term"))
        if self.domain:
            flags = flags.filter(term__in=self.thesaurus.terms.filter(within(self.domain)))
        return flags.order_by("pk")

    @property
    def _scope(self) -> Q:
        listed = Q(term__in=self.intake.rows.values("term")) if self.intake else Q()
        return listed & Q(domain=self.domain) if self.domain else listed

    @cached_property
    def _flagged(self) -> list[int]:
        """Read once: there are few, and the query takes longer to build than to run."""
        return list(flags_open(self.thesaurus).values_list("term", flat=True))


@dataclass(frozen=True)
class Turn:
    term: Term
    is_spot_check: bool = False


@transaction.atomic
def turn_next(*, queue: Queue, reviewer: User) -> Turn | None:
    """Lease the reviewer a term: the one that they hold already, or else the best that is free."""
    thesaurus_lock(queue.thesaurus)  # or another could take, and even decide, the chosen term
    if turn := _turn_choose(queue, reviewer):
        leases_take(thesaurus=queue.thesaurus, keys=[turn.term.pk], reviewer=reviewer)
    return turn


@transaction.atomic(savepoint=False)
def leases_take(*, thesaurus: Thesaurus, keys: Sequence[int], reviewer: User) -> None:
    """Swap the reviewer's leases for those of these terms that nobody else holds."""
    thesaurus_lock(thesaurus)
    now = timezone.now()
    own = Q(reviewer=reviewer, term__thesaurus=thesaurus)
    Lease.objects.filter(own | Q(until__lte=now, term__thesaurus=thesaurus)).delete()
    leases = [Lease(term_id=key, reviewer=reviewer, until=now + LEASE) for key in keys]
    Lease.objects.bulk_create(leases, ignore_conflicts=True)


def held_by_others(reviewer: User, field: str = "term") -> Q:
    leases = Lease.objects.filter(until__gt=timezone.now()).exclude(reviewer=reviewer)
    return Q((f"{field}__in", leases.values("term")))


@transaction.atomic
def term_skip(*, term: Term, reviewer: User) -> None:
    thesaurus_lock(term.thesaurus)
    Skip.objects.update_or_create(term=term, reviewer=reviewer)
    reviewer.leases.filter(term=term).delete()


def _turn_choose(queue: Queue, reviewer: User) -> Turn | None:
    flags = queue.flags(reviewer).exclude(held_by_others(reviewer)).select_related("term")
    if flag := flags.exclude(skipped_by(reviewer)).first():
        return Turn(flag.term)
    if suggestion := _choose(queue, reviewer):
        return Turn(suggestion.term, is_spot_check=suggestion.route == Route.ACCEPT)
    flag = flags.filter(term__skips__reviewer=reviewer).order_by("term__skips__at").first()
    return Turn(flag.term) if flag else None


def skipped_by(reviewer: User, field: str = "term") -> Q:
    skips = reviewer.skips.filter(at__gt=timezone.now() - SKIPPED_FOR)
    return Q((f"{field}__in", skips.values("term")))


def _choose(queue: Queue, reviewer: User) -> Suggestion | None:
    def free(route: Route) -> QuerySet[Suggestion]:
        return queue.suggestions(route).exclude(held_by_others(reviewer)).select_related("term")

    waiting, accepted = free(queue.route), free(Route.ACCEPT)
    skipped = skipped_by(reviewer)
    checking = queue.route == Route.ACCEPT or (
        queue.route == Route.REVIEW and _spot_check_due(queue.thesaurus, reviewer)
    )
    # As a list: with a subquery, someone who holds nothing would have the whole queue searched.
    holding = Q(term__in=list(reviewer.leases.values_list("term", flat=True)))
    if checking and (check := accepted.filter(holding).first() or _draw(accepted.exclude(skipped))):
        return check
    if own := waiting.filter(holding).first():
        return own
    if ahead := list(waiting.exclude(skipped)[:LOOK_AHEAD]):
        language = queue.thesaurus.language
        last = {variant_key(label, language) for label in _last_seen(queue.thesaurus, reviewer)}
        return next((s for s in ahead if variant_key(s.term.label, language) not in last), ahead[0])
    return waiting.filter(term__skips__reviewer=reviewer).order_by("term__skips__at").first()


def _spot_check_due(thesaurus: Thesaurus, reviewer: User) -> bool:
    batches = thesaurus.batches.filter(by=reviewer, origin__in=REVIEWED).order_by("-pk")
    last = list(batches.values_list("origin", "at")[: SPOT_CHECK_EVERY - 1])
    if [origin for origin, _ in last] != [Batch.Origin.REVIEW] * (SPOT_CHECK_EVERY - 1):
        return False
    # Whoever has just skipped one check is not given another at once.
    return not reviewer.skips.filter(at__gt=last[0][1]).exists()


def _draw(suggestions: QuerySet[Suggestion]) -> Suggestion | None:
    """Uniformly at random: any other choice would bias the precision that it measures."""
    if not (count := suggestions.count()):
        return None
    place = random.randrange(count)
    return suggestions[place : place + 1].first()


def _last_seen(thesaurus: Thesaurus, reviewer: User) -> list[str]:
    batches = thesaurus.batches.filter(by=reviewer, size=1).order_by("-pk")[:2]
    decided = Decision.objects.filter(batch__in=batches).values_list("term__label", flat=True)
    skipped = reviewer.skips.order_by("-at").values_list("term__label", flat=True)[:1]
    return [*decided, *skipped]
