"""Each service's requests and replies, over real HTTP."""

import logging
import time
from email.utils import formatdate

import pytest

from classifier.core.evidence import Failure, Outcome, Snippet, SourceError, snippets_merge
from classifier.core.sources import WEB_SOURCES
from classifier.core.sources.web import transport
from classifier.core.sources.web.queries import Expansion
from tests.search_services import CONTACT, KEY, Reply
from thesaurus.core.errors import InputError

LATER, OPERATOR, INVALID = Failure
each_service = pytest.mark.parametrize("name", WEB_SOURCES)


def service(name, language="en"):
    return WEB_SOURCES[name].service(language, {"wikipedia": CONTACT, "serper": KEY}.get(name, ""))


def refused(code):
    return Reply({"error": {"code": code, "info": "..."}})


@each_service
def test_results_and_nothing_found(services, name):
    found = service(name).fetch("oak", 2)
    assert [s.text for s in found.snippets] == ["Fact 0 about oak.", "Fact 1 about oak."]
    assert found.snippets[0].url.startswith("http")
    services[name].count = 0
    assert service(name).fetch("oak").outcome == Outcome.EMPTY


@each_service
@pytest.mark.parametrize(
    ("reply", "failure"),
    [
        (Reply(status=429), LATER),
        (Reply(status=503), LATER),
        (Reply(hang_up=True), LATER),
        (Reply(b"<html>Sign in to the Wi-Fi</html>"), LATER),
        (Reply(b"[" * 100_000), LATER),
        (Reply({}), LATER),
        (Reply([]), LATER),
        (Reply({"query": {"search": [1]}, "results": [1], "organic": [1]}), LATER),
        (Reply({"query": {"search": [{}]}, "results": [{}], "organic": [{}]}), LATER),
        (Reply({}, headers={"Content-Length": 999}), LATER),
        (Reply({}, headers={"Content-Encoding": "gzip, gzip"}), LATER),
        (Reply(status=302, headers={"Location": "/search"}), OPERATOR),
        (Reply(status=400), OPERATOR),
        (Reply(status=403), OPERATOR),
        (Reply(status=404), OPERATOR),
    ],
)
def test_faults_that_all_services_share(services, name, reply, failure):
    services[name].faults.append(reply)
    found = service(name).fetch("oak")
    assert (found.outcome, found.failure, len(services[name].seen)) == (Outcome.FAILED, failure, 1)


@pytest.mark.parametrize(
    ("name", "reply", "failure"),
    [
        ("wikipedia", refused("maxlag"), LATER),
        ("wikipedia", refused("cirrussearch-too-busy-error"), LATER),
        ("wikipedia", Reply({"warnings": {"search": {}}, "query": {"search": []}}), LATER),
        ("wikipedia", refused("readapidenied"), OPERATOR),
        ("wikipedia", refused("cirrussearch-parse-error"), INVALID),
        ("searxng", Reply({"results": [], "unresponsive_engines": [["bing", "CAPTCHA"]]}), LATER),
        ("searxng", Reply({"results": []}), LATER),
        ("serper", Reply({"searchParameters": {}}), LATER),
        ("serper", Reply({"message": "Not enough credits"}, 400), OPERATOR),
        ("serper", Reply({"message": "Query pattern not allowed for free accounts"}, 400), INVALID),
    ],
)
def test_each_services_own_faults(services, name, reply, failure):
    services[name].faults.append(reply)
    assert service(name).fetch("oak").failure == failure


@each_service
@pytest.mark.parametrize("term", ["***", " ", "x" * 301])
def test_an_invalid_term_is_not_sent(services, name, term):
    assert (service(name).fetch(term).failure, services[name].seen) == (INVALID, [])


@each_service
def test_a_term_gives_no_commands(services, name):
    service(name).fetch('Category:oak !!g -a "b" OR c* <3 && C++ x-ray\0')
    assert services[name].queries == ["Category oak g a b or c 3 C++ x-ray"]


def test_searxng_searches_for_what_it_would_calculate(services):
    service("searxng").fetch("random walk")
    assert services["searxng"].queries == ["Random walk"]


