import pytest
from django.db import OperationalError

from termsmith.web import access
from tests.helpers import url


def test_a_dropped_connection_asks_for_another_try(thesaurus, curator, client_of, monkeypatch):
    def drop(*arguments):
        raise OperationalError("server closed the connection unexpectedly")

    client = client_of(curator)
    client.raise_request_exception = False
    monkeypatch.setattr(access, "role_of", drop)
    response = client.get(url(thesaurus, "overview"))
    assert response.status_code == 503 and "Try again" in response.text


@pytest.mark.parametrize("address", ["/t/a%00b/", "/t/test/terms/?q=a%00b"])
def test_a_nul_in_an_address_is_refused(curator, client_of, address):
    assert client_of(curator).get(address).status_code == 400
