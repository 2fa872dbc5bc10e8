import pytest
from django.db import DataError, OperationalError

from termsmith.web import access
from tests.helpers import add, url


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (OperationalError("server closed the connection unexpectedly"), 503, "Try again"),
        (DataError("value too long for type character varying(35)"), 400, "too long"),
        (ValueError("A string literal cannot contain NUL (0x00) characters."), 400, "NUL"),
        (ValueError("Anything else"), 500, "Something broke"),
    ],
)
def test_a_database_error_is_explained(
    thesaurus, curator, client_of, monkeypatch, error, status, words
):
    def fail(*arguments):
        raise error

    client = client_of(curator)
    client.raise_request_exception = False
    monkeypatch.setattr(access, "role_of", fail)
    response = client.get(url(thesaurus, "overview"))
    assert response.status_code == status and words in response.text


@pytest.mark.parametrize("address", ["/t/a%00b/", "/t/test/terms/?q=a%00b"])
def test_a_nul_in_an_address_is_refused(curator, client_of, address):
    assert client_of(curator).get(address).status_code == 400


def test_a_nul_in_a_cell_stops_no_intake(thesaurus):
    rows = "".join(f"apple {number},Fruit,\n" for number in range(30))
    intake = add(thesaurus, f"term,domain,shelf\n{rows}pear,Fruit,a\0b\n")
    assert intake.rows.get(term__label="pear").cells == ["pear", "Fruit", "a\x1ab"]
