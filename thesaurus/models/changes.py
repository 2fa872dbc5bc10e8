from django.db import models

from thesaurus.models.decisions import Batch
from thesaurus.models.terms import Label, Mapping, Note, Term
from thesaurus.models.thesauri import Domain


class Change(models.Model):
    """What one step did to terms or to a domain. Its batch says who and when, and holds any
    decisions that came with it, so that one undo takes back both."""

    batch = models.OneToOneField(Batch, models.CASCADE, primary_key=True)
    title = models.TextField()
    subject = models.TextField()  # the name that the term or domain had
    term = models.ForeignKey(Term, models.SET_NULL, null=True, related_name="+")
    domain = models.ForeignKey(Domain, models.SET_NULL, null=True, related_name="+")
    is_final = models.BooleanField(default=False)  # cannot be undone

    def __str__(self) -> str:
        return f"{self.subject}: {self.title}"


class Edit(models.Model):
    """One value that a change added or removed. Rows are only ever added."""

    class Kind(models.TextChoices):
        """These, and the kinds of labels, notes and mappings."""

        BROADER = "broader", "Broader term"
        RELATED = "related", "Related term"
        REPLACED_BY = "replaced_by", "Replacement"
        NOTATION = "notation", "ID"
        DEPRECATED = "deprecated", "Deprecated"
        TERM = "term", "Term"  # a whole one; see thesaurus.history.arrivals_record
        DOMAIN_NAME = "name", "Domain"
        DOMAIN_DESCRIPTION = "description", "Description"

    TITLES = {
        **{kind: f"{title} label" for kind, title in Label.Kind.choices},
        **dict(Note.Kind.choices + Mapping.Kind.choices + Kind.choices),
    }

    change = models.ForeignKey(Change, models.CASCADE, related_name="edits")
    term = models.ForeignKey(Term, models.CASCADE, null=True, related_name="edits")
    is_added = models.BooleanField()
    kind = models.CharField(max_length=13)
    language = models.CharField(max_length=35, blank=True)
    text = models.TextField(blank=True)  # for a link, the label that the other term had
    other = models.ForeignKey(Term, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        value = f" “{self.text}”" if self.text else ""
        return f"{'added' if self.is_added else 'removed'} {self.title.lower()}{value}"

    @property
    def title(self) -> str:
        return self.TITLES[self.kind]


class ParentChoice(models.Model):
    """An answer given in the queue of terms to place. It stands until its change is undone."""

    change = models.OneToOneField(Change, models.CASCADE, primary_key=True)
    term = models.ForeignKey(Term, models.CASCADE, related_name="parent_choices")
    parent = models.ForeignKey(Term, models.CASCADE, null=True, related_name="+")  # None: on top

    def __str__(self) -> str:
        return f"under {self.parent}" if self.parent else "a top term"
