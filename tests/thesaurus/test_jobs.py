import time
from contextlib import suppress
from datetime import timedelta

import pytest
from django.utils import timezone

from thesaurus.core.errors import InputError
from thesaurus.jobs import runner
from thesaurus.jobs.models import Job
from thesaurus.jobs.queue import job_cancel, job_enqueue, job_retry
from thesaurus.jobs.runner import MAX_ATTEMPTS, batch_run, jobs_due


class Killed(BaseException):
    """Stands for the worker's death: nothing in the runner may handle it."""


@pytest.fixture
def kinds(settings, monkeypatch, thesaurus):
    """Tests put a function under `urgent` or `slow`."""
    Job.objects.all().delete()
    settings.JOB_KINDS = {name: (name, name, "general") for name in ("urgent", "slow")}
    functions = {}
    monkeypatch.setattr(runner, "import_string", functions.__getitem__)
    return functions


def run_all():
    while batch_run(jobs_due()):
        pass


def time_passes():
    Job.objects.update(leased_until=timezone.now(), next_attempt_at=timezone.now())


def counting(log, to=3, then=lambda number: None):
    def batch(run):
        number = run.job.checkpoint["number"] = run.job.checkpoint.get("number", 0) + 1
        log.append(number)
        then(number)
        return number == to

    return batch


def test_an_urgent_job_goes_between_the_batches_of_a_slow_one(thesaurus, kinds):
    log = []
    kinds["slow"] = counting(log, then=lambda n: n == 1 and job_enqueue(thesaurus, "urgent"))
    kinds["urgent"] = lambda run: not log.append("urgent")
    job_enqueue(thesaurus, "slow")
    run_all()
    assert log == [1, "urgent", 2, 3]


def test_asking_during_the_last_batch_runs_it_again(thesaurus, kinds):
    log = []
    kinds["slow"] = counting(
        log, to=2, then=lambda _: log == [1, 2] and job_enqueue(thesaurus, "slow")
    )
    job_enqueue(thesaurus, "slow")
    run_all()
    assert (log, Job.objects.get().state) == ([1, 2, 1, 2], "done")


def test_a_job_that_was_put_off_waits_unless_it_is_asked_for_sooner(thesaurus, kinds):
    job_enqueue(thesaurus, "slow", delay=timedelta(hours=1))
    assert not jobs_due().exists()
    job_enqueue(thesaurus, "slow")
    job_enqueue(thesaurus, "slow", delay=timedelta(hours=1))
    assert jobs_due().count() == 1


def test_a_dead_workers_batch_is_repeated_once_its_lease_lapses(thesaurus, kinds):
    log = []

    def die_once(number):
        if log == [1, 2]:
            raise Killed

    kinds["slow"] = counting(log, then=die_once)
    job_enqueue(thesaurus, "slow")
    with pytest.raises(Killed):
        run_all()
    assert not batch_run(jobs_due())
    time_passes()
    run_all()
    assert log == [1, 2, 2, 3]


@pytest.mark.parametrize("fault", [Killed, ZeroDivisionError])
def test_a_job_that_always_crashes_ends_as_failed(thesaurus, kinds, fault):
    calls = []

    def crash(run):
        calls.append(run)
        raise fault("Broken")

    kinds["slow"] = crash
    job_enqueue(thesaurus, "slow")
    for _ in range(MAX_ATTEMPTS + 2):
        time_passes()
        with suppress(Killed):
            batch_run(jobs_due())
    assert (len(calls), Job.objects.get().state) == (MAX_ATTEMPTS, "failed")


def test_a_refusal_fails_at_once_and_can_be_retried(thesaurus, kinds):
    def refuse(run):
        raise InputError("No such file.")

    kinds["slow"] = refuse
    job = job_enqueue(thesaurus, "slow")
    run_all()
    assert Job.objects.values_list("state", "error").get() == ("failed", "No such file.")
    kinds["slow"] = lambda run: True
    job_retry(job)
    run_all()
    assert Job.objects.values_list("state", "error").get() == ("done", "")


def test_a_cancelled_job_runs_no_further_batch(thesaurus, kinds):
    log = []
    kinds["slow"] = counting(log, then=lambda _: job_cancel(Job.objects.get()))
    job_enqueue(thesaurus, "slow")
    run_all()
    assert (log, Job.objects.get().state) == ([1], "cancelled")


@pytest.mark.django_db(transaction=True)
def test_the_heartbeat_shows_progress_and_ends_a_cancelled_batch(thesaurus, kinds, settings):
    settings.JOB_HEARTBEAT_SECONDS = 0.01
    ended_by_itself = []

    def endless(run):
        for _ in range(6000):
            run.progress("Counting", 1, 2)
            if job := Job.objects.filter(stage="Counting", done=1, total=2).first():
                job_cancel(job)
            time.sleep(0.01)
        return not ended_by_itself.append(True)

    kinds["slow"] = endless
    job_enqueue(thesaurus, "slow")
    run_all()
    assert (ended_by_itself, Job.objects.get().state) == ([], "cancelled")
