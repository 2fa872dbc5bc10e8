import json

import pytest
from click.testing import CliRunner

from termsmith.cli import main
from tests.search_services import CONTACT, KEY, Reply


@pytest.fixture
def categorize(services, unpaced, monkeypatch, tmp_path):
    monkeypatch.setenv("TERMSMITH_CONTACT", CONTACT)
    monkeypatch.setenv("TERMSMITH_SERPER_KEY", KEY)
    monkeypatch.setattr("classifier.core.sources.web.standalone.cache_path", tmp_path.joinpath)
    (tmp_path / "terms.csv").write_text("term\nplum\ncello\nplum\n")
    (tmp_path / "examples.csv").write_text("term,domain\napple,Fruit\nviolin,Music\n")

    def run(source, *more):
        files = [f"{tmp_path}/terms.csv", "--examples", f"{tmp_path}/examples.csv"]
        options = ["--method", "cnb", "--format", "jsonl", "--source", source, *more]
        result = CliRunner().invoke(main, ["categorize", *files, *options], catch_exceptions=False)
        return result, [json.loads(line) for line in result.stdout.splitlines()]

    return run


@pytest.mark.parametrize("name", ["wikipedia", "searxng", "serper"])
def test_nothing_is_fetched_twice(categorize, services, name):
    services[name].by_query["cello"] = services[name].found()
    for _ in range(2):
        result, rows = categorize(name)
        assert result.exit_code == 0
        assert [row["evidence"] for row in rows] == ["found", "empty", "found"]
    assert services[name].queries == ["apple", "violin", "plum", "cello"]


def test_a_failure_goes_to_review_and_is_fetched_next_time(categorize, services):
    fake = services["searxng"]
    fake.by_query["cello"] = Reply(status=500)
    result, rows = categorize("searxng")
    assert (result.exit_code, rows[1]["evidence"], rows[1]["route"]) == (3, "failed", "review")
    assert fake.queries.count("cello") == 3
    fake.by_query.clear()
    fake.seen.clear()
    assert (categorize("searxng")[0].exit_code, fake.queries) == (0, ["cello"])


def test_retry_after_is_waited_for(categorize, services):
    fake = services["searxng"]
    fake.faults.append(Reply(status=429, headers={"Retry-After": 1}))
    assert categorize("searxng")[0].exit_code == 0
    assert fake.seen[1].at - fake.seen[0].at >= 1


def test_a_long_wait_fails_at_once_and_binds_the_next_run(categorize, services):
    services["searxng"].faults.append(Reply(status=429, headers={"Retry-After": 3600}))
    assert [categorize("searxng")[0].exit_code for _ in range(2)] == [3, 3]
    assert len(services["searxng"].seen) == 1


def test_a_bad_key_is_tried_once_and_not_printed(categorize, services, monkeypatch):
    monkeypatch.setenv("TERMSMITH_SERPER_KEY", "wrong-key")
    result, rows = categorize("serper")
    assert (result.exit_code, {row["route"] for row in rows}) == (3, {"review"})
    assert len(services["serper"].seen) == 1
    assert "refuses the key" in result.stderr
    assert "wrong-key" not in result.output


def test_a_paid_source_counts_the_queries_that_are_not_cached(categorize):
    assert "Paid queries to send: 4." in categorize("serper")[0].stderr
    assert "Paid" not in categorize("serper")[0].stderr


def test_a_hint_is_added(categorize, services):
    categorize("searxng", "--hint", "market")
    assert services["searxng"].queries[0] == "apple market"


def test_a_missing_setting_is_named(categorize, monkeypatch):
    monkeypatch.setenv("TERMSMITH_CONTACT", "")
    assert "TERMSMITH_CONTACT" in categorize("wikipedia")[0].stderr
