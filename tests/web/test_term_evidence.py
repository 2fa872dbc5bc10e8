import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from classifier.core.pool import Pool
from classifier.evidence.web.settings import web_turn_on
from classifier.models import Evidence
from classifier.review.cards import card_for
from tests.helpers import add, term, url, work
from tests.search_services import CONTACT, Reply

HTMX = {"HX-Request": "true"}


@pytest.fixture
def plum(kitchen, services, unpaced):
    fake = services["wikipedia"]
    fake.by_query["plum"] = fake.found("A &lt;script&gt; violin, flute and piano orchestra.")
    web_turn_on(thesaurus=kitchen, source="wikipedia", setting=CONTACT)
    work(kitchen)
    return term(kitchen, "plum")


def misleading(plum):
    return [snippet for snippet in card_for(plum).snippets if "orchestra" in snippet.text]


def test_a_snippet_is_text_with_its_link_and_licence(kitchen, plum, curator, client_of):
    for address in plum.get_absolute_url(), url(kitchen, "review") + f"?term={plum.pk}":
        page = client_of(curator).get(address).text
        assert all(part in page for part in ("&lt;script&gt;", "/wiki/Page", "CC BY-SA 4.0"))
        assert all(part in page for part in (">Strike<", "Search again"))


def test_a_struck_snippet_is_kept_from_the_model_until_restored(
    kitchen, plum, curator, client_of, monkeypatch
):
    client, address = client_of(curator), url(kitchen, "term-strike", plum.pk)
    key, read, put = misleading(plum)[0].key, {}, Pool.put
    monkeypatch.setattr(Pool, "put", lambda pool, new: (read.update(new), put(pool, new)))
    assert ">Restore<" in client.post(f"{address}?card", {"key": key}, headers=HTMX).text
    work(kitchen)
    assert not misleading(plum)
    assert key not in [snippet.key for snippet in read[plum.pk].snippets]
    client.post(address, {"key": key, "restore": "on"})
    assert misleading(plum)


def test_other_words_go_to_every_source_until_cleared(kitchen, plum, curator, client_of, services):
    client, address = client_of(curator), url(kitchen, "term-search", plum.pk)
    assert "every 1s" in client.post(address, {"words": " damson "}, headers=HTMX).text
    work(kitchen)
    assert set(plum.evidence.values_list("source", "query")) == {
        ("wordnet", "damson"),
        ("wikipedia", "damson"),
    }
    assert "every 1s" not in client.get(url(kitchen, "term-evidence", plum.pk)).text
    client.post(address, {"words": ""})
    work(kitchen)
    assert misleading(plum)
    assert services["wikipedia"].queries[21:] == ["damson"]


def test_a_failed_search_loses_no_snippet(kitchen, plum, curator, client_of, services):
    services["wikipedia"].by_query["damson"] = Reply(status=500)
    client_of(curator).post(url(kitchen, "term-search", plum.pk), {"words": "damson"})
    work(kitchen)
    assert misleading(plum)
    assert "Wikipedia could not answer" in client_of(curator).get(plum.get_absolute_url()).text


@pytest.mark.parametrize("action", ["term-strike", "term-search"])
def test_a_viewer_changes_nothing(kitchen, viewer, client_of, action):
    address = url(kitchen, action, term(kitchen, "plum").pk)
    assert client_of(viewer).post(address, {"key": "x", "words": "x"}).status_code == 403


def test_queries_do_not_grow_with_the_terms(kitchen, plum, admin, client_of):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get(url(kitchen, "settings-evidence"))
        return len(captured)

    client = client_of(admin)
    before = queries()
    add(kitchen, "term\nbanjo\nlute\n")
    work(kitchen)
    assert Evidence.objects.filter(source="wikipedia").count() == 23
    assert queries() == before
