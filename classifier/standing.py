"""Where a term stands: a person's decision if there is one, or else the model's suggestion.

Lists, pages and exports all ask here, so that they cannot disagree.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db import models
from django.db.models import Q

from classifier.core.entities import Route
from thesaurus.core.chunks import chunks
from thesaurus.models import Domain, Term, Thesaurus


class Standing(models.TextChoices):
    ASSIGNED = "assigned", "Assigned by a person"
    APPROVED = "approved", "Approved"
    ACCEPTED = "accepted", "Accepted by the model"
    REVIEW = "review", "To review"
    OUT_OF_TOPIC = "out of topic", "Out of topic"
    NO_DOMAIN = "no domain", "In no domain"
    SYNONYM = "synonym", "Synonym"
    REJECTED = "rejected", "Rejected"
    DEPRECATED = "deprecated", "Deprecated"
    UNSORTED = "unsorted", "Not sorted yet"


BY_ROUTE: dict[str | None, Standing] = {
    Route.ACCEPT: Standing.ACCEPTED,
    Route.REVIEW: Standing.REVIEW,
    Route.OUT_OF_TOPIC: Standing.OUT_OF_TOPIC,
    None: Standing.UNSORTED,
}
_ROUTES = {standing: route for route, standing in BY_ROUTE.items()}
UNDECIDED = Q(deprecated=False, state=Term.State.UNDECIDED)


def standing_of(deprecated: bool, state: str, route: str | None) -> Standing:
    if deprecated:
        return Standing.DEPRECATED
    return BY_ROUTE[route] if state == Term.State.UNDECIDED else Standing(state)


def having(standing: Standing) -> Q:
    """The filter for terms that stand so."""
    if standing == Standing.DEPRECATED:
        return Q(deprecated=True)
    if standing in _ROUTES:
        return UNDECIDED & Q(suggestion__route=_ROUTES[standing])
    return Q(deprecated=False, state=standing)


def within(domain: Domain) -> Q:
    """The filter for terms that are in a domain, or suggested for it."""
    members = Term.domains.through.objects.filter(domain=domain).values("term")
    suggested = domain.suggestions.exclude(route=Route.OUT_OF_TOPIC).values("term")
    return Q(pk__in=members) | (UNDECIDED & Q(pk__in=suggested))


@dataclass(frozen=True, slots=True)
class Placement:
    """A term's effective domains, and on whose word."""

    key: int
    label: str
    standing: Standing
    decision: int | None
    domains: list[Domain]
    suggested: list[Domain]  # the model's, until a person chooses
    confidence: float | None
    reason: str

    @property
    def assigned_by(self) -> str:
        if self.standing in (Standing.ACCEPTED, Standing.APPROVED):
            return "model"
        return "person" if self.decision else ""


def placements(thesaurus: Thesaurus, keys: Iterable[int]) -> Iterator[Placement]:
    """In the order of `keys`, at two queries for every few thousand."""
    domains = thesaurus.domains.in_bulk()
    for chunk in chunks(keys):
        chosen = defaultdict(list)
        links = Term.domains.through.objects.filter(term__in=chunk).order_by("domain__name")
        for key, domain in links.values_list("term", "domain"):
            chosen[key].append(domains[domain])
        rows = Term.objects.filter(pk__in=chunk).values_list(
            *("pk", "label", "deprecated", "state", "decision", "decision__reason"),
            *("decision__confidence", "suggestion__route", "suggestion__domain"),
            "suggestion__confidence",
        )
        placed = {}
        for key, label, deprecated, state, decision, reason, approved_at, route, top, sure in rows:
            standing, own = standing_of(deprecated, state, route), chosen[key]
            suggested, confidence = [], None
            if standing == Standing.APPROVED:
                suggested, confidence = own, approved_at
            elif standing in _ROUTES and top in domains:
                suggested, confidence = [domains[top]], sure
                own = suggested if standing == Standing.ACCEPTED else []
            placed[key] = Placement(
                key, label, standing, decision, own, suggested, confidence, reason or ""
            )
        yield from (placed[key] for key in chunk if key in placed)
