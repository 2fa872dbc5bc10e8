from django.db import models

from classifier.core.entities import Route
from thesaurus.models import Domain, Term, Thesaurus


class Suggestion(models.Model):
    """What the model says of a term. It stays as it was once a person has decided the term."""

    term = models.OneToOneField(Term, models.CASCADE, primary_key=True)
    # Repeats the term's, so that the queue reads one index.
    thesaurus = models.ForeignKey(
        Thesaurus, models.CASCADE, related_name="suggestions", db_index=False
    )
    domain = models.ForeignKey(Domain, models.CASCADE, related_name="suggestions")
    confidence = models.FloatField()
    runners_up = models.JSONField(default=list)  # [[domain, confidence, also suggested], ...]
    also_count = models.PositiveSmallIntegerField(default=0)  # shows a change without the JSON
    route = models.CharField(max_length=12, choices=[(r.value, r.value) for r in Route])
    priority = models.FloatField()  # in the queue, the highest first

    class Meta:
        indexes = [
            models.Index(fields=["thesaurus", "route", "-priority", "term"]),  # the queue
            models.Index(fields=["thesaurus", "route", "domain", "-confidence", "term"]),  # screens
        ]

    def __str__(self) -> str:
        return f"{self.domain} for {self.term}"


class NearMatch(models.Model):
    """A candidate that may be another name for a term that is already there."""

    term = models.OneToOneField(Term, models.CASCADE, primary_key=True, related_name="near_match")
    other = models.ForeignKey(Term, models.CASCADE, related_name="+")
    label = models.TextField()  # the one of the other's labels that it resembles

    class Meta:
        verbose_name_plural = "near matches"

    def __str__(self) -> str:
        return f"{self.term} resembles {self.label}"
