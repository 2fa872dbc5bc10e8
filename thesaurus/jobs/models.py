from django.conf import settings
from django.db import models
from django.utils import timezone

from thesaurus.jobs.kinds import kinds
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role


class Job(models.Model):
    """One kind of work on one subject. Asking for it again reuses the row."""

    class State(models.TextChoices):
        ACTIVE = "active"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=20)
    subject = models.CharField(max_length=40, blank=True)  # the key of what it works on, if any
    state = models.CharField(max_length=9, choices=State, default=State.ACTIVE, db_index=True)
    start_over = models.BooleanField(default=False)  # it was asked for again while active
    checkpoint = models.JSONField(default=dict)

    stage = models.CharField(max_length=200, blank=True)
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField(default=0)
    failures = models.PositiveIntegerField(default=0)  # items that failed without stopping it

    attempts = models.PositiveSmallIntegerField(default=0)  # at the current batch
    next_attempt_at = models.DateTimeField(default=timezone.now)
    lease = models.UUIDField(null=True)
    leased_until = models.DateTimeField(default=timezone.now)
    error = models.TextField(blank=True)
    error_type = models.CharField(max_length=100, blank=True)

    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint("thesaurus", "kind", "subject", name="job_once")]

    def __str__(self) -> str:
        return kinds()[self.kind].title

    @property
    def is_active(self) -> bool:
        return self.state == self.State.ACTIVE

    @property
    def has_begun(self) -> bool:
        return bool(self.lease or self.stage or self.total or self.error)

    @property
    def is_put_off(self) -> bool:
        return self.is_active and not self.has_begun and self.next_attempt_at > timezone.now()

    @property
    def role_to_retry(self) -> Role:
        return Role.ADMIN if self.kind in settings.JOB_KINDS_FOR_ADMINS else Role.CURATOR

    @property
    def can_retry(self) -> bool:
        stopped = self.state in (self.State.FAILED, self.State.CANCELLED)
        return stopped or (self.state == self.State.DONE and self.failures > 0)
