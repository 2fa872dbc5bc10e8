"""All but queries, reached through the addresses that the manifest gives."""

import io
import json
import logging

import pytest

from termsmith.reconcile import replies
from tests.helpers import term, url
from thesaurus.people.credentials import token_issue
from thesaurus.people.roles import role_set


@pytest.fixture
def manifest(service, client):
    return client.get(service).json()


def address(endpoint):
    return endpoint["service_url"] + endpoint["service_path"]


def test_suggestions(manifest, client):
    def suggest(kind, prefix, **more):
        reply = client.get(address(manifest["suggest"][kind]), {"prefix": prefix, **more})
        return [found["name"] for found in reply.json()["result"]]

    assert suggest("entity", "paint") == ["Painting", "Paintings"]
    assert suggest("entity", "paint", cursor=1) == ["Paintings"]
    assert suggest("entity", "Plantes") == ["Planets"]
    assert suggest("entity", "Undec") == suggest("entity", "") == []
    assert suggest("type", "met") == ["Metals"]
    assert suggest("property", "broad") == ["Broader term", "Broader match"]


def test_a_preview_may_be_framed_and_the_view_is_the_terms_page(thesaurus, manifest, client):
    def at(kind, label):
        return manifest[kind]["url"].replace("{{id}}", str(term(thesaurus, label).pk))

    page = client.get(at("preview", "Quicksilver"))
    assert "A liquid metal." in page.text and "Hydrargyrum" not in page.text
    assert "X-Frame-Options" not in page and "frame-anc" not in page["Content-Security-Policy"]
    assert client.get(at("preview", "Undecided")).status_code == 404
    assert at("view", "Planets").endswith(term(thesaurus, "Planets").get_absolute_url())


def test_extension_gives_each_proposed_property(thesaurus, service, manifest, client):
    term(thesaurus, "Undecided").broader.add(term(thesaurus, "Planets"))
    proposed = client.get(address(manifest["extend"]["propose_properties"])).json()["properties"]
    ids = [str(term(thesaurus, label).pk) for label in ("Quicksilver", "Planets", "Undecided")]
    wanted = {"ids": [*ids, "nonsense"], "properties": proposed}
    reply = client.post(service, {"extend": json.dumps(wanted)}).json()
    metal, planets, *unknown = (
        {name: cells for name, cells in reply["rows"][one].items() if cells}
        for one in wanted["ids"]
    )
    assert [column["id"] for column in reply["meta"]] == [one["id"] for one in proposed]
    assert metal == {
        "iri": [{"str": term(thesaurus, "Quicksilver").iri}],
        "domain": [{"str": "Metals"}],
        "prefLabel": [{"str": "Quicksilver"}],
        "prefLabel@fr": [{"str": "Vif-argent"}],
        "altLabel": [{"str": "Mercury"}],
        "definition": [{"str": "A liquid metal."}],
    }
    assert planets["narrower"] == [{"id": str(term(thesaurus, "Mercury").pk), "name": "Mercury"}]
    assert unknown == [{}, {}]
    wanted["properties"] = [{"id": "hiddenLabel"}]
    assert client.post(service, {"extend": json.dumps(wanted)}).status_code == 400


def test_only_a_members_token_for_this_thesaurus_will_do(thesaurus, service, viewer, admin, client):
    assert client.get(url(thesaurus, "reconcile", token_issue(user=admin))).status_code == 401
    assert client.get(service.replace("/test/", "/other/")).status_code == 401
    assert client.options(service)["Access-Control-Allow-Origin"] == "*"
    role_set(user=viewer, role=None, thesaurus=thesaurus)
    assert client.get(service).status_code == 401


def test_the_token_stays_out_of_an_error_log(service, client, monkeypatch):
    def fail(thesaurus, service_url, terms_url):
        raise RuntimeError(service_url)

    monkeypatch.setattr(replies, "manifest", fail)
    monkeypatch.setattr(logging.getLogger().handlers[0], "stream", log := io.StringIO())
    client.raise_request_exception = False
    assert client.get(service).status_code == 500
    assert log.getvalue().count("/reconcile/test/[secret]") == 2
    assert service.split("/")[-2][4:] not in log.getvalue()
