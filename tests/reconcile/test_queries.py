import json

import pytest

from tests.helpers import add, decide, domain, term
from thesaurus.decisions import batch_undo
from thesaurus.editing.retiring import terms_merge
from thesaurus.models import Term


def test_only_a_single_sure_hit_is_a_match(thesaurus, ask):
    assert ask("PUBLIC LIBRARY") == [("Public libraries", True)]
    assert ask("Public libraires") == [("Public libraries", False)]
    assert ask("Mercury") == [("Mercury", False), ("Quicksilver", False)]
    assert ask("paintings") == [("Paintings", True), ("Painting", False)]
    for text in "vif argent", "hydrargyrum", term(thesaurus, "Quicksilver").iri:
        assert ask(text) == [("Quicksilver", True)]


def test_a_limit_hides_no_ambiguity(ask):
    assert ask("Mercury", limit=1) == [("Mercury", False)]


def test_a_type_or_a_property_settles_it(thesaurus, ask):
    sky, metals = (str(domain(thesaurus, name).pk) for name in ("Sky", "Metals"))
    assert ask("Mercury", type=metals, type_strict="should") == [("Quicksilver", True)]
    assert len(ask("Mercury", type="term")) == len(ask("Mercury", type=[sky, metals])) == 2
    assert ask("Mercury", type=[sky, metals], type_strict="all") == ask("Mercury", type="Q5") == []
    assert ask("Mercury", properties=[{"pid": "domain", "v": "metals"}])[0] == ("Quicksilver", True)
    planets = {"id": str(term(thesaurus, "Planets").pk), "name": "Planets"}
    assert ask("Mercury", properties=[{"pid": "broader", "v": [planets]}])[0] == ("Mercury", True)
    assert ask("Planets", properties=[{"pid": "domain", "v": "Art"}]) == [("Planets", False)]


def test_answers_follow_what_is_published(thesaurus, ask):
    assert ask("Undecided") == []
    decide(thesaurus, "Undecided", "Art")
    assert ask("Undecided") == [("Undecided", True)]
    decide(thesaurus, "Undecided", state=Term.State.REJECTED)
    assert ask("Undecided") == []
    add(thesaurus, "term\nWanderers\n")
    planets = term(thesaurus, "Planets").pk
    lent = decide(thesaurus, "Wanderers", state=Term.State.SYNONYM, synonym_of=planets)
    assert ask("wanderer") == [("Planets", True)]
    batch_undo(batch=lent, by=None)
    assert ask("wanderer") == []


def test_a_merged_term_leads_to_its_heir(thesaurus, ask):
    terms_merge(duplicate=term(thesaurus, "Paintings"), into=term(thesaurus, "Painting"), by=None)
    assert ask("Paintings") == [("Painting", True), ("Paintings", False)]


def test_a_batch_answers_every_key_in_few_queries(
    thesaurus, service, client, django_assert_max_num_queries
):
    cells = ["Planets", "", 1984, None, "x" * 9999, "a:\0\ud800", *["Mercury"] * 50]
    batch = {f"q{n}": {"query": cell} for n, cell in enumerate(cells)}
    with django_assert_max_num_queries(7):
        reply = client.get(service, {"queries": json.dumps(batch)}).json()
    assert [len(reply[name]["result"]) for name in batch] == [1, 0, 0, 0, 0, 0, *[2] * 50]
    sky = {"id": str(domain(thesaurus, "Sky").pk), "name": "Sky"}
    assert reply["q0"]["result"][0] == {
        "id": str(term(thesaurus, "Planets").pk),
        "name": "Planets",
        "score": 100,
        "match": True,
        "type": [{"id": "term", "name": "Term"}, sky],
    }


@pytest.mark.parametrize(
    "text",
    [
        *("", "{", "[]", "[" * 10**5, '{"q": 1}', '{"q": {"query": []}}', '{"q": {"limit": NaN}}'),
        *('{"q": {"limit": -1}}', '{"q": {"type": [[]]}}', '{"q": {"properties": [1]}}'),
    ],
    ids=lambda text: text[:30],
)
def test_a_malformed_batch_is_explained(service, client, text):
    response = client.post(service, {"queries": text})
    assert (response.status_code, response["Access-Control-Allow-Origin"]) == (400, "*")
    assert response.json()["message"]


def test_a_huge_batch_is_refused(service, client):
    batch = json.dumps({n: {"query": "x"} for n in range(1001)})
    assert client.post(service, {"queries": batch}).status_code == 413
