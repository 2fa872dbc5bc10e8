from typing import Any, Self

from django.db import models
from django.urls import reverse

from thesaurus.core.language import fold
from thesaurus.models.thesauri import Domain, Thesaurus

FOLDED_LENGTH = 500  # keeps an index entry within PostgreSQL's limit


class Term(models.Model):
    """A SKOS concept, and what people have decided about it."""

    class State(models.TextChoices):
        UNDECIDED = "undecided"
        ASSIGNED = "assigned"  # a person chose its domains, which makes it an example
        APPROVED = "approved"  # the model's choice, approved in bulk
        NO_DOMAIN = "no domain"
        SYNONYM = "synonym"
        REJECTED = "rejected"

    SET_ASIDE = (State.SYNONYM, State.REJECTED)  # kept only to be recognised if they come again
    CANDIDATES = models.Q(intake__isnull=False, state=State.UNDECIDED)

    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="terms")
    iri = models.TextField()
    notation = models.TextField(blank=True)

    # The one of its labels that is shown, copied here so that lists need no join.
    label = models.TextField()
    label_language = models.CharField(max_length=35, blank=True)
    sort_key = models.CharField(max_length=FOLDED_LENGTH)

    broader = models.ManyToManyField("self", symmetrical=False, related_name="narrower")
    related = models.ManyToManyField("self")
    deprecated = models.BooleanField(default=False)
    replaced_by = models.ManyToManyField("self", symmetrical=False, related_name="replaces")

    # Written by thesaurus.decisions alone: `state` and `domains` repeat the standing decision.
    decision = models.ForeignKey(
        "Decision", models.SET_NULL, null=True, related_name="standing_for"
    )
    state = models.CharField(max_length=10, choices=State, default=State.UNDECIDED)
    domains = models.ManyToManyField(Domain, related_name="terms")

    # The intake that proposed it. The terms of an imported thesaurus have none.
    intake = models.ForeignKey("Intake", models.RESTRICT, null=True, related_name="terms")
    # The thesaurus's revision when its labels or notes last changed.
    revision = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint("thesaurus", "iri", name="term_iri")]
        indexes = [
            models.Index(fields=["thesaurus", "sort_key"]),
            models.Index(fields=["thesaurus", "deprecated", "state"]),
            models.Index(fields=["thesaurus", "revision"]),
        ]

    def __str__(self) -> str:
        return self.label

    def get_absolute_url(self) -> str:
        return reverse("term", args=[self.thesaurus.slug, self.pk])

    @classmethod
    def named(cls, label: str, **fields: Any) -> Self:
        return cls(label=label, sort_key=fold(label)[:FOLDED_LENGTH], **fields)

    @classmethod
    def in_use(cls, through: str = "") -> models.Q:
        """The filter for `is_in_use`, on terms or on rows that reach one `through` a field."""
        path = through and f"{through}__"
        set_aside = models.Q((f"{path}state__in", cls.SET_ASIDE))
        return models.Q((f"{path}deprecated", False)) & ~set_aside

    @property
    def is_in_use(self) -> bool:
        return not (self.deprecated or self.state in self.SET_ASIDE)

    @property
    def is_candidate(self) -> bool:
        return self.intake_id is not None and self.state == self.State.UNDECIDED

    @property
    def is_published(self) -> bool:
        """Whether the SKOS export holds it."""
        return not (self.is_candidate or self.state in self.SET_ASIDE)


class Label(models.Model):
    class Kind(models.TextChoices):
        PREFERRED = "pref", "Preferred"
        ALTERNATIVE = "alt", "Alternative"
        HIDDEN = "hidden", "Hidden"

    # Repeats the term's, so that a search reads one index.
    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="labels", db_index=False)
    term = models.ForeignKey(Term, models.CASCADE, related_name="labels")
    kind = models.CharField(max_length=6, choices=Kind, default=Kind.PREFERRED)
    language = models.CharField(max_length=35, blank=True)
    text = models.TextField()
    folded = models.CharField(max_length=FOLDED_LENGTH)
    # The synonym that this label came from; it goes when that decision is undone.
    lent_by = models.ForeignKey(Term, models.CASCADE, null=True, related_name="lent_labels")

    class Meta:
        indexes = [models.Index(fields=["thesaurus", "folded", "term"])]

    def __str__(self) -> str:
        return self.text

    @classmethod
    def of(cls, term: Term, text: str, **fields: Any) -> Self:
        folded = fold(text)[:FOLDED_LENGTH]
        return cls(
            thesaurus_id=term.thesaurus_id, term_id=term.pk, text=text, folded=folded, **fields
        )


class Note(models.Model):
    class Kind(models.TextChoices):
        DEFINITION = "definition", "Definition"
        SCOPE = "scopeNote", "Scope note"
        EXAMPLE = "example", "Example"
        GENERAL = "note", "Note"
        HISTORY = "historyNote", "History note"
        EDITORIAL = "editorialNote", "Editorial note"
        CHANGE = "changeNote", "Change note"

    ABOUT_MEANING = (Kind.DEFINITION, Kind.SCOPE, Kind.EXAMPLE, Kind.GENERAL)

    term = models.ForeignKey(Term, models.CASCADE, related_name="notes")
    kind = models.CharField(max_length=13, choices=Kind, default=Kind.DEFINITION)
    language = models.CharField(max_length=35, blank=True)
    text = models.TextField()

    def __str__(self) -> str:
        return self.text


class Mapping(models.Model):
    """A link to a concept of another vocabulary."""

    class Kind(models.TextChoices):
        EXACT = "exactMatch", "Exact match"
        CLOSE = "closeMatch", "Close match"
        BROAD = "broadMatch", "Broader match"
        NARROW = "narrowMatch", "Narrower match"
        RELATED = "relatedMatch", "Related match"

    term = models.ForeignKey(Term, models.CASCADE, related_name="mappings")
    kind = models.CharField(max_length=12, choices=Kind)
    iri = models.TextField()

    def __str__(self) -> str:
        return self.iri
