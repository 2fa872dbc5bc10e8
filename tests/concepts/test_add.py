import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from concepts import documents
from concepts.jobs import read
from concepts.models import Content, Document
from tests.concepts.core.readers.files import locked_pdf
from tests.concepts.library import BAND, CONCERT, ORCHARD, upload
from tests.helpers import url, work


def test_pasted_text_waits_for_the_job_and_then_has_a_graph(client, thesaurus):
    page = client.post(url(thesaurus, "documents-add"), {"text": CONCERT}, follow=True)
    assert "Reading documents" in page.text
    work(thesaurus)
    document = thesaurus.documents.get()
    assert (document.name, document.word_count) == ("At the concert a violin, a…", 17)
    assert "violin" in document.outline[0][2]
    assert document.content.file is None
    assert client.get(url(thesaurus, "document-status", document.pk))["HX-Refresh"]


def test_bad_and_repeated_files_are_named_and_stop_no_others(client, thesaurus, monkeypatch):
    monkeypatch.setattr(documents, "FILE_SIZE_LIMIT", 5000)
    files = {
        "locked.pdf": locked_pdf(),
        "band.txt": BAND,
        "band.html": f"<p>{BAND}",
        "empty.txt": "",
        "huge.txt": "oak " * 2000,
        "orchard.md": ORCHARD,
    }
    added = upload(client, thesaurus, files)
    assert {name for name in added if added[name].build} == {"band.txt", "orchard.md"}
    page = client.get(url(thesaurus, "documents")).text
    assert "locked.pdf is locked" in page
    assert "band.html has the same text as band.txt" in page
    assert "empty.txt is empty" in page
    assert "huge.txt is too large" in page
    assert Content.objects.count() == 2

    client.post(url(thesaurus, "documents-clear"))
    assert thesaurus.documents.count() == 2


def test_a_file_that_keeps_killing_the_worker_is_set_aside(client, thesaurus):
    files = [SimpleUploadedFile("fatal.txt", b"Oak."), SimpleUploadedFile("fine.txt", b"Elm.")]
    client.post(url(thesaurus, "documents-add"), {"uploads": files})
    thesaurus.jobs.filter(kind="read").update(attempts=3)
    work(thesaurus)
    assert dict(thesaurus.documents.values_list("name", "state")) == {
        "fatal.txt": Document.State.REFUSED,
        "fine.txt": Document.State.READY,
    }


def test_a_document_deleted_while_it_is_built_stays_deleted(client, thesaurus, monkeypatch):
    build = read.graph_build

    def build_and_delete(text, **options):
        Document.objects.all().delete()
        return build(text, **options)

    monkeypatch.setattr(read, "graph_build", build_and_delete)
    assert upload(client, thesaurus, {"band.txt": BAND}) == {}
    assert not thesaurus.jobs.exclude(state="done").exists()


def test_a_text_in_another_language_has_a_warning_on_its_page(client, thesaurus):
    text = "Le chêne est un arbre qui pousse dans les forêts de toute la France."
    document = upload(client, thesaurus, {"chêne.txt": text})["chêne.txt"]
    assert "does not look like English" in client.get(document.get_absolute_url()).text


@pytest.mark.parametrize(
    ("text", "message"), [(" ", "Choose some files"), ("a" * 3_000_001, "too long")], ids=len
)
def test_a_refused_text_stores_nothing(client, thesaurus, text, message):
    assert message in client.post(url(thesaurus, "documents-add"), {"text": text}).text
    assert not thesaurus.documents.exists()
