from django.db import models

from thesaurus.models import Change, Term


class ParentSuggestion(models.Model):
    """The likeliest broader terms of a term that has none."""

    term = models.OneToOneField(
        Term, models.CASCADE, primary_key=True, related_name="parent_suggestion"
    )
    ranked = models.JSONField()  # [[key, chance], ...]; some may have gone out of use since
    revision = models.PositiveBigIntegerField()  # the thesaurus's, read before ranking

    def __str__(self) -> str:
        return f"Parents suggested for term {self.term_id}"


class ParentChoice(models.Model):
    """An answer given in the queue of terms to place. It stands until its change is undone."""

    change = models.OneToOneField(Change, models.CASCADE, primary_key=True)
    term = models.ForeignKey(Term, models.CASCADE, related_name="parent_choices")
    parent = models.ForeignKey(Term, models.CASCADE, null=True, related_name="+")  # None: on top

    def __str__(self) -> str:
        return f"under {self.parent}" if self.parent else "a top term"