def test_wikipedia_is_told_who_asks_and_its_html_becomes_text(services, monkeypatch):
    fake = services["wikipedia"]
    monkeypatch.setenv("TERMSMITH_WIKIPEDIA_URL", fake.url + "/{language}")
    fake.faults.append(fake.found('Un <span class="x">chêne</span> &lt;b&gt;', title="Chêne vert?"))
    link = f"{fake.url}/fr/wiki/Ch%C3%AAne_vert%3F"
    assert service("wikipedia", "fr-CA").search("chêne", 10) == [
        Snippet("Un chêne <b>", "Chêne vert?", link)
    ]
    assert fake.seen[0].headers["User-Agent"].endswith(f"({CONTACT})")
    assert fake.seen[0].fields["maxlag"] == "5"


def test_wikipedia_rests_longer_after_a_slow_reply(services):
    assert service("wikipedia").rest(0) >= 60 / 200
    assert service("wikipedia").rest(1.1) == 5


def test_text_is_storable_and_only_web_links_are_kept(services):
    fake = services["searxng"]
    fake.faults.append(fake.found("", "a\0b \ud800", "A b ?", "y" * 5000, url="javascript:x()"))
    assert service("searxng").search("oak", 10) == [
        Snippet("a b ?", "Page"),
        Snippet("y" * 1000, "Page"),
    ]


def test_hits_without_text_are_still_results(services):
    services["serper"].faults.append(Reply({"organic": [{"title": "Oak", "link": ""}]}))
    assert service("serper").search("oak", 10) == [Snippet("Oak", "Oak", partial=True)]


@pytest.mark.parametrize("reply", [Reply({}, delay=1), Reply({}, drip=0.05)])
def test_a_reply_is_bounded_in_time(services, monkeypatch, reply):
    monkeypatch.setattr(transport, "TIMEOUT", 0.3)
    services["searxng"].faults.append(reply)
    assert "did not answer within" in service("searxng").fetch("oak").error


def test_a_reply_is_bounded_in_size_once_unpacked(services):
    services["searxng"].faults.append(Reply(b" " * 20_000_000))
    assert "larger than 2 MB" in service("searxng").fetch("oak").error


def test_a_server_that_is_down_may_come_back():
    assert service("searxng").fetch("oak").failure == LATER


def test_a_tls_failure_needs_the_operator(services):
    address = services["searxng"].url.replace("http:", "https:")
    services["searxng"].finish_request = lambda link, _: (link.recv(9999), link.send(b"plain text"))
    assert WEB_SOURCES["searxng"].service("en", address).fetch("oak").failure == OPERATOR


@pytest.mark.parametrize(("header", "wait"), [("90", 90), ("date", 90), ("1", 5), ("soon", 5)])
def test_retry_after(services, header, wait):
    header = formatdate(time.time() + 90, usegmt=True) if header == "date" else header
    services["wikipedia"].faults.append(Reply(status=429, headers={"Retry-After": header}))
    with pytest.raises(SourceError) as raised:
        service("wikipedia").search("oak", 10)
    assert raised.value.wait == pytest.approx(wait, abs=3)


def test_a_refused_key_is_in_no_error_and_no_log(services, caplog):
    caplog.set_level(logging.DEBUG)
    found = WEB_SOURCES["serper"].service("en", "wrong-key").fetch("oak")
    assert found.error == "It refuses the key."
    assert "wrong-key" not in caplog.text


@pytest.mark.parametrize(
    ("name", "setting"),
    [("wikipedia", ""), ("wikipedia", "me"), ("searxng", "localhost"), ("serper", "a\nb")],
)
def test_a_setting_that_cannot_be_right_is_refused(name, setting):
    with pytest.raises(InputError):
        WEB_SOURCES[name].service("en", setting)


def test_expansion():
    assert Expansion(hint="sky").query("Mercury (planet)") == "Mercury planet"
    assert Expansion(False, "sky").query("Mercury (planet)") == "Mercury sky"
    assert Expansion(False).query("Iron(III)") == "Iron(III)"
    assert Expansion(hint="sky").query("?") == "?"


def test_sources_take_turns_without_repeats():
    long = "The oak is a hardwood tree of the beech family, with lobed leaves and a nut that is "
    long += "called an acorn, borne in a cup"
    one, other = [Snippet(f"{long}."), Snippet("A")], [Snippet("B"), Snippet(f"{long[:-4]} …")]
    assert snippets_merge([one, other]) == [one[0], other[0], one[1]]
