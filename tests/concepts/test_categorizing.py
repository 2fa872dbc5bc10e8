import pytest

from concepts.core.categorizing import METHODS
from termsmith.actions.domain_removal import domain_delete, domain_merge
from tests.concepts.library import BAND, CONCERT, MARKET, ORCHARD, upload
from tests.helpers import domain, url, work

RECITAL = "A cello and a violin played a sonata at the concert, with a piano."


@pytest.fixture
def shelf(client, kitchen):
    """An example each of music and of fruit, and two documents without a domain."""
    texts = {"concert": CONCERT, "orchard": ORCHARD, "recital": RECITAL, "market": MARKET}
    documents = upload(client, kitchen, texts)
    for name, title in ("concert", "Music"), ("orchard", "Fruit"):
        form = {"documents": documents[name].pk, "domain": domain(kitchen, title).pk}
        client.post(url(kitchen, "documents-assign"), form)
    work(kitchen)
    return documents


def suggestions(thesaurus):
    return dict(thesaurus.documents.exclude(suggested=None).values_list("name", "suggested__name"))


@pytest.mark.parametrize("method", METHODS)
def test_every_method_suggests_domains_for_the_rest(shelf, kitchen, client_of, admin, method):
    kitchen.documents.update(suggested=None)
    client_of(admin).post(url(kitchen, "documents-method"), {"method": method})
    work(kitchen)
    assert suggestions(kitchen) == {"recital": "Music", "market": "Fruit"}


def test_each_domain_shows_its_telling_blocks(shelf, client, kitchen):
    rows = client.get(url(kitchen, "document-domains")).context["rows"]
    words = {own.name: {word for block in blocks for word in block[1]} for own, _, blocks in rows}
    assert "violin" in words["Music"] - words["Fruit"]
    assert "pear" in words["Fruit"] - words["Music"]


def test_accepting_gives_the_domain_that_the_page_showed(shelf, client, kitchen):
    market, tools = shelf["market"].pk, domain(kitchen, "Tools")
    form = {"documents": [market, shelf["concert"].pk], f"suggested-{market}": tools.pk}
    client.post(url(kitchen, "documents-accept"), form)
    assert tools.documents.get() == shelf["market"]


def test_the_csv_tells_a_persons_domain_from_the_models(shelf, client, kitchen):
    lines = client.get(url(kitchen, "documents-csv")).getvalue().decode().splitlines()
    assert lines[1].endswith("Music,person,")
    assert ",Fruit,model,0." in lines[4]


def test_suggestions_follow_a_merge_and_end_with_the_last_but_one_domain(shelf, kitchen):
    domain_merge(domain=domain(kitchen, "Music"), into=domain(kitchen, "Tools"), by=None)
    work(kitchen)
    assert suggestions(kitchen) == {"recital": "Tools", "market": "Fruit"}
    domain_delete(domain=domain(kitchen, "Tools"), by=None)
    work(kitchen)
    assert suggestions(kitchen) == {}
    assert kitchen.documents.count() == 4


def test_shared_themes_gather_the_documents_that_have_them(shelf, client, kitchen):
    upload(client, kitchen, {"band": BAND})
    rows = client.get(url(kitchen, "document-themes")).context["rows"]
    themes = [{name for name, _ in appearances} for _, appearances in rows]
    assert {"concert", "recital", "band"} in themes
    assert {"orchard", "market", "band"} in themes


def test_deleted_documents_leave_no_telling_blocks(shelf, client, kitchen):
    keys = [document.pk for document in shelf.values()]
    client.post(url(kitchen, "documents-delete"), {"documents": keys})
    work(kitchen)
    assert kitchen.library.telling == {}
