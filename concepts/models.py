from django.conf import settings
from django.db import models
from django.urls import reverse

from classifier.models import Corpus, PassageBlock
from concepts.core.graph import DEFAULT_METHOD, METHODS
from thesaurus.models import Domain, Thesaurus

NAME_LENGTH = 200
KEY_LENGTH = 200


class Library(models.Model):
    """What a thesaurus's documents have in common."""

    thesaurus = models.OneToOneField(Thesaurus, models.CASCADE, primary_key=True)
    corpus = models.OneToOneField(Corpus, models.SET_NULL, null=True)  # of the documents' texts
    method = models.CharField(max_length=20, blank=True)  # of categorizing; blank for the default
    telling = models.JSONField(default=dict)  # {domain: [TellingBlock, ...]}

    class Meta:
        verbose_name_plural = "libraries"

    def __str__(self) -> str:
        return f"Documents of {self.thesaurus}"


class Document(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting"  # for its graph to be built, or built again
        READY = "ready"
        REFUSED = "refused"

    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="documents")
    name = models.CharField(max_length=NAME_LENGTH)
    set_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)
    at = models.DateTimeField(auto_now_add=True)
    state = models.CharField(max_length=7, choices=State, default=State.WAITING)
    error = models.TextField(blank=True)

    # From reading the file.
    digest = models.CharField(max_length=64, blank=True)  # of the text's words
    word_count = models.PositiveIntegerField(default=0)
    warnings = models.JSONField(default=list)
    passage = models.OneToOneField(PassageBlock, models.SET_NULL, null=True)

    # What curators chose.
    method = models.CharField(max_length=20, default=DEFAULT_METHOD)
    depth = models.PositiveSmallIntegerField(default=METHODS[DEFAULT_METHOD])
    corrections = models.JSONField(default=dict)  # {lemma: sense key}
    namings = models.JSONField(default=list)  # [Naming, ...]
    domain = models.ForeignKey(Domain, models.SET_NULL, null=True, related_name="documents")

    # From building the graph. `build` is new each time, as are the numbers of blocks and vertices.
    build = models.UUIDField(null=True)
    outline = models.JSONField(default=list)  # [[name, weight, words], ...] of its main blocks

    # What the model says.
    suggested = models.ForeignKey(Domain, models.SET_NULL, null=True, related_name="+")
    confidence = models.FloatField(null=True)

    class Meta:
        ordering = ["-pk"]
        indexes = [
            models.Index(fields=["thesaurus", "state"]),
            models.Index(fields=["thesaurus", "digest"]),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("document", args=[self.thesaurus.slug, self.pk])


class Content(models.Model):
    """The bulky part of a document, which lists never load."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True)
    suffix = models.CharField(max_length=10, blank=True)  # its format, if its name does not tell
    file = models.BinaryField(null=True)  # until it has been read
    text = models.TextField(blank=True)
    graph = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"Content of {self.document}"


class Phrase(models.Model):
    """A word or phrase of a document that could be a term. See concepts.core.phrases."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="phrases", db_index=False)
    key = models.CharField(max_length=KEY_LENGTH)
    label = models.TextField()
    uses = models.PositiveIntegerField()
    weight = models.FloatField()
    stands_alone = models.BooleanField()
    sentences = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["document", "key"]), models.Index(fields=["key"])]

    def __str__(self) -> str:
        return self.label


class Dismissal(models.Model):
    """A phrase that is not wanted as a term, in whichever document it turns up."""

    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="dismissals")
    key = models.CharField(max_length=KEY_LENGTH)
    label = models.TextField()

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint("thesaurus", "key", name="dismissal_once")]

    def __str__(self) -> str:
        return self.label
