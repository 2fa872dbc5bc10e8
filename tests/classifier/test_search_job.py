import time
from datetime import timedelta

import pytest
from click.testing import CliRunner
from django.utils import timezone

from classifier.core.sources.web.queries import Expansion
from classifier.evidence.entities import entities_load
from classifier.evidence.web.queue import searches_start
from classifier.evidence.web.settings import evidence_settings_change, web_turn_off, web_turn_on
from classifier.evidence.web.status import web_statuses
from classifier.jobs import search
from classifier.models import Evidence, Gate
from classifier.setup import setup_of
from termsmith.commands import import_
from tests.helpers import KITCHEN, add, placed, term, work
from tests.search_services import CONTACT, KEY, Reply
from thesaurus.jobs.runner import batch_run, jobs_drain, jobs_due
from thesaurus.thesauri import thesaurus_create

pytestmark = pytest.mark.usefixtures("services", "unpaced")
TERMS = 21


def turn_on(thesaurus, source):
    setting = {"wikipedia": CONTACT, "serper": KEY}.get(source, "")
    web_turn_on(thesaurus=thesaurus, source=source, setting=setting)
    return thesaurus.web_setups.get(source=source)


def change(thesaurus, count=10, sources=("wordnet",), **expansion):
    evidence_settings_change(
        thesaurus=thesaurus,
        sources=sources,
        snippets_per_term=count,
        expansion=Expansion(**expansion),
    )
    work(thesaurus)


def entity(thesaurus, label):
    key = term(thesaurus, label).pk
    return entities_load(setup_of(thesaurus), [key])[key]


def test_nothing_leaves_until_a_source_is_on_and_then_new_terms_follow(kitchen, services):
    assert not any(fake.seen for fake in services.values())
    turn_on(kitchen, "wikipedia")
    work(kitchen)
    add(kitchen, "term\nbanjo\n")
    work(kitchen)
    assert services["wikipedia"].queries[TERMS:] == ["banjo"]
    web_turn_off(thesaurus=kitchen, source="wikipedia")
    add(kitchen, "term\nlute\n")
    work(kitchen)
    assert sum(len(fake.seen) for fake in services.values()) == TERMS + 1


def test_the_five_outcomes_are_kept_apart(kitchen, services):
    fake = services["wikipedia"]
    fake.by_query = {
        "plum": fake.found(),
        "mango": Reply(status=500),
        "peach": Reply({"error": {"code": "cirrussearch-parse-error"}}),
    }
    turn_on(kitchen, "wikipedia")
    work(kitchen)
    fake.faults.append(Reply(status=403))
    add(kitchen, "term\nbanjo\n")
    work(kitchen)
    rows = Evidence.objects.filter(source="wikipedia")
    stored = {row.query: (row.outcome, row.failure) for row in rows}
    assert [stored[label] for label in ("apple", "plum", "mango", "peach", "banjo")] == [
        ("found", ""),
        ("empty", ""),
        ("failed", "try later"),
        ("failed", "invalid term"),
        ("failed", "needs operator"),
    ]
    assert (fake.queries.count("mango"), fake.queries.count("peach")) == (3, 1)
    assert all(entity(kitchen, label).fetch_failed for label in ("mango", "peach", "banjo"))
    assert placed(kitchen, "mango").standing == "review"


def test_sources_together_do_not_repeat_each_other(kitchen, services):
    turn_on(kitchen, "wikipedia")
    turn_on(kitchen, "searxng")
    change(kitchen, sources=[])
    assert len(entity(kitchen, "plum").snippets) == 3


def test_a_wait_binds_every_thesaurus_and_holds_up_nothing_else(kitchen, services):
    services["wikipedia"].faults.append(Reply(status=429, headers={"Retry-After": 600}))
    other = thesaurus_create(name="Other")
    add(other, "term\nbanjo\n")
    for thesaurus in kitchen, other:
        turn_on(thesaurus, "wikipedia")
    turn_on(kitchen, "searxng")
    for thesaurus in kitchen, other:
        jobs_drain(thesaurus)
        job = thesaurus.jobs.get(subject="wikipedia")
        assert (job.state, job.stage) == ("active", "Waiting for Wikipedia")
        assert job.next_attempt_at > timezone.now() + timedelta(seconds=500)
    assert (len(services["wikipedia"].seen), len(services["searxng"].seen)) == (1, TERMS)
    assert kitchen.jobs.get(kind="train").state == "done"


