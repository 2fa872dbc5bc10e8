from django.db import models

from classifier.core.evidence import SNIPPETS_PER_TERM
from classifier.core.methods import DEFAULT_METHOD
from classifier.core.options import Options
from classifier.core.sources.web.queries import Expansion
from thesaurus.models import Term, Thesaurus


class TrainedModel(models.Model):
    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="trained_models")
    revision = models.PositiveBigIntegerField()  # the thesaurus's, read before training
    at = models.DateTimeField(auto_now_add=True)
    domain_keys = models.JSONField()  # the domain behind each index of the arrays
    example_count = models.PositiveIntegerField()
    accepting = models.BooleanField()
    expected_precision = models.FloatField(null=True)
    note = models.TextField(blank=True)  # why it accepts nothing, and when it will
    arrays = models.BinaryField()

    def __str__(self) -> str:
        return f"Model of revision {self.revision}"


class Setup(models.Model):
    """How one thesaurus is categorized, and the model in use."""

    thesaurus = models.OneToOneField(Thesaurus, models.CASCADE, primary_key=True)
    method = models.CharField(max_length=20, default=DEFAULT_METHOD)
    weighting = models.CharField(max_length=20, default=Options.weighting)
    similarity = models.CharField(max_length=20, default=Options.similarity)
    target_precision = models.FloatField(default=Options.target_precision)
    sources = models.JSONField(default=list)  # by name; every corpus is a source besides
    snippets_per_term = models.PositiveSmallIntegerField(default=SNIPPETS_PER_TERM)
    by_qualifier = models.BooleanField(default=True)  # this and `hint` expand web searches
    hint = models.CharField(max_length=100, blank=True)
    wikipedia_declined = models.BooleanField(default=False)  # the overview's offer
    unknown_count = models.PositiveIntegerField(default=0)  # terms that the last fetch left bare

    model = models.ForeignKey(TrainedModel, models.SET_NULL, null=True, related_name="+")
    # Terms worded up to these revisions have been compared for synonyms, and queued for the web.
    matched_revision = models.PositiveBigIntegerField(default=0)
    searched_revision = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Setup of {self.thesaurus}"

    @property
    def expansion(self) -> Expansion:
        return Expansion(self.by_qualifier, self.hint)

    @property
    def options(self) -> Options:
        return Options(
            method=self.method,
            languages=self.thesaurus.languages,
            target_precision=self.target_precision,
            weighting=self.weighting,
            similarity=self.similarity,
        )


class Vector(models.Model):
    """A term as one encoder sees it, kept so that no term is embedded twice."""

    term = models.ForeignKey(Term, models.CASCADE, related_name="vectors", db_index=False)
    encoder = models.CharField(max_length=100)
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint("term", "encoder", name="vector_once")]

    def __str__(self) -> str:
        return f"{self.encoder} vector of term {self.term_id}"


class Report(models.Model):
    """The latest result of a job that studies the whole thesaurus."""

    class Kind(models.TextChoices):
        GROUPS = "group"
        MISFILED = "audit"
        QUALITY = "evaluate"

    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="reports")
    kind = models.CharField(max_length=10, choices=Kind)
    at = models.DateTimeField(auto_now=True)
    example_count = models.PositiveIntegerField()
    data = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint("thesaurus", "kind", name="report_once")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} report"
