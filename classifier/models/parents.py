from django.db import models

from thesaurus.models import Term


class ParentSuggestion(models.Model):
    """The likeliest broader terms of a term that has none."""

    term = models.OneToOneField(
        Term, models.CASCADE, primary_key=True, related_name="parent_suggestion"
    )
    ranked = models.JSONField()  # [[key, chance], ...]; some may have gone out of use since
    revision = models.PositiveBigIntegerField()  # the thesaurus's, read before ranking

    def __str__(self) -> str:
        return f"Parents suggested for term {self.term_id}"
