import pytest

from termsmith.web.documents.urls import urlpatterns
from tests.helpers import url
from thesaurus.models import Thesaurus

CHANGES = {
    *("documents-add", "documents-delete", "documents-clear", "documents-assign"),
    *("documents-accept", "documents-method", "document-configure", "document-sense"),
    *("document-block-name", "missing-terms-send", "missing-terms-dismiss"),
    "dismissed-terms-restore",
}


@pytest.fixture
def addresses(band):
    values = {"pk": band.pk, "format": "svg"}
    return {
        page.name: url(band.thesaurus, page.name, *(values[v] for v in page.pattern.converters))
        for page in urlpatterns
    }


def test_a_viewer_sees_every_page_and_changes_nothing(addresses, client_of, viewer):
    client = client_of(viewer)
    for name, address in addresses.items():
        if name in CHANGES:
            assert client.post(address).status_code == 403, name
        else:
            assert client.get(address).status_code == 200, name


def test_a_stranger_finds_nothing(addresses, client_of, stranger, band):
    client = client_of(stranger)
    assert {client.get(address).status_code for address in addresses.values()} == {404}
    own = Thesaurus.objects.get(name="Other")
    assert client.get(url(own, "document", band.pk)).status_code == 404
    client.post(url(own, "documents-delete"), {"documents": band.pk})
    assert band.thesaurus.documents.get() == band


def test_an_empty_form_is_refused_without_a_fault(addresses, client_of, admin):
    client = client_of(admin)
    assert {client.post(addresses[name]).status_code for name in CHANGES} == {200, 302}
