"""How many terms stand where, quickly enough for pages that ask every second."""

from collections import Counter, defaultdict

from django.db.models import Count, Q, QuerySet

from classifier.core.entities import Route
from classifier.models import Suggestion
from classifier.standing import BY_ROUTE, UNDECIDED, Standing, standing_of
from thesaurus.models import Term, Thesaurus


def suggestions_count(
    thesaurus: Thesaurus, *conditions: Q, but: tuple[QuerySet, ...] = ()
) -> dict[Route, Counter[int]]:
    """The suggestions for undecided terms, by route and domain, but for the keys in `but`.

    Counting an index and subtracting the exceptions is ten times quicker than asking each
    suggestion's term for its state. One statement does both, so that they agree.
    """
    exceptions = thesaurus.terms.exclude(UNDECIDED).values("pk").union(*but, all=True)
    groups = Suggestion.objects.filter(*conditions).values_list("route", "domain")
    every = groups.filter(thesaurus=thesaurus).annotate(count=Count("*"))
    excepted = groups.filter(term__in=exceptions).annotate(count=-1 * Count("*"))
    counts: dict[Route, Counter[int]] = {route: Counter() for route in Route}
    for route, domain, count in every.union(excepted, all=True):
        counts[Route(route)][domain] += count
    return {route: +by_domain for route, by_domain in counts.items()}


def thesaurus_standings_count(thesaurus: Thesaurus) -> Counter[Standing]:
    """`standings_count` of all its terms."""
    suggested = suggestions_count(thesaurus)
    counts = Counter({BY_ROUTE[route]: own.total() for route, own in suggested.items()})
    counts[Standing.UNSORTED] = -counts.total()
    groups = thesaurus.terms.values_list("deprecated", "state")
    for deprecated, state, count in groups.annotate(Count("pk")):
        counts[standing_of(deprecated, state, None)] += count
    return +counts


def standings_count(terms: QuerySet[Term]) -> Counter[Standing]:
    # A column for each route: grouping by it too would sort every row.
    columns = {route.name: Count("pk", filter=Q(suggestion__route=route)) for route in Route}
    groups = terms.order_by().values_list("deprecated", "state")
    counts: Counter[Standing] = Counter()
    for deprecated, state, total, *routed in groups.annotate(total=Count("pk"), **columns):
        for route, count in zip([None, *Route], [total - sum(routed), *routed], strict=True):
            counts[standing_of(deprecated, state, route)] += count
    return +counts


def domain_standings_count(thesaurus: Thesaurus) -> dict[int, Counter[Standing]]:
    """For each domain's key, how the terms `within` it stand."""
    counts: dict[int, Counter[Standing]] = defaultdict(Counter)
    members = Term.domains.through.objects.filter(
        domain__thesaurus=thesaurus, term__deprecated=False
    )
    for domain, state, count in members.values_list("domain", "term__state").annotate(Count("pk")):
        counts[domain][Standing(state)] = count
    suggested = suggestions_count(thesaurus)
    for route in Route.ACCEPT, Route.REVIEW:
        for domain, count in suggested[route].items():
            counts[domain][BY_ROUTE[route]] = count
    return counts
