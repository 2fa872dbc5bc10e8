import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from thesaurus.models.terms import Term
from thesaurus.models.thesauri import Domain, Thesaurus


class Batch(models.Model):
    """The decisions that one person made in one step, and that are undone in one step."""

    class Origin(models.TextChoices):
        REVIEW = "review", "in review"
        SPOT_CHECK = "spot check", "in a spot check"
        AUDIT = "audit", "in the audit"
        APPROVAL = "approval", "as the model suggested"
        EDIT = "edit", "by hand"
        FILE = "file", "from a file"
        UNDO = "undo", "by undoing"

    # Chosen when the form is drawn, so that sending the form twice records it once.
    token = models.UUIDField(default=uuid.uuid4, unique=True)
    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="batches")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)  # None: a command
    at = models.DateTimeField(default=timezone.now)
    origin = models.CharField(max_length=10, choices=Origin)
    size = models.PositiveIntegerField()
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")

    class Meta:
        indexes = [models.Index(fields=["thesaurus", "origin"])]
        verbose_name_plural = "batches"

    def __str__(self) -> str:
        return f"{self.size} decided {self.get_origin_display()}"

    @property
    def took_an_admin(self) -> bool:
        """An import does, and a change to a domain."""
        if self.origin == self.Origin.FILE:
            return not hasattr(self, "intake")
        return hasattr(self, "change") and self.change.domain_id is not None


class Decision(models.Model):
    """What a person said of a term. Rows are only ever added: an undo is another row."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="decisions")
    term = models.ForeignKey(Term, models.CASCADE, related_name="decisions")
    state = models.CharField(max_length=10, choices=Term.State)
    domains = models.ManyToManyField(Domain, related_name="decisions")
    synonym_of = models.ForeignKey(Term, models.SET_NULL, null=True, related_name="+")
    reason = models.TextField(blank=True)
    # The decision that stood before, and that an undo brings back.
    previous = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # What the model suggested at the time.
    suggested = models.ForeignKey(Domain, models.SET_NULL, null=True, related_name="+")
    confidence = models.FloatField(null=True)

    def __str__(self) -> str:
        return self.summary

    @property
    def summary(self) -> str:
        match self.state:
            case Term.State.ASSIGNED | Term.State.APPROVED:
                return ", ".join(d.name for d in self.domains.all()) or "A deleted domain"
            case Term.State.NO_DOMAIN:
                return "None of the domains"
            case Term.State.SYNONYM:
                return f"Another label of {self.synonym_of or 'a deleted term'}"
            case Term.State.REJECTED:
                return f"Rejected: {self.reason}" if self.reason else "Rejected"
        return "Undecided"
