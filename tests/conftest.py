"""The fixed cast, and a small thesaurus for them to work on."""

import pytest
from django.test import Client

from classifier.setup import setup_change
from tests.helpers import KITCHEN, add, work
from tests.search_services import FakeService
from thesaurus.people.models import Role
from thesaurus.people.roles import person_add
from thesaurus.thesauri import thesaurus_create


@pytest.fixture
def thesaurus(db):
    """Empty, and with a method that downloads nothing."""
    thesaurus = thesaurus_create(name="Test")
    setup_change(thesaurus=thesaurus, changes={"method": "hybrid-fast"})
    return thesaurus


@pytest.fixture
def kitchen(thesaurus):
    """Three domains with three examples each: too few to accept on, so twelve terms wait."""
    add(thesaurus, KITCHEN)
    work(thesaurus)
    return thesaurus


@pytest.fixture
def admin(db):
    return person_add(name="admin", role=Role.ADMIN)


@pytest.fixture
def curator(thesaurus):
    return person_add(name="curator", role=Role.CURATOR, thesaurus=thesaurus)


@pytest.fixture
def colleague(thesaurus):
    return person_add(name="colleague", role=Role.CURATOR, thesaurus=thesaurus)


@pytest.fixture
def viewer(thesaurus):
    return person_add(name="viewer", role=Role.VIEWER, thesaurus=thesaurus)


@pytest.fixture
def stranger(db):
    """The admin of another thesaurus."""
    return person_add(name="stranger", role=Role.ADMIN, thesaurus=thesaurus_create(name="Other"))


@pytest.fixture
def client_of():
    def sign_in(user):
        client = Client()
        client.force_login(user)
        return client

    return sign_in


@pytest.fixture
def services(monkeypatch):
    """By name, a local stand-in for each search service."""
    fakes = {name: FakeService(name) for name in ("wikipedia", "searxng", "serper")}
    for name, fake in fakes.items():
        monkeypatch.setenv(f"TERMSMITH_{name.upper()}_URL", fake.url)
    yield fakes
    for fake in fakes.values():
        fake.close()


@pytest.fixture
def unpaced(monkeypatch):
    """No waits but those that a service asks for."""
    web = "classifier.core.sources.web"
    monkeypatch.setattr(f"{web}.client.FIRST_BACK_OFF", 0)
    monkeypatch.setattr(f"{web}.wikipedia.Wikipedia.rest", lambda self, elapsed: 0)
    monkeypatch.setattr(f"{web}.wikipedia.Wikipedia.least_wait", 0)
    monkeypatch.setattr(f"{web}.serper.Serper.interval", 0)
