"""Jobs on real Celery workers."""

import signal

import pytest

from tests.helpers import KITCHEN
from tests.processes import wait_for

pytestmark = pytest.mark.services


@pytest.fixture(scope="module", autouse=True)
def workers(team):
    team.up("worker", "beat")
    team.manage("Thesaurus.objects.create(name='Jobs', slug='jobs')")


@pytest.fixture(autouse=True)
def trace(team):
    team.sql("DELETE FROM jobs_job")
    file = team.folder / "trace"
    file.write_text("")
    return lambda: file.read_text().splitlines()


def enqueue(team, kind, subject="", delay=0):
    """The row alone, as if its message were lost: only the sweep can start it."""
    team.manage(
        "from datetime import UTC, datetime, timedelta\n"
        f"Job.objects.create(thesaurus=Thesaurus.objects.get(slug='jobs'), kind={kind!r},"
        f" subject={subject!r}, next_attempt_at=datetime.now(UTC) + timedelta(0, {delay}))"
    )


def ended(team, kind):
    query = "SELECT state, error FROM jobs_job WHERE kind = %s AND state != 'active'"
    return wait_for(lambda: team.sql(query, kind))[0]


def cancel_all(team):
    team.sql("UPDATE jobs_job SET state = 'cancelled', lease = NULL WHERE state = 'active'")


def test_an_urgent_job_goes_between_the_batches_of_a_slow_one(team, trace):
    enqueue(team, "slow", 5000)
    wait_for(trace)
    enqueue(team, "quick", "now")
    wait_for(lambda: "quick now" in trace()[:-1])
    cancel_all(team)
    slow = [line for line in trace() if line != "quick now"]
    assert slow == [f"slow {number}" for number in range(1, len(trace()))][: len(slow)]


def test_a_job_that_was_put_off_starts_when_it_is_due(team, trace):
    enqueue(team, "quick", "later", delay=3)
    assert ended(team, "quick") == ("done", "")
    assert team.count("jobs_job WHERE ended_at >= started_at + interval '2.9 s'") == 1


def test_cancelling_ends_a_batch_and_frees_its_worker(team, trace):
    enqueue(team, "endless")
    wait_for(lambda: team.count("jobs_job WHERE stage = 'Waiting'"))
    cancel_all(team)
    enqueue(team, "quick")
    assert ended(team, "quick") == ("done", "")


def test_a_worker_goes_on_after_a_batch_that_ended_while_redis_was_down(team, trace):
    enqueue(team, "endless")
    wait_for(trace)
    team.stop("redis", signal.SIGKILL)
    earlier = team.log.count("The broker cannot be reached")
    cancel_all(team)
    wait_for(lambda: team.log.count("The broker cannot be reached") > earlier)
    team.up("redis")
    enqueue(team, "quick")
    assert ended(team, "quick") == ("done", "")


def test_jobs_that_always_crash_end_as_failed_and_block_nothing(team, trace):
    for kind in "fatal", "broken", "quick":
        enqueue(team, kind)
    assert ended(team, "quick") == ("done", "")
    assert team.count("jobs_job WHERE state = 'active'") == 2
    assert ended(team, "broken") == ("failed", "Broken")
    assert ended(team, "fatal") == ("failed", "The worker stopped 5 times while on this job.")
    assert trace().count("fatal") == trace().count("broken") == 5


def test_two_workers_take_two_jobs_and_never_the_same_batch(team, trace):
    team.up("worker-2")
    for subject in "ab":
        enqueue(team, "endless", subject)
    wait_for(lambda: len(set(trace())) == 2)
    cancel_all(team)
    enqueue(team, "slow", 20)
    assert ended(team, "slow") == ("done", "")
    assert trace()[2:] == [f"slow {number}" for number in range(1, 21)]
    team.stop("worker-2")


def test_a_message_alone_starts_a_job_and_a_plain_worker_sweeps_for_itself(team, tmp_path):
    team.stop("beat", signal.SIGKILL)
    (tmp_path / "terms.csv").write_text(KITCHEN)
    team.manage(
        "Setup.objects.create(thesaurus=Thesaurus.objects.get(), method='cnb', sources=['wordnet'])"
    )
    team.run("import", tmp_path / "terms.csv", "--thesaurus", "Jobs", check=True)
    assert ended(team, "fetch") == ("done", "")

    team.stop("worker")
    worker = team.start("worker")
    wait_for(lambda: not team.count("jobs_job WHERE state != 'done'"))
    assert team.count("classifier_suggestion") == 12
    enqueue(team, "quick")
    assert ended(team, "quick") == ("done", "")
    worker.terminate()
    assert worker.wait(60) == 0
    team.up("worker", "beat")
