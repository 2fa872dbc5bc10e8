from tests.api.caller import TURTLE, error_of
from tests.helpers import term, url, work


def test_an_import_is_stored_by_a_job_and_can_be_exported(admin_api, thesaurus):
    response = admin_api.upload("imports/", "trees.ttl", TURTLE)
    assert response.status_code == 202 and not thesaurus.terms.exists()
    work(thesaurus)
    record = admin_api.get(f"imports/{response.json()['id']}/").json()
    assert (record["state"], record["report"]["added"]["count"]) == ("done", 2)
    oak = admin_api.get(f"terms/{term(thesaurus, 'oak').pk}/").json()
    assert oak["broader"][0]["label"] == "tree"
    address, headers = f"{admin_api.base}export/?format=ttl", {"Accept": "text/turtle"}
    assert "chêne" in admin_api.client.get(address, headers=headers).getvalue().decode()


def test_a_preview_changes_nothing_until_it_is_confirmed(admin_api, thesaurus):
    admin_api.upload("imports/", "trees.ttl", TURTLE)
    work(thesaurus)
    newer = TURTLE.replace("oak", "ash")
    record = admin_api.upload("imports/", "trees.ttl", newer, preview=True).json()
    work(thesaurus)
    assert record["report"]["absent"]["names"] == ["oak"] and thesaurus.terms.count() == 2
    confirm = f"imports/{record['id']}/confirm/"
    assert admin_api.post(confirm, absent="deprecate").status_code == 202
    work(thesaurus)
    assert term(thesaurus, "oak").deprecated and term(thesaurus, "ash")
    assert admin_api.post(confirm).json()["state"] == "done"


def test_a_broken_file_leaves_nothing(admin_api, thesaurus):
    status, message = error_of(admin_api.upload("imports/", "trees.ttl", TURTLE + "<"))
    assert status == 422 and "trees.ttl" in message
    assert not thesaurus.uploads.exists() and not thesaurus.imports.exists()


def test_a_spreadsheet_is_the_pages_own(api, kitchen, curator, client_of):
    page = client_of(curator).get(url(kitchen, "export-terms", "csv"), {"state": "assigned"})
    assert api.get("export/", state="assigned").getvalue() == page.getvalue()
    assert error_of(api.get("export/", format="ttl", state="assigned"))[0] == 422
