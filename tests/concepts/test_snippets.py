from classifier.evidence.corrections import term_search_again
from classifier.models import Evidence, PassageBlock
from concepts.models import Document
from termsmith.actions.thesauri import thesaurus_delete
from tests.concepts.library import CONCERT, upload
from tests.helpers import term, url, work


def evidence(thesaurus, label):
    return Evidence.objects.filter(term=term(thesaurus, label), source__startswith="corpus")


def titles(thesaurus, label):
    return {snippet.title for found in evidence(thesaurus, label) for snippet in found.snippets}


def test_a_new_document_gives_snippets_and_leaves_other_terms_alone(client, band):
    thesaurus = band.thesaurus
    before = evidence(thesaurus, "pear").get().revision
    upload(client, thesaurus, {"concert.txt": CONCERT})
    assert titles(thesaurus, "violin") == {"band.txt", "concert.txt"}
    assert titles(thesaurus, "piano") == {"concert.txt"}
    assert evidence(thesaurus, "pear").get().revision == before


def test_a_deleted_document_takes_its_snippets_with_it(client, band):
    thesaurus = band.thesaurus
    concert = upload(client, thesaurus, {"concert.txt": CONCERT})["concert.txt"]
    client.post(url(thesaurus, "documents-delete"), {"documents": band.pk})
    assert "band.txt" not in titles(thesaurus, "violin")
    work(thesaurus)
    assert titles(thesaurus, "violin") == {"concert.txt"}

    client.post(url(thesaurus, "documents-delete"), {"documents": concert.pk})
    assert not evidence(thesaurus, "violin").exists()
    assert not thesaurus.corpora.exists()


def test_a_deleted_thesaurus_leaves_none_of_its_documents(band):
    thesaurus_delete(band.thesaurus)
    assert not Document.objects.exists()
    assert not PassageBlock.objects.exists()


def test_a_new_document_is_searched_for_the_words_that_a_curator_chose(client, band):
    thesaurus = band.thesaurus
    term_search_again(term=term(thesaurus, "harp"), words="viola")
    work(thesaurus)
    upload(client, thesaurus, {"concert.txt": CONCERT})
    assert titles(thesaurus, "harp") == {"concert.txt"}
