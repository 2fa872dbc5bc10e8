import codecs

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from termsmith.web.exchange.intake_preview import SourceForm
from tests.exchange.files import load
from tests.helpers import add, domains_of, url, work
from tests.thesaurus.core.rdf import HEAD, NESTED, TOPS, triples
from thesaurus.core.tables.reader import table_read
from thesaurus.exchange import imports
from thesaurus.exchange.models import Import
from thesaurus.jobs.runner import batch_run
from thesaurus.models import Thesaurus


def upload(client, address, text, name="birds.ttl"):
    content = ((HEAD if name.endswith(".ttl") else "") + text).encode()
    return client.post(address, {"file": SimpleUploadedFile(name, content)}, follow=True)


def confirm(client, thesaurus, **choices):
    record = thesaurus.imports.first()
    data = {"grouping": record.report["grouping"], "language": "en", **choices}
    client.post(url(thesaurus, "import-confirm", record.pk), data)


def test_from_the_home_page_to_a_new_thesaurus(admin, client_of):
    client = client_of(admin)
    page = upload(client, reverse("import-start"), NESTED)
    thesaurus = Thesaurus.objects.get(name="birds")
    assert 'value="collections" checked' in page.text
    assert not thesaurus.terms.exists()
    for _ in range(2):
        confirm(client, thesaurus, grouping="collections-2")
    batch_run(thesaurus.jobs.filter(kind=imports.JOB))
    assert domains_of(thesaurus, "Owl") == ["Raptors"]
    assert "Imported" in client.get(thesaurus.imports.get().get_absolute_url()).text
    assert not thesaurus.uploads.exists()


def test_a_refused_or_cancelled_file_leaves_no_thesaurus(admin, client_of):
    client = client_of(admin)
    assert "holds no SKOS concepts" in upload(client, reverse("import-start"), ":a :b :c .").text
    assert (
        "line 3" in upload(client, reverse("import-start"), "id,term\n1,Oak\n1,Elm", "a.csv").text
    )
    assert not Thesaurus.objects.exists()
    upload(client, reverse("import-start"), TOPS)
    record = Import.objects.get()
    assert client.post(url(record.thesaurus, "import-discard", record.pk)).url == "/"
    assert not Thesaurus.objects.exists()


def test_a_large_file_is_previewed_by_a_job(thesaurus, admin, client_of, monkeypatch):
    monkeypatch.setattr(imports, "_QUICK_BYTES", 10)
    assert (
        "Waiting for its turn"
        in upload(client_of(admin), url(thesaurus, "import-source"), TOPS).text
    )
    work(thesaurus)
    assert thesaurus.imports.get().report["terms"] == 5


def test_the_preview_asks_about_an_ambiguous_spreadsheet(thesaurus, admin, client_of):
    client = client_of(admin)
    page = upload(client, url(thesaurus, "import-source"), "Oak,Trees\nElm,Trees", "a.csv")
    assert "Please check how the columns are read" in page.text
    address = thesaurus.imports.get().get_absolute_url()
    assert "Choose the column" in client.get(address, {"header": ""}).text
    client.get(address, {"header": "", "column0": "term", "column1": "broader"})
    confirm(client, thesaurus)
    work(thesaurus)
    assert thesaurus.terms.get(label="Trees").narrower.count() == 2


def test_conflicts_come_first_and_can_be_overruled(thesaurus, admin, client_of):
    load(thesaurus, TOPS)
    thesaurus.labels.filter(text="Owl").update(text="Ours")
    client = client_of(admin)
    page = upload(
        client, url(thesaurus, "import-source"), TOPS.replace('"Owl"', '"<i>Theirs"')
    ).text
    assert (
        page.index("1 conflict") < page.index("&lt;i&gt;Theirs") < page.index("Preferred labels:")
    )
    confirm(client, thesaurus, overrule="on")
    work(thesaurus)
    assert thesaurus.terms.filter(label="<i>Theirs").exists()


@pytest.mark.parametrize(
    ("text", "name", "is_import"),
    [
        (TOPS, "a.ttl", True),
        ("term,parent\nOak,Trees", "a.csv", True),
        ("Oak\nElm", "a.txt", False),
    ],
    ids=range(3),
)
def test_add_terms_hands_a_thesaurus_over(thesaurus, admin, client_of, text, name, is_import):
    upload(client_of(admin), url(thesaurus, "intake-source"), text, name)
    assert thesaurus.imports.exists() == is_import
    client_of(admin).post(url(thesaurus, "import-adopt", thesaurus.uploads.get().pk))
    assert thesaurus.imports.get().report["terms"] >= 2


def test_only_admins_import(thesaurus, admin, curator, stranger, client_of):
    upload(client_of(admin), url(thesaurus, "import-source"), TOPS)
    key = thesaurus.imports.get().pk
    for name in ("import", "import-adopt", "import-confirm", "import-discard"):
        assert client_of(curator).post(url(thesaurus, name, key)).status_code == 403
        assert client_of(stranger).post(url(thesaurus, name, key)).status_code == 404
    assert client_of(curator).get(reverse("import-start")).status_code == 403
    assert (
        "an admin can import"
        in upload(client_of(curator), url(thesaurus, "intake-source"), TOPS).text
    )


def test_the_export_page_says_what_stays_out(thesaurus, viewer, stranger, client_of):
    load(thesaurus, TOPS)
    add(thesaurus, "Wren\nRobin")
    assert "2 candidates left out" in client_of(viewer).get(url(thesaurus, "export")).text
    address = url(thesaurus, "export-skos", "ttl")
    assert triples(client_of(viewer).get(address).getvalue()) == triples(HEAD + TOPS)
    assert client_of(stranger).get(address).status_code == 404
    assert client_of(viewer).get(url(thesaurus, "export-skos", "exe")).status_code == 404


def test_the_encoding_of_pasted_text_is_not_guessed():
    form = SourceForm({"text": "x ~{ab~} y"})
    assert form.is_valid()
    content, name = form.content()
    assert content.startswith(codecs.BOM_UTF8)
    assert table_read(content, name).rows[0].cells == ["x ~{ab~} y"]
