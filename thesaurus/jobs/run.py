"""A worker's hold on a job while it runs one batch.

A kind of job is a function that takes a `Run`, does a short batch that is safe to repeat, and
returns whether the job is finished. Its next batch finds `run.job.checkpoint` as it left it.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.db.models import QuerySet
from django.utils import timezone

from thesaurus.core.progress import Progress, no_progress
from thesaurus.jobs.models import Job

logger = logging.getLogger(__name__)


def lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.JOB_LEASE_SECONDS)


class LeaseLostError(Exception):
    """The job was cancelled, or another worker has taken it over."""


class Run:
    def __init__(self, job: Job, watcher: Progress = no_progress) -> None:
        self.job = job
        self._watcher = watcher
        self._lost = False
        self.rest = timedelta()  # a batch sets this to put the next one off, instead of sleeping

    def progress(self, stage: str, done: int, total: int) -> None:
        """Report progress, at no cost: the heartbeat writes it. Ends a cancelled batch."""
        if self._lost:
            raise LeaseLostError
        self.job.stage, self.job.done, self.job.total = stage, done, total
        self._watcher(stage, done, total)

    @property
    def row(self) -> QuerySet[Job]:
        """The job's row, for as long as this run holds its lease."""
        return Job.objects.filter(pk=self.job.pk, lease=self.job.lease)

    def save(self, **fields: Any) -> bool:
        """Write the progress and `fields`. False if the lease is lost."""
        job = self.job
        progress = {"stage": job.stage, "done": job.done, "total": job.total}
        return bool(self.row.update(**progress, failures=job.failures, **fields))

    @contextmanager
    def heartbeat(self) -> Iterator[None]:
        """Renew the lease from a thread, so that a slow step is not taken for a dead worker."""
        ended = threading.Event()
        thread = threading.Thread(target=self._beat, args=[ended], daemon=True)
        thread.start()
        try:
            yield
        finally:
            ended.set()
            thread.join()

    def _beat(self, ended: threading.Event) -> None:
        while not ended.wait(settings.JOB_HEARTBEAT_SECONDS):
            try:
                self._lost = not self.save(leased_until=lease_end())
            except Error:
                logger.warning("Could not renew the lease of job %s", self.job.pk)
                connection.close()
        connection.close()
