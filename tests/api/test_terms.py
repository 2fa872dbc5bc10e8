from tests.api.caller import Caller, error_of
from tests.helpers import add, domain, domains_of, term, work


def labels(results):
    return [result["label"] for result in results]


def test_pages_hold_each_term_once_though_terms_are_added_meanwhile(api, thesaurus):
    add(thesaurus, "term,id\noak,1\noak,2\noak,3\nash,4\nyew,5\n")
    first = api.get("terms/", limit=2).json()
    add(thesaurus, "term\nalder\n")
    found = first["results"] + api.listed(first["next"])
    assert [result["notation"] for result in found] == ["4", "1", "2", "3", "5"]


def test_a_search_gives_the_closest_first_on_every_page(api, thesaurus):
    add(thesaurus, "term,other labels\nbig oak,\noak tree,\nOak,\nash,\nQuercus,Oák\n")
    assert labels(api.listed("terms/", q="OAK", limit=1)) == [
        "Oak",
        "oak tree",
        "big oak",
        "Quercus",
    ]


def test_filters(api, kitchen):
    fruit = domain(kitchen, "Fruit")
    found = api.listed("terms/", state="assigned", domain=fruit.pk)
    assert labels(found) == ["apple", "cherry", "pear"]
    assert found[0]["domains"] == [{"id": fruit.pk, "name": "Fruit"}]
    assert labels(api.listed("terms/", intake=add(kitchen, "term\nlime\n").pk)) == ["lime"]


def test_adding_makes_an_intake_and_a_job_sorts_it(api, kitchen, curator):
    lemon = {"term": "lemon", "domains": ["fruit"], "description": "Sour", "other_labels": ["a, b"]}
    terms = ["term", "APPLE", lemon, {"term": "oak", "domains": ["Trees"]}, "\u200b", "banjo"]
    response = api.post("terms/", name="Spring", terms=terms)
    rows = response.json()["results"]
    assert response.status_code == 202
    assert [r["outcome"] for r in rows] == [
        "added",
        "known",
        "added",
        "refused",
        "refused",
        "added",
    ]
    assert kitchen.intakes.get(name="Spring").by == curator
    shown = api.get(f"terms/{rows[2]['term']}/").json()
    assert [own["text"] for own in shown["labels"] + shown["notes"]] == ["lemon", "a, b", "Sour"]
    assert (shown["state"], shown["assigned_by"]) == ("assigned", "person")

    assert api.get(response["Location"]).json()["state"] == "active"
    work(kitchen)
    assert api.listed("jobs/", state="active") == []
    assert api.get(f"terms/{rows[5]['term']}/").json()["suggested"][0]["name"] == "Music"


def test_earlier_decisions_stand_unless_overruled(api, kitchen):
    for overrule, expected in (False, "Fruit"), (True, "Tools"):
        api.post("terms/", terms=[{"term": "apple", "domains": ["Tools"]}], overrule=overrule)
        assert domains_of(kitchen, "apple") == [expected]


def test_a_key_adds_once_and_belongs_to_its_sender(api, thesaurus, colleague):
    first, again = (api.post("terms/", key="1", terms=["oak"]).json() for _ in range(2))
    assert (first["intake"], first["results"]) == (again["intake"], again["results"])
    assert error_of(api.post("terms/", key="1", terms=["ash"]))[0] == 409
    assert Caller(colleague, thesaurus).post("terms/", key="1", terms=["ash"]).status_code == 202
    assert term(thesaurus, "ash").intake != term(thesaurus, "oak").intake


def test_an_item_is_never_split_in_silence(api):
    response = api.post("terms/", terms=[{"term": "oak", "other_labels": ["a; b"]}])
    assert "would split it" in error_of(response)[1]
