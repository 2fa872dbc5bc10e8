import pytest

from tests.concepts.library import BAND, upload


@pytest.fixture
def client(client_of, curator):
    return client_of(curator)


@pytest.fixture
def band(client, kitchen):
    """A document about music and fruit, in the kitchen thesaurus."""
    return upload(client, kitchen, {"band.txt": BAND})["band.txt"]
