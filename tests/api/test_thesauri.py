from tests.api.caller import error_of
from tests.helpers import domain, domains_of, term


def test_creating_and_listing(admin_api):
    created = admin_api.post("..", name="Les Arbres", language="fr")
    assert (created.status_code, created.json()["slug"]) == (201, "les-arbres")
    assert error_of(admin_api.post("..", name="les arbres"))[0] == 422
    assert [own["name"] for own in admin_api.listed("..", limit=1)] == ["Les Arbres", "Test"]
    assert admin_api.get("../les-arbres/").json()["model"] is None


def test_counts_and_model(api, kitchen):
    shown = api.get("").json()
    assert (shown["role"], shown["counts"]["assigned"]) == ("curator", 9)
    assert (shown["model"]["revision"], shown["model"]["example_count"]) == (shown["revision"], 9)


def test_editing_merging_and_deleting_domains(admin_api, kitchen):
    fruit, tools = (domain(kitchen, name).pk for name in ("Fruit", "Tools"))
    admin_api.send("patch", f"domains/{fruit}/", {"description": "Sweet"})
    admin_api.send("patch", f"domains/{fruit}/", {"name": "Food"})
    admin_api.post(f"domains/{tools}/merge/", into=fruit)
    shown = admin_api.get(f"domains/{fruit}/").json()
    assert (shown["description"], shown["counts"]["assigned"]) == ("Sweet", 6)
    assert domains_of(kitchen, "hammer") == ["Food"]
    assert admin_api.send("delete", f"domains/{fruit}/").status_code == 204
    assert [own["name"] for own in admin_api.listed("domains/")] == ["Music"]
    assert term(kitchen, "hammer").state == "undecided"


def test_cancelling_and_retrying_a_job(api):
    job = api.post("terms/", terms=["oak"])["Location"]
    assert api.post(f"{job}cancel/").json()["state"] == "cancelled"
    assert api.post(f"{job}retry/").json()["state"] == "active"
