"""What it takes to search the web from several workers."""

from django.db import models

from classifier.core.sources import WEB_SOURCES, WebEntry
from thesaurus.models import Term, Thesaurus


class WebSetup(models.Model):
    """One thesaurus's use of one web source. `Setup.sources` says whether it is on."""

    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="web_setups")
    source = models.CharField(max_length=40)
    setting = models.TextField(blank=True)  # may be a key; if blank, the environment's applies
    failures = models.PositiveSmallIntegerField(default=0)  # in a row
    paused = models.TextField(blank=True)  # why nothing is sent until an admin acts

    class Meta:
        constraints = [models.UniqueConstraint("thesaurus", "source", name="web_setup_once")]

    def __str__(self) -> str:
        return self.entry.title

    @property
    def entry(self) -> WebEntry:
        return WEB_SOURCES[self.source]


class Search(models.Model):
    """A term that is queued for a web source. No term leaves the machine without such a row."""

    class Rank(models.IntegerChoices):
        ASKED_FOR = 0  # someone is looking at it
        FIRST_EXAMPLE = 1
        UNDECIDED = 2
        DECIDED = 3
        FAILED_BEFORE = 4  # so that it holds up no other

    web = models.ForeignKey(WebSetup, models.CASCADE, related_name="searches", db_index=False)
    term = models.ForeignKey(Term, models.CASCADE, related_name="searches", db_index=False)
    rank = models.PositiveSmallIntegerField(choices=Rank)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint("term", "web", name="search_once")]
        indexes = [models.Index(fields=["web", "rank", "attempts", "term"])]
        verbose_name_plural = "searches"

    def __str__(self) -> str:
        return f"Search of {self.web} for term {self.term_id}"


class StoredReply(models.Model):
    """What a query returned. It outlives the term, so that no query is ever sent twice."""

    web = models.ForeignKey(WebSetup, models.CASCADE, related_name="replies", db_index=False)
    key = models.CharField(max_length=32)
    limit = models.PositiveSmallIntegerField()
    found = models.JSONField()  # as in Evidence

    class Meta:
        constraints = [models.UniqueConstraint("web", "key", name="reply_once")]
        verbose_name_plural = "stored replies"

    def __str__(self) -> str:
        return f"Reply of {self.web}"


class Gate(models.Model):
    """A web source's rate limit, which all thesauri and all workers share."""

    source = models.CharField(max_length=40, primary_key=True)
    open_at = models.FloatField(default=0)
    busy_until = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"Gate of {self.source}"
