import uuid
import zlib
from functools import cached_property
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse

from thesaurus.core.skos.syntaxes import Document
from thesaurus.core.vocabulary import Vocabulary
from thesaurus.models import Thesaurus


class Upload(models.Model):
    """A file that waits for someone to confirm its preview."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="uploads")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    at = models.DateTimeField(auto_now_add=True)
    name = models.CharField(max_length=255)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class Import(models.Model):
    """A thesaurus file, from its preview to the record of what it changed."""

    class State(models.TextChoices):
        READING = "reading"
        PREVIEWED = "previewed"
        STORING = "storing"
        DONE = "done"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="imports")
    upload = models.OneToOneField(Upload, models.CASCADE, null=True)  # until it is done
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)  # None: a command
    at = models.DateTimeField(auto_now_add=True)
    name = models.CharField(max_length=255)
    state = models.CharField(max_length=9, choices=State, default=State.READING)
    starts_thesaurus = models.BooleanField(default=False)  # which goes if this is discarded
    options = models.JSONField(default=dict)  # see thesaurus.exchange.plan.Options
    report = models.JSONField(default=dict)  # see thesaurus.exchange.report
    problem = models.TextField(blank=True)

    class Meta:
        ordering = ["-at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.thesaurus.slug, self.pk])

    @property
    def is_busy(self) -> bool:
        return self.state in (self.State.READING, self.State.STORING)


class Edition(models.Model):
    """What the latest RDF file, or the latest spreadsheet since, said.

    The next import is merged against it, and an export is its triples with the changes since.
    """

    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="editions")
    is_rdf = models.BooleanField()
    grouping = models.TextField()
    # Stored as it was read then: a reader that sees more one day must not make it look deleted.
    packed_vocabulary = models.BinaryField()
    packed_triples = models.BinaryField()
    prefixes = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint("thesaurus", "is_rdf", name="edition_once")]

    def __str__(self) -> str:
        return f"{self.thesaurus} as {'RDF' if self.is_rdf else 'a spreadsheet'}"

    @classmethod
    def of(cls, thesaurus: Thesaurus, vocabulary: Vocabulary, document: Document | None) -> Self:
        return cls(
            thesaurus=thesaurus,
            is_rdf=document is not None,
            grouping=vocabulary.grouping,
            packed_vocabulary=vocabulary.to_bytes(),
            packed_triples=zlib.compress(document.ntriples if document else b"", 1),
            prefixes=document.prefixes if document else {},
        )

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.from_bytes(bytes(self.packed_vocabulary))

    @property
    def document(self) -> Document:
        return Document(zlib.decompress(self.packed_triples), self.prefixes)
