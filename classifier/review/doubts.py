"""What keeps a term in review, however sure the model is."""

from collections.abc import Collection

from django.db.models import QuerySet

from classifier.core.entities import Route
from classifier.models import NearMatch, Suggestion, Unticked
from thesaurus.models import Term, Thesaurus


def near_matches() -> QuerySet[NearMatch]:
    """Those whose other term is still in use. Only a person can tell if they are synonyms."""
    return NearMatch.objects.filter(Term.in_use("other"))


def unticks() -> QuerySet[Unticked]:
    return Unticked.objects.filter(batch__undone_by=None)


def unticked_pairs(thesaurus: Thesaurus) -> set[tuple[int, int]]:
    """Each a term, and a domain that a person has said it is not in."""
    return set(unticks().filter(domain__thesaurus=thesaurus).values_list("term", "domain"))


def acceptance_withdraw(keys: Collection[int]) -> None:
    """At once: until the next training, an export or a bulk approval would take these terms."""
    Suggestion.objects.filter(term__in=keys, route=Route.ACCEPT).update(route=Route.REVIEW)
