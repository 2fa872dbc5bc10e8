from tests.api.caller import TEXT, error_of
from tests.helpers import work


def test_a_text_gets_its_graph_from_a_job(api, thesaurus):
    response = api.post("documents/", text=TEXT, title="Harvest", set="Autumn")
    address = f"documents/{response.json()['id']}/"
    assert (response.status_code, response.json()["state"]) == (202, "waiting")
    assert error_of(api.get(f"{address}graph/"))[0] == 409
    work(thesaurus)
    document, graph = api.get(address).json(), api.get(f"{address}graph/").json()
    assert document["themes"] == [block["name"] for block in graph["blocks"]] == ["Edible fruit"]
    assert "pears" in [document["text"][word["start"] : word["end"]] for word in graph["words"]]
    assert b"<graphml" in api.get(f"{address}graph/", format="graphml").content
    assert [len(api.listed("documents/", set=name)) for name in ("Autumn", "Spring")] == [1, 0]
    assert api.send("delete", address).status_code == 204 and not thesaurus.documents.exists()


def test_a_file_is_read_or_refused_with_its_cause(api, thesaurus):
    good, bad = (api.upload("documents/", name, TEXT).json() for name in ("a.txt", "b.docx"))
    work(thesaurus)
    good, bad = (api.get(f"documents/{own['id']}/").json() for own in (good, bad))
    assert (good["state"], bad["state"]) == ("ready", "refused")
    assert error_of(api.get(f"documents/{bad['id']}/graph/")) == (409, bad["error"])
