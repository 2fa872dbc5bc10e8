from django.conf import settings
from django.db import models

from thesaurus.models import Batch, Domain, Term


class Lease(models.Model):
    """Keeps the term on one reviewer's screen off everyone else's."""

    term = models.OneToOneField(Term, models.CASCADE, primary_key=True)
    reviewer = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="leases")
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.reviewer} holds {self.term}"


class Skip(models.Model):
    """Sends a term to the back of one reviewer's queue."""

    term = models.ForeignKey(Term, models.CASCADE, related_name="skips")
    reviewer = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="skips")
    at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint("term", "reviewer", name="skip_once")]

    def __str__(self) -> str:
        return f"{self.reviewer} skipped {self.term}"


class Unticked(models.Model):
    """Keeps a term off one domain's screens in the batch view. It stays in the queue."""

    term = models.ForeignKey(Term, models.CASCADE, related_name="+")
    domain = models.ForeignKey(Domain, models.CASCADE, related_name="unticked")
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="+")  # undoing it lifts this

    class Meta:
        constraints = [models.UniqueConstraint("domain", "term", name="unticked_once")]

    def __str__(self) -> str:
        return f"{self.term} is not in {self.domain}"
