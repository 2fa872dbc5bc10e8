import pytest

from tests.editing.helpers import rows, triples
from tests.helpers import add, domains_of, term, url


@pytest.fixture
def save(zoo, client_of, admin):
    return lambda **fields: client_of(admin).post(url(zoo, "settings"), {"name": "Test", **fields})


def test_display_labels_follow_the_language(zoo, save):
    before, exported = rows(zoo), triples(zoo)
    save(language="fr-CA")
    waders = term(zoo, "Échassiers")
    assert (waders.label_language, waders.sort_key) == ("fr", "echassiers")
    assert waders.revision > zoo.revision
    assert term(zoo, "Fowl").label_language == "en"
    assert domains_of(zoo, "Poule") == ["Animaux"]
    zoo.refresh_from_db()
    assert triples(zoo) == exported
    save(language="en")
    assert rows(zoo) == before


def test_only_new_terms_take_a_new_namespace(zoo, save):
    save(namespace="https://example.net/zoo#")
    zoo.refresh_from_db()
    add(zoo, "term\nIbis\n")
    assert term(zoo, "Ibis").iri.startswith("https://example.net/zoo#")
    assert term(zoo, "Hen").iri == "http://example.org/hen"


@pytest.mark.parametrize("fields", [{"language": "French"}, {"namespace": "my terms/"}])
def test_a_bad_setting_saves_nothing(zoo, save, fields):
    assert "is not" in save(name="Renamed", **fields).text
    zoo.refresh_from_db()
    assert (zoo.name, zoo.language) == ("Test", "en")
