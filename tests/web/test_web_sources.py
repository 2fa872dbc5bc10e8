import pytest

from classifier.setup import setup_of
from tests.helpers import add, said, term, url, work
from tests.search_services import CONTACT, KEY, Reply
from thesaurus.jobs.queue import job_cancel
from thesaurus.people.models import Role
from thesaurus.people.roles import person_add

pytestmark = pytest.mark.usefixtures("services", "unpaced")


@pytest.fixture
def client(admin, client_of):
    return client_of(admin)


def turn_on(client, thesaurus, source, setting):
    response = client.post(url(thesaurus, "web-on", source), {"setting": setting})
    work(thesaurus)
    return response


def start(client, thesaurus, approved):
    response = client.post(url(thesaurus, "web-start", "serper"), {"approved": approved})
    work(thesaurus)
    return response


def test_the_page_says_that_terms_leave_and_trying_sends_none(kitchen, client, services):
    assert "off this machine" in client.get(url(kitchen, "settings-evidence")).text
    page = client.post(url(kitchen, "web-try", "wikipedia"), {"setting": CONTACT}).text
    work(kitchen)
    assert "It works" in page
    assert "CC BY-SA 4.0" in page
    assert services["wikipedia"].queries == ["Jupiter"]
    assert setup_of(kitchen).sources == ["wordnet"]


@pytest.mark.parametrize("action", ["web-on", "web-off", "web-try"])
def test_only_an_admin_handles_web_sources(kitchen, curator, stranger, client_of, action):
    address = url(kitchen, action, "wikipedia")
    codes = [
        client_of(p).post(address, {"setting": CONTACT}).status_code for p in (curator, stranger)
    ]
    assert codes == [403, 404]


def test_wikipedia_needs_a_contact(kitchen, client):
    assert "without its contact address" in turn_on(client, kitchen, "wikipedia", "").text
    assert setup_of(kitchen).sources == ["wordnet"]


def test_only_the_installations_admin_chooses_where_it_connects(thesaurus, client_of, services):
    client = client_of(person_add(name="owner", role=Role.ADMIN, thesaurus=thesaurus))
    client.post(url(thesaurus, "web-try", "searxng"), {"setting": services["serper"].url})
    assert (len(services["serper"].seen), len(services["searxng"].seen)) == (0, 1)


def test_saving_the_other_settings_leaves_web_sources_as_they_are(thesaurus, client):
    turn_on(client, thesaurus, "wikipedia", CONTACT)
    client.post(url(thesaurus, "settings-evidence"), {"snippets_per_term": 5, "hint": "food"})
    assert (setup_of(thesaurus).sources, setup_of(thesaurus).hint) == (["wikipedia"], "food")


def test_a_paid_source_shows_its_queries_first_every_time(
    kitchen, client, curator, client_of, services
):
    turn_on(client, kitchen, "serper", KEY)
    assert "21 paid queries" in client.get(url(kitchen, "settings-evidence")).text
    assert start(client_of(curator), kitchen, 21).status_code == 403
    assert "Nothing was sent" in said(start(client, kitchen, 20))
    assert not services["serper"].seen
    start(client, kitchen, 21)
    intake = add(kitchen, "term\nbanjo\nlute\n")
    work(kitchen)
    assert len(services["serper"].seen) == 21
    for address in url(kitchen, "overview"), intake.get_absolute_url():
        assert "2 paid queries" in client.get(address).text


def test_one_more_search_does_not_revive_a_cancelled_run(kitchen, client, services):
    turn_on(client, kitchen, "serper", KEY)
    client.post(url(kitchen, "web-start", "serper"), {"approved": 21})
    job_cancel(kitchen.jobs.get(kind="search"))
    client.post(url(kitchen, "term-search", term(kitchen, "plum").pk), {"words": "prune"})
    work(kitchen)
    assert services["serper"].queries == ["prune"]


def test_a_bad_key_pauses_the_source_and_is_shown_nowhere(kitchen, client, services):
    pages = [client.post(url(kitchen, "web-try", "serper"), {"setting": "wrong-key"})]
    pages.append(turn_on(client, kitchen, "serper", "wrong-key and more"))
    turn_on(client, kitchen, "serper", "wrong-key")
    start(client, kitchen, 21)
    pages += [client.get(url(kitchen, name)) for name in ("settings-evidence", "jobs", "overview")]
    assert "Serper is paused.</strong> It refuses the key." in pages[-1].text
    assert len(services["serper"].seen) == 2
    assert not any("wrong-key" in page.text for page in pages)


def test_spent_credit_resumes_where_it_stopped(kitchen, client, services):
    fake = services["serper"]
    fake.faults.extend([fake.found("One."), Reply({"message": "Not enough credits"}, 400)])
    turn_on(client, kitchen, "serper", KEY)
    start(client, kitchen, 21)
    page = client.get(url(kitchen, "overview")).text
    assert "no credit left" in page
    assert "20 paid queries" in page
    start(client, kitchen, 20)
    assert len(fake.seen) == 22
    assert "paused" not in client.get(url(kitchen, "overview")).text


def test_wikipedia_is_offered_when_many_terms_have_no_evidence(kitchen, client):
    def is_offered():
        return "Set up Wikipedia" in client.get(url(kitchen, "overview")).text

    assert not is_offered()
    add(kitchen, "term\nZlatan\nKylian\nXherdan\nErling\nNeymar\nIniesta\nManchester Zyx\n")
    work(kitchen)
    assert is_offered()
    client.post(url(kitchen, "web-decline"))
    assert not is_offered()
