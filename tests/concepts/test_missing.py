import csv

from classifier.evidence.entities import entities_load
from classifier.setup import setup_of
from tests.concepts.library import CONCERT, MARKET, ORCHARD, upload
from tests.helpers import decide, placed, term, token, url, work
from thesaurus.models import Term


def missing(client, thesaurus, **scope):
    terms = client.get(url(thesaurus, "missing-terms"), scope).context["terms"]
    return {term.label: term for term in terms}


def test_the_list_has_what_the_thesaurus_lacks_best_first(client, band):
    terms = missing(client, band.thesaurus)
    assert next(iter(terms)) == "theremin player"
    assert "banana" in terms
    assert not {"violin", "apple"} & terms.keys()


def test_a_phrase_may_recur_across_the_documents_of_a_set(client, thesaurus):
    upload(client, thesaurus, {"a.txt": "We like a gochujang stew."}, set_name="Korea")
    assert "gochujang stew" not in missing(client, thesaurus)
    upload(client, thesaurus, {"b.txt": "Try the gochujang stews."}, set_name="Korea")
    upload(client, thesaurus, {"c.txt": CONCERT})
    terms = missing(client, thesaurus, set="Korea")
    assert "violin" not in terms
    assert terms["gochujang stew"][2:] == (
        2,
        2,
        ["We like a gochujang stew.", "Try the gochujang stews."],
    )


def test_sent_terms_are_categorized_with_their_sentences_as_evidence(client, band):
    thesaurus = band.thesaurus
    form = {"phrases": ["thereminplayer", "banana"], "token": token()}
    for _ in range(2):
        client.post(url(thesaurus, "missing-terms-send"), form)
    work(thesaurus)
    assert thesaurus.intakes.get(name="From band.txt").terms.count() == 2
    assert placed(thesaurus, "banana").suggested[0].name == "Fruit"
    sent = term(thesaurus, "theremin player")
    [snippet] = entities_load(setup_of(thesaurus), [sent.pk])[sent.pk].snippets
    assert "A theremin player joined in" in snippet.text
    assert not sent.notes.exists()
    assert "banana" not in missing(client, thesaurus)

    decide(thesaurus, "banana", state=Term.State.REJECTED)
    assert "banana" not in missing(client, thesaurus)


def test_a_dismissed_phrase_stays_dismissed_until_it_is_restored(client, band):
    thesaurus = band.thesaurus
    client.post(url(thesaurus, "missing-terms-dismiss"), {"phrases": "banana"})
    client.post(url(thesaurus, "documents-delete"), {"documents": band.pk})
    upload(client, thesaurus, {"market.txt": MARKET})
    assert "bananas" not in missing(client, thesaurus)
    client.post(url(thesaurus, "dismissed-terms-restore"), {"phrases": "banana"})
    assert "bananas" in missing(client, thesaurus)


def test_the_csv_has_counts_and_sentences_that_no_spreadsheet_runs(client, thesaurus):
    upload(client, thesaurus, {"a.txt": "=1+1 is no jam.", "b.txt": "Zero. " + ORCHARD})
    text = client.get(url(thesaurus, "missing-terms-csv")).getvalue().decode("utf-8-sig")
    assert ["jam", "2", "2", f"'=1+1 is no jam. | {ORCHARD}"] in csv.reader(text.splitlines())
