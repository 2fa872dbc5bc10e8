import pytest
from django.db import OperationalError

from tests.api.caller import Caller, error_of


@pytest.mark.parametrize(
    ("method", "address", "body", "status", "words"),
    [
        ("get", "nothing/", None, 404, "no such address"),
        ("post", "terms", {}, 404, "end with a slash"),
        ("get", f"terms/{10**30}/", None, 404, "does not exist"),
        ("put", "terms/", {}, 405, "not allowed"),
        ("get", "terms/?q=%00", None, 400, "address"),
        ("get", "terms/?stat=review", None, 400, "stat: There is no such field"),
        ("get", "terms/?limit=1001", None, 400, "1000"),
        ("get", "terms/?cursor=made-up", None, 422, "no cursor"),
        ("get", "terms/?state=", None, 400, "state"),
        ("get", "terms/?state=review&state=assigned", None, 400, "once"),
        ("get", "terms/?domain=999999", None, 422, "no domain 999999"),
        ("post", "terms/", "{", 400, "JSON"),
        ("post", "terms/", "null", 400, "No data"),
        pytest.param("post", "terms/", "[" * 100_000, 400, "too deeply", id="deep"),
        ("post", "terms/", {"terms": "oak"}, 400, "terms: Expected a list"),
        ("post", "terms/", {"terms": ["oak", {"term": 1}]}, 400, "terms.1.term: This must be"),
        ("post", "terms/", {"terms": [{"term": "a", "domain": "b"}]}, 400, "terms.0.domain"),
        ("post", "terms/", {"terms": ["a\0"]}, 400, "Null"),
        ("post", "terms/", {"terms": ["\ud800"]}, 400, "Surrogate"),
        ("post", "terms/", {"\ud800": 1}, 400, "no such field"),
        ("post", "terms/", {"terms": ["a"] * 10_001}, 400, "10,000"),
        ("post", "categorize/", {"terms": ["a"] * 1001}, 400, "1,000"),
        ("post", "categorize/", {"terms": ["oak"]}, 422, "Add a domain"),
    ],
)
def test_a_bad_request_is_told_its_fault(api, thesaurus, method, address, body, status, words):
    found, message = error_of(api.send(method, address, body))
    assert found == status and words in message
    assert not thesaurus.terms.exists()


def test_faults_are_listed_by_field(api):
    error = api.post("terms/", terms=["", "oak", {}]).json()["error"]
    assert (error["code"], list(error["fields"])) == ("invalid", ["terms.0.term", "terms.2.term"])


def test_a_body_of_another_kind_or_size(api, settings):
    form = api.client.post(api.base + "terms/", {"terms": "oak"})
    assert error_of(form) == (415, "Send the body as application/json.")
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 2**20
    assert error_of(api.post("documents/", text="a" * 2**20))[0] == 413


def test_each_person_has_a_rate_limit(api, thesaurus, colleague, settings):
    settings.API_REQUESTS_PER_MINUTE = 2
    *served, refused = (api.get("jobs/") for _ in range(3))
    assert [response.status_code for response in served] == [200, 200]
    assert error_of(refused)[0] == 429 and 0 < int(refused["Retry-After"]) <= 60
    assert Caller(colleague, thesaurus).get("jobs/").status_code == 200


@pytest.mark.parametrize(("fault", "status"), [(KeyError, 500), (OperationalError, 503)])
def test_a_failure_has_the_same_shape_and_tells_nothing(api, monkeypatch, fault, status):
    def fail(terms):
        raise fault("a secret")

    monkeypatch.setattr("termsmith.api.thesauri.thesaurus_standings_count", fail)
    api.client.raise_request_exception = False
    found, message = error_of(api.get(""))
    assert found == status and "secret" not in message
