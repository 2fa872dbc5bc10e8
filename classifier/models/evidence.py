import uuid

from django.db import models

from classifier.core.evidence import Failure, Outcome, Snippet, snippets_restore
from thesaurus.models import Term, Thesaurus


class Corpus(models.Model):
    """Uploaded text to search for snippets. Each worker indexes it in its own cache."""

    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="corpora")
    # Names the index too, so it must differ between installations that share a cache.
    key = models.UUIDField(default=uuid.uuid4, unique=True)
    name = models.CharField(max_length=255)
    passage_count = models.PositiveIntegerField(default=0)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "corpora"

    def __str__(self) -> str:
        return self.name

    @property
    def source_name(self) -> str:
        return f"corpus-{self.key.hex}"


class PassageBlock(models.Model):
    """A run of a corpus's passages. They are only ever read in order, to build the index."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="blocks")
    passages = models.JSONField()  # [[text, title, url], ...]

    def __str__(self) -> str:
        return f"Passages of {self.corpus}"


class Evidence(models.Model):
    """The snippets that one source returned for one term, and how the fetch ended."""

    term = models.ForeignKey(Term, models.CASCADE, related_name="evidence", db_index=False)
    source = models.CharField(max_length=40)
    query = models.TextField()  # the label or a curator's words; blank once it is outdated
    limit = models.PositiveSmallIntegerField()  # the most snippets a term that it is good for
    outcome = models.CharField(max_length=6, choices=[(o.value, o.value) for o in Outcome])
    failure = models.CharField(max_length=14, blank=True, choices=[(f.value,) * 2 for f in Failure])
    is_telling = models.BooleanField(default=False)  # some snippet is about the whole term
    found = models.JSONField(default=list)  # [[text, title, url, partial], ...]
    error = models.TextField(blank=True)
    revision = models.PositiveBigIntegerField(db_index=True)  # the thesaurus's, when it was stored
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint("term", "source", name="evidence_once")]
        indexes = [
            models.Index(fields=["outcome", "term"]),
            models.Index(fields=["term", "is_telling"]),
        ]
        verbose_name_plural = "evidence"

    def __str__(self) -> str:
        return f"{self.source} on {self.query}"

    @property
    def snippets(self) -> list[Snippet]:
        return snippets_restore(self.found)


class Correction(models.Model):
    """What curators changed about a term's evidence. It holds for every source and every fetch."""

    term = models.OneToOneField(Term, models.CASCADE, primary_key=True)
    words = models.TextField(blank=True)  # searched for in place of the label
    struck = models.JSONField(default=list)  # the snippets' keys

    def __str__(self) -> str:
        return f"Correction of term {self.term_id}"
