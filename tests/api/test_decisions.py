import pytest

from tests.api.caller import Caller, error_of
from tests.helpers import decide, domain, domains_of, term
from thesaurus.people.comments import comment_add, flags_open


@pytest.fixture
def said(kitchen):
    def body(label, name, **more):
        return {"term": term(kitchen, label).pk, "domains": [domain(kitchen, name).pk], **more}

    return body


@pytest.mark.parametrize("key", [None, "any text"])
def test_a_repeat_records_once(api, kitchen, said, key):
    first, again = (api.post("decisions/", key=key, **said("plum", "Fruit")) for _ in range(2))
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json() == again.json() and first.json()["by"] == "curator"
    assert term(kitchen, "plum").decisions.get().suggested == domain(kitchen, "Fruit")


def test_a_late_repeat_never_overwrites_a_colleague(api, kitchen, said, colleague):
    api.post("decisions/", key="1", **said("plum", "Fruit"))
    decide(kitchen, "plum", "Tools", by=colleague)
    assert api.post("decisions/", key="1", **said("plum", "Fruit")).json()["stands"] is False
    status, message = error_of(api.post("decisions/", **said("plum", "Fruit")))
    assert status == 409 and "colleague has decided" in message
    assert domains_of(kitchen, "plum") == ["Tools"]


def test_a_key_cannot_be_used_for_something_else(api, kitchen, said):
    api.post("decisions/", key="1", **said("plum", "Fruit"))
    for other in said("plum", "Tools"), said("mango", "Fruit"):
        assert error_of(api.post("decisions/", key="1", **other))[0] == 409
    assert not term(kitchen, "mango").decision


def test_a_change_names_what_it_replaces(api, kitchen, said):
    change = said("apple", "Tools", replaces=term(kitchen, "apple").decision_id)
    assert [api.post("decisions/", **change).status_code for _ in range(2)] == [201, 200]
    history = api.listed("decisions/", term=change["term"], limit=1)
    assert [(d["domains"][0]["name"], d["stands"]) for d in history] == [
        ("Tools", True),
        ("Fruit", False),
    ]


def test_confirming_ones_own_decision_answers_a_flag(api, kitchen, said, colleague):
    first = api.post("decisions/", **said("plum", "Fruit")).json()
    comment_add(term=term(kitchen, "plum"), text="Sure?", by=colleague, is_flag=True)
    assert api.post("review/").json()["flags"] == [{"by": "colleague", "text": "Sure?"}]
    api.post("decisions/", **said("plum", "Fruit", replaces=first["id"]))
    assert not flags_open(kitchen).exists()


def test_other_states(api, kitchen):
    plum, harp, pear = (term(kitchen, label).pk for label in ("plum", "harp", "pear"))
    assert error_of(api.post("decisions/", term=plum)) == (
        422,
        f"Term {plum}: “assigned” needs `domains`.",
    )
    api.post("decisions/", term=plum, state="synonym", synonym_of=pear)
    api.post("decisions/", term=harp, state="rejected", reason="Too big")
    assert term(kitchen, "plum").decision.summary == "Another label of pear"
    assert term(kitchen, "harp").decision.summary == "Rejected: Too big"


def test_a_batch_is_recorded_once_and_undone_whole(api, kitchen, said):
    decisions = [said("oboe", "Music"), said("plum", "Fruit")]
    first, again = (api.post("decisions/batches/", decisions=decisions).json() for _ in range(2))
    assert again == {"batch": None, "results": first["results"]}
    assert [result["term"]["label"] for result in first["results"]] == ["oboe", "plum"]
    decide(kitchen, "plum", "Tools")
    undone = api.post(f"decisions/batches/{first['batch']}/undo/").json()
    assert (undone["terms"], undone["kept"][0]["label"]) == ([term(kitchen, "oboe").pk], "plum")
    assert error_of(api.post(f"decisions/batches/{first['batch']}/undo/"))[0] == 409


def test_one_bad_decision_stops_its_batch(api, kitchen, said):
    for bad in said("apple", "Tools"), said("plum", "Tools"), said("plum", "Tools", term=10**9):
        error_of(api.post("decisions/batches/", decisions=[said("plum", "Fruit"), bad]))
    assert not term(kitchen, "plum").decision


def test_review_leases_as_the_page_does(api, kitchen, said, colleague, client_of):
    queue = api.listed("review/", limit=5)
    card = api.post("review/").json()
    assert len({own["id"] for own in queue}) == 12 and card["term"] == queue[0]
    assert card["choices"][0]["suggested"] and card["snippets"][0]["source"]
    assert api.post("review/").json()["term"] == card["term"]
    page = client_of(colleague).get(f"/t/{kitchen.slug}/review/")
    theirs = Caller(colleague, kitchen).post("review/").json()["term"]["id"]
    assert card["term"]["id"] != theirs == page.context["turn"].term.pk

    api.post(f"review/{card['term']['id']}/skip/")
    labels = []
    while (response := api.post("review/")).status_code == 200:
        labels.append(response.json()["term"]["label"])
        api.post("decisions/", **said(labels[-1], "Fruit", origin=response.json()["origin"]))
    assert (response.status_code, len(labels), labels[-1]) == (204, 11, card["term"]["label"])
    assert kitchen.batches.filter(origin="review").count() == 11


def test_a_batch_and_a_page_may_be_as_large_as_their_limit(api, kitchen):
    added = api.post("terms/", terms=[f"thing {number}" for number in range(1000)]).json()
    fruit = domain(kitchen, "Fruit").pk
    decisions = [{"term": row["term"], "domains": [fruit]} for row in added["results"]]
    statuses = [api.post("decisions/batches/", decisions=decisions).status_code for _ in range(2)]
    assert statuses == [201, 200]
    assert len(api.listed("decisions/", limit=1000)) == 1009