def test_one_request_is_in_flight_at_a_time(kitchen, services):
    Gate.objects.create(source="searxng", busy_until=time.time() + 60)
    turn_on(kitchen, "searxng")
    batch_run(jobs_due().filter(kind="search"))
    assert not services["searxng"].seen


def test_suggestions_appear_while_the_search_runs(thesaurus, services):
    change(thesaurus, sources=[])
    services["searxng"].by_query["cello"] = Reply(status=429, headers={"Retry-After": 600})
    turn_on(thesaurus, "searxng")
    add(thesaurus, KITCHEN)
    jobs_drain(thesaurus)
    thesaurus.jobs.filter(kind="train").update(next_attempt_at=timezone.now())
    jobs_drain(thesaurus)
    assert placed(thesaurus, "plum").suggested
    assert not placed(thesaurus, "harp").suggested


def test_a_source_that_keeps_failing_is_paused(kitchen, services):
    services["searxng"].faults.extend([Reply(status=429)] * 100)
    web = turn_on(kitchen, "searxng")
    work(kitchen)
    web.refresh_from_db()
    assert "limiter" in web.paused
    assert len(services["searxng"].seen) == 10
    assert entity(kitchen, "harp").fetch_failed
    services["searxng"].faults.clear()
    searches_start(web=web)
    work(kitchen)
    assert not Evidence.objects.filter(outcome="failed").exists()


def test_a_batch_that_dies_loses_no_reply(kitchen, services, monkeypatch):
    turn_on(kitchen, "searxng")
    with monkeypatch.context() as patch:
        patch.setattr(search, "_store", lambda *arguments: 1 / 0)
        batch_run(jobs_due().filter(kind="search"))
    assert services["searxng"].seen
    kitchen.jobs.update(leased_until=timezone.now())
    work(kitchen)
    assert len(services["searxng"].seen) == Evidence.objects.filter(source="searxng").count()


def test_more_snippets_are_fetched_only_where_there_are_more(kitchen, services):
    for fake in services.values():
        fake.count = 30
    fake = services["wikipedia"]
    fake.by_query["plum"] = fake.found("All that is known.")
    turn_on(kitchen, "wikipedia")
    searches_start(web=turn_on(kitchen, "serper"), approved=TERMS)
    work(kitchen)
    change(kitchen, 20)
    assert (len(fake.seen), fake.queries.count("plum")) == (2 * TERMS - 1, 1)
    assert [status.unqueued for status in web_statuses(setup_of(kitchen))] == [0, 0]


def test_a_changed_expansion_searches_again_but_never_for_the_same_words(thesaurus, services):
    turn_on(thesaurus, "searxng")
    add(thesaurus, "term\nMercury (planet)\ntransit\n")
    work(thesaurus)
    change(thesaurus, hint="sky")
    change(thesaurus)
    assert services["searxng"].queries == ["Mercury planet", "transit", "transit sky"]
    assert Evidence.objects.get(source="searxng", query="transit").snippets[0].title == "transit"


def test_the_import_command_sends_nothing(thesaurus, services, tmp_path, monkeypatch):
    monkeypatch.setattr(import_, "database_prepare", lambda: None)
    turn_on(thesaurus, "wikipedia")
    (file := tmp_path / "terms.csv").write_text("term\nbanjo\nlute\n")
    assert not CliRunner().invoke(import_.command, [str(file), "--thesaurus", "Test"]).exit_code
    work(thesaurus)
    add(thesaurus, "term\nharp\n")
    work(thesaurus)
    assert services["wikipedia"].queries == ["harp"]
    assert web_statuses(setup_of(thesaurus))[0].unqueued == 2


def test_learning_goes_on_while_the_only_source_waits_for_approval(thesaurus, services):
    change(thesaurus, sources=())
    turn_on(thesaurus, "serper")
    add(thesaurus, KITCHEN)
    work(thesaurus)
    assert not services["serper"].seen
    assert placed(thesaurus, "plum").suggested
