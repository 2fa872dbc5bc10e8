"""A few accepted terms, drawn at random, go to a person. That measures the model's precision."""

from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef

from classifier.core.intervals import precision_interval
from thesaurus.models import Batch, Decision, Term, Thesaurus

WINDOW = 100  # older checks were of an older model


def spot_checks_recent(thesaurus: Thesaurus) -> list[bool]:
    """Whether each checked suggestion was right, oldest first.

    Rejections and synonyms say nothing of the domain, and undone checks do not count.
    """
    agreed = Decision.domains.through.objects.filter(
        decision=OuterRef("pk"), domain=OuterRef("suggested")
    )
    checks = Decision.objects.filter(
        batch__thesaurus=thesaurus,
        batch__origin=Batch.Origin.SPOT_CHECK,
        term__decision=F("pk"),
        suggested__isnull=False,
    ).exclude(state__in=Term.SET_ASIDE)
    newest = checks.annotate(right=Exists(agreed)).order_by("-pk")[:WINDOW]
    return list(newest.values_list("right", flat=True))[::-1]


@dataclass(frozen=True)
class Precision:
    right: int
    total: int
    low: float
    high: float

    @property
    def share(self) -> float:
        return self.right / self.total


def precision_measured(thesaurus: Thesaurus) -> Precision | None:
    if not (checks := spot_checks_recent(thesaurus)):
        return None
    return Precision(sum(checks), len(checks), *precision_interval(sum(checks), len(checks)))
