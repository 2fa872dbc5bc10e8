"""From a paste or an upload, through the preview, to the report."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.helpers import domains_of, term, url


@pytest.fixture
def client(admin, client_of):
    return client_of(admin)


def paste(client, thesaurus, text):
    return client.post(url(thesaurus, "intake-source"), {"text": text}).url


def test_the_preview_stores_nothing_and_confirming_twice_stores_once(thesaurus, client):
    preview = paste(client, thesaurus, "Term;Category\noak;Trees\nash;\nOak;")
    assert client.get(preview).context["plan"].tally == {"added": 2, "known": 1}
    assert not thesaurus.terms.exists() and not thesaurus.domains.exists()
    first, second = (client.post(preview, {"name": "Spring"}) for _ in range(2))
    assert first.url == second.url == thesaurus.intakes.get(name="Spring").get_absolute_url()
    assert domains_of(thesaurus, "oak") == ["Trees"]
    assert "Repeats line 2." in client.get(first.url).text


def test_the_curator_can_say_what_each_column_is(thesaurus, client):
    preview = paste(client, thesaurus, "a,b,c\nA tall tree,oak,Trees")
    assert client.get(preview).context["reading"].doubt
    query = "?header=1&column0=description&column1=term&column2=domain"
    client.post(preview + query, {"name": "Trees"})
    assert [note.text for note in term(thesaurus, "oak").notes.all()] == ["A tall tree"]
    assert thesaurus.terms.count() == 1


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ("?header=1&column0=domain", "Choose the column that holds the terms"),
        ("?header=1&column0=term&column1=term", "Two columns are read as"),
    ],
)
def test_a_reading_that_cannot_work_is_explained(thesaurus, client, query, problem):
    preview = paste(client, thesaurus, "term,domain\noak,Trees")
    assert problem in client.post(preview + query, {"name": "Trees"}).text
    assert not thesaurus.intakes.exists()


def test_a_file_that_is_no_table_is_refused_at_once(thesaurus, client):
    picture = SimpleUploadedFile("terms.csv", b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(200))
    response = client.post(url(thesaurus, "intake-source"), {"file": picture})
    assert "terms.csv" in response.context["form"].non_field_errors()[0]
    assert not thesaurus.uploads.exists()


def test_only_an_admins_file_adds_domains(kitchen, curator, client_of):
    client = client_of(curator)
    preview = paste(client, kitchen, "term,domain\nkiwi,fruit\noak,Trees")
    report = client.post(preview, {"name": "Mixed"}, follow=True)
    assert "There is no domain called “Trees”" in report.text
    assert domains_of(kitchen, "kiwi") == ["Fruit"]
    assert kitchen.domains.count() == 3
