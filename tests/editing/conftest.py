import pytest

from tests.editing.helpers import ZOO, skos


@pytest.fixture
def zoo(thesaurus):
    """Two top concepts, which are its domains."""
    return skos(thesaurus, ZOO)


@pytest.fixture
def client(client_of, curator):
    return client_of(curator)
