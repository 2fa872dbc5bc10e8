"""Every page of a thesaurus, with values that no link or form of ours would send."""

import re

import pytest

from tests.access.pages import IN_A_THESAURUS, addresses
from tests.access.test_walk import fields_naming, undone

HUGE = "9" * 30


@pytest.fixture
def pages(things):
    return addresses(" ".join(IN_A_THESAURUS.values()), things, things["slug"])


def test_a_number_too_large_for_a_key_names_nothing(pages, admin, client_of):
    client = client_of(admin)
    for name, address in pages.items():
        if (odd := re.sub(r"/\d+/", f"/{HUGE}/", address)) != address:
            assert {client.get(odd).status_code, client.post(odd).status_code} == {404}, name


def test_no_value_gives_a_server_error(pages, things, admin, client_of):
    client = client_of(admin)
    fields = dict.fromkeys([*fields_naming(things), "page", "q", "sort"], ("²", HUGE))
    for name, address in pages.items():
        for send in client.get, client.post:
            with undone():
                assert send(address, fields).status_code < 500, name
