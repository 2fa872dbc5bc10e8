import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse

from thesaurus.models.decisions import Batch
from thesaurus.models.terms import Term
from thesaurus.models.thesauri import Thesaurus


class Intake(models.Model):
    """One named addition of terms, with the spreadsheet that it came as."""

    token = models.UUIDField(default=uuid.uuid4, unique=True)  # a form sent twice adds once
    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="intakes")
    name = models.CharField(max_length=200)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)
    at = models.DateTimeField(auto_now_add=True)
    withdrawn_at = models.DateTimeField(null=True)
    batch = models.OneToOneField(Batch, models.SET_NULL, null=True)  # the domains that it gave

    delimiter = models.CharField(max_length=1, default=",")
    header_line = models.PositiveIntegerField(null=True)
    column_names = models.JSONField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("intake", args=[self.thesaurus.slug, self.pk])

    @property
    def listed_terms(self) -> models.QuerySet[Term]:
        """All that its rows name, whereas `terms` are those that it brought in."""
        return Term.objects.filter(pk__in=self.rows.values("term"))


class IntakeRow(models.Model):
    """A row as it was typed, and what became of it. Titles and empty rows have no outcome."""

    class Outcome(models.TextChoices):
        ADDED = "added", "Added"
        KNOWN = "known", "Already there"
        REFUSED = "refused", "Refused"

    intake = models.ForeignKey(Intake, models.CASCADE, related_name="rows", db_index=False)
    line = models.PositiveIntegerField()
    cells = models.JSONField()
    term = models.ForeignKey(Term, models.SET_NULL, null=True, related_name="intake_rows")
    outcome = models.CharField(max_length=7, choices=Outcome, blank=True)
    reason = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["intake", "outcome", "line"])]

    def __str__(self) -> str:
        return f"Line {self.line}"
