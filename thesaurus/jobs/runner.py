"""Runs one batch of the most urgent due job. Every kind of worker calls this."""

import logging
import time
import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import Error, connection, transaction
from django.db.models import Case, QuerySet, When
from django.utils import timezone
from django.utils.module_loading import import_string

from thesaurus.core.errors import TermsmithError
from thesaurus.core.progress import Progress, no_progress
from thesaurus.jobs.kinds import QUEUES, kinds
from thesaurus.jobs.models import Job
from thesaurus.jobs.queue import workers_call
from thesaurus.jobs.run import LeaseLostError, Run, lease_end
from thesaurus.models import Thesaurus

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 5
OUTAGE_PAUSE = 1  # seconds


def jobs_due(queues: Collection[str] = QUEUES) -> QuerySet[Job]:
    names = [name for name, kind in kinds().items() if kind.queue in queues]
    urgency = Case(*(When(kind=name, then=rank) for rank, name in enumerate(names)))
    now = timezone.now()
    return Job.objects.filter(
        state=Job.State.ACTIVE, kind__in=names, next_attempt_at__lte=now, leased_until__lte=now
    ).order_by(urgency, "leased_until")  # jobs of one kind take turns


def batch_run(due: QuerySet[Job], watcher: Progress = no_progress) -> bool:
    """Run one batch of the first of these jobs. False if there was none to take."""
    # Looking first spares an idle worker SQLite's write lock.
    if not due.exists() or not (job := _claim(due)):
        return False
    run = Run(job, watcher)
    try:
        if job.attempts > MAX_ATTEMPTS:
            raise TermsmithError(f"The worker stopped {MAX_ATTEMPTS} times while on this job.")
        with run.heartbeat():
            finished = import_string(kinds()[job.kind].function)(run)
    except LeaseLostError:
        pass
    except TermsmithError as error:
        _release(run, Job.State.FAILED, error=error)
    except Exception as error:
        if not connection.in_atomic_block:
            connection.close()  # it may be what failed
        if run.row.exists():  # else it was cancelled, or its thesaurus deleted under it
            logger.exception("Job %s (%s) failed", job.pk, job.kind)
        state = Job.State.ACTIVE if job.attempts < MAX_ATTEMPTS else Job.State.FAILED
        _release(run, state, error=error)
    else:
        _release(run, Job.State.DONE if finished else Job.State.ACTIVE)
    return True


def jobs_drain(thesaurus: Thesaurus, watcher: Progress = no_progress) -> None:
    """Run a thesaurus's due jobs in this process, until none is left."""
    while batch_run(jobs_due().filter(thesaurus=thesaurus), watcher):
        pass


@contextmanager
def outage_survived() -> Iterator[None]:
    """For a process's main loop: a database that fails is tried again, on a new connection."""
    try:
        yield
    except Error as error:
        logger.warning("The database failed; trying again: %s", str(error).strip())
        connection.close()
        time.sleep(OUTAGE_PAUSE)


@transaction.atomic
def _claim(due: QuerySet[Job]) -> Job | None:
    if job := due.select_for_update(skip_locked=True).first():
        if job.start_over:
            job.start_over, job.checkpoint, job.failures = False, {}, 0
        # Counted beforehand, since a batch that kills its worker cannot count itself.
        job.attempts += 1
        job.lease, job.leased_until = uuid.uuid4(), lease_end()
        job.save()
    return job


@transaction.atomic
def _release(run: Run, state: Job.State, *, error: Exception | None = None) -> None:
    now = timezone.now()
    if not (current := run.row.select_for_update().first()):
        return
    if current.start_over and state != Job.State.ACTIVE:  # as if asked for a moment later
        state, error = Job.State.ACTIVE, None
    back_off = timedelta(seconds=2**run.job.attempts if error else 0)
    if run.rest:
        workers_call(run.job.kind, after=run.rest)
    run.save(
        state=state,
        next_attempt_at=now + run.rest if run.rest else current.next_attempt_at,
        checkpoint=current.checkpoint if error else run.job.checkpoint,
        attempts=run.job.attempts if error else 0,
        error=str(error or "").replace("\0", ""),
        error_type=type(error).__name__ if error else "",
        lease=None,
        leased_until=now + back_off,
        ended_at=None if state == Job.State.ACTIVE else now,
    )
