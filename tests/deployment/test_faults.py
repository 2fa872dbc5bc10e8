"""Something breaks while 5,000 terms are being sorted and two reviewers are deciding."""

import shutil
import signal
import time
from itertools import product

import pytest

from tests.deployment.reviewers import SIGN_IN, Reviewer
from tests.helpers import KITCHEN
from tests.processes import Installation, wait_for

pytestmark = pytest.mark.services

TERMS = 5000
WORKERS = ("worker", "worker-2", "trainer")
SETUP = """
from classifier.setup import setup_change
from thesaurus.thesauri import thesaurus_create
thesaurus = thesaurus_create(name={name!r})
setup_change(thesaurus=thesaurus, changes=dict(method="hybrid-fast"))
print(thesaurus.pk, thesaurus.slug)
"""


def terms_text(count, word):
    things = ["plum", "saw", "oboe", "melon", "drill"]
    pairs = product(range(count // len(things)), things)
    return "".join(f"{thing} {word} {number},\n" for number, thing in pairs)


@pytest.fixture(scope="module")
def sessions(team):
    team.up("web", *WORKERS, "beat")  # all at once, on a database that has no tables yet
    return [team.manage(SIGN_IN.format(name=name)) for name in ("curator", "colleague")]


def workers_kill(team):
    for name in WORKERS:
        team.stop(name, signal.SIGKILL)
    assert team.count("jobs_job WHERE lease IS NOT NULL"), "No batch was under way"
    team.up(*WORKERS)


def web_kill(team):
    team.stop("web", signal.SIGKILL)
    team.up("web")


def redis_empty(team):
    team.stop("redis", signal.SIGKILL)
    shutil.rmtree(team.folder / "redis")
    time.sleep(3)
    team.up("redis")


def connections_drop(team):
    others = "pg_stat_activity WHERE datname = 'termsmith' AND pid != pg_backend_pid()"
    for _ in range(5):
        team.sql(f"SELECT pg_terminate_backend(pid) FROM {others}")
        time.sleep(0.3)


def postgres_restart(team):
    team.stop("postgres")
    time.sleep(3)
    team.up("postgres")


def tasks_double(team):
    (team.folder / "twice").touch()
    wait_for(lambda: (team.folder / "trace").exists())


def backup_take(team):
    """No fault, but it must hold one instant: a restore checks every foreign key."""
    file = team.folder / "backup.zip"
    team.run("backup", file, check=True)
    with Installation(team.folder / "copy") as copy:
        copy.run("restore", file, check=True)
        sizes = "print(sum(b.size for b in Batch.objects.all()) - Decision.objects.count())"
        assert copy.manage(sizes) == "0"


FAULTS = [
    workers_kill,
    web_kill,
    redis_empty,
    connections_drop,
    postgres_restart,
    tasks_double,
    backup_take,
]


@pytest.mark.parametrize("fault", FAULTS)
def test_the_job_finishes_and_nothing_is_lost_or_doubled(team, sessions, fault, tmp_path):
    (team.folder / "twice").unlink(missing_ok=True)
    name = fault.__name__
    key, slug = team.manage(SETUP.format(name=name)).split()
    jobs = f"jobs_job WHERE thesaurus_id = {key}"
    terms = f"thesaurus_term t WHERE t.thesaurus_id = {key}"
    evidence = f"classifier_evidence WHERE term_id IN (SELECT id FROM {terms})"
    (tmp_path / "first.csv").write_text(KITCHEN + terms_text(500, "early"))
    (tmp_path / "more.csv").write_text("term,domain\n" + terms_text(TERMS, "late"))
    team.run("import", tmp_path / "first.csv", "--thesaurus", name, check=True)
    earlier = team.count(terms)

    reviewers = [Reviewer(team.url, session, slug) for session in sessions]
    for reviewer in reviewers:
        reviewer.start()
    try:
        each_decides(reviewers)
        team.start("import", tmp_path / "more.csv", "--thesaurus", name)
        fetching = f"{jobs} AND kind = 'fetch' AND lease IS NOT NULL"
        wait_for(lambda: team.count(terms) > earlier and team.count(fetching))
        assert team.count(evidence) < earlier + TERMS
        fault(team)
        each_decides(reviewers)
        wait_for(lambda: team.count(evidence) == earlier + TERMS)
        each_decides(reviewers)
    finally:
        for reviewer in reviewers:
            reviewer.leaving.set()
        for reviewer in reviewers:
            reviewer.join()
    wait_for(lambda: not team.count(f"{jobs} AND state = 'active'"), seconds=300)

    assert team.sql(f"SELECT kind, error FROM {jobs} AND state != 'done'") == []
    assert team.count(terms) == team.count(evidence) == earlier + TERMS
    unsorted = "NOT EXISTS (SELECT FROM classifier_suggestion WHERE term_id = t.id)"
    assert team.count(f"{terms} AND state = 'undecided' AND {unsorted}") == 0
    models = f"classifier_trainedmodel WHERE thesaurus_id = {key}"
    current = team.sql(f"SELECT revision FROM thesaurus_thesaurus WHERE id = {key}")
    assert team.sql(f"SELECT revision FROM {models}") == current

    stored = team.sql(
        f"""SELECT b.token::text, d.term_id, link.domain_id FROM thesaurus_batch b
        JOIN thesaurus_decision d ON d.batch_id = b.id
        JOIN thesaurus_term_domains link ON link.term_id = d.term_id
        WHERE b.thesaurus_id = {key} AND b.by_id IS NOT NULL"""
    )
    acknowledged = [(token, *said) for r in reviewers for token, said in r.acknowledged.items()]
    assert sorted(stored) == sorted(acknowledged)
    assert len({term for _, term, _ in stored}) == len(stored)
    excused = {503} if fault in (connections_drop, postgres_restart) else set()
    for reviewer in reviewers:
        assert set(reviewer.statuses) <= {200, "unreachable", *excused}
    assert "deadlock" not in team.log


def each_decides(reviewers):
    for reviewer in reviewers:
        wanted = len(reviewer.acknowledged) + 3
        wait_for(lambda r=reviewer, n=wanted: len(r.acknowledged) >= n or not r.is_alive())
        assert reviewer.is_alive()
