"""Asking for jobs, and stopping them."""

from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from thesaurus.jobs.kinds import kinds
from thesaurus.jobs.models import Job
from thesaurus.locking import thesaurus_lock
from thesaurus.models import Thesaurus


@transaction.atomic(savepoint=False)
def job_enqueue(
    thesaurus: Thesaurus, kind: str, subject: object = "", *, delay: timedelta = timedelta()
) -> Job:
    """Make sure that the job runs from its start, no later than `delay` from now."""
    thesaurus_lock(thesaurus)  # a job's row is only ever waited for under this lock, or alone
    due = timezone.now() + delay
    job, created = Job.objects.select_for_update().get_or_create(
        thesaurus=thesaurus, kind=kind, subject=str(subject), defaults={"next_attempt_at": due}
    )
    if not created:
        if job.is_active:
            job.start_over, job.next_attempt_at = True, min(due, job.next_attempt_at)
        else:
            job = Job(
                pk=job.pk, thesaurus=thesaurus, kind=kind, subject=job.subject, next_attempt_at=due
            )
        job.save(force_update=True)
    workers_call(kind, after=delay)
    return job


def workers_call(kind: str, *, after: timedelta = timedelta()) -> None:
    if settings.JOB_WAKER:
        # If the broker is down the row is still there, and the periodic sweep finds it.
        wake = import_string(settings.JOB_WAKER)
        transaction.on_commit(partial(wake, kinds()[kind].queue, after.total_seconds()))


def job_cancel(job: Job) -> None:
    """Stop at the next progress report. What earlier batches stored stays."""
    Job.objects.filter(pk=job.pk, state=Job.State.ACTIVE).update(
        state=Job.State.CANCELLED, lease=None, ended_at=timezone.now()
    )


def job_retry(job: Job) -> Job:
    return job_enqueue(job.thesaurus, job.kind, job.subject)
