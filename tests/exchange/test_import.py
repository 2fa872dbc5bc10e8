import pytest

from classifier.reports import strays
from tests.exchange.files import difference, load
from tests.helpers import add, decide, domains_of, term, url, work
from tests.thesaurus.core.rdf import NESTED, NS, TOPS, concepts
from thesaurus.core.errors import InputError
from thesaurus.editing.facts import Fact
from thesaurus.editing.terms import term_amend
from thesaurus.exchange import store
from thesaurus.history import batches_since, history_rows
from thesaurus.models import Batch, Edit, Term


def rename(thesaurus, old, new):
    own = term(thesaurus, old)
    was, now = (Fact(own.pk, "pref", text, "en") for text in (old, new))
    term_amend(term=own, remove={was}, add={now}, by=None)


def labels(thesaurus):
    return sorted(thesaurus.terms.values_list("label", flat=True))


def test_terms_are_published_and_their_domains_are_decisions(thesaurus):
    load(thesaurus, TOPS)
    tawny = term(thesaurus, "Tawny")
    assert (tawny.iri, tawny.intake, tawny.state) == (NS + "tawny", None, Term.State.ASSIGNED)
    assert tawny.decision.batch.origin == Batch.Origin.FILE
    assert [parent.label for parent in tawny.broader.all()] == ["Owl"]
    assert domains_of(thesaurus, "Tawny") == ["Birds"]
    assert thesaurus.namespace == NS


def test_a_top_concept_is_neither_queued_nor_out_of_topic(thesaurus):
    load(thesaurus, TOPS)
    work(thesaurus)
    assert not hasattr(term(thesaurus, "Birds"), "suggestion")
    assert not strays(thesaurus).exists()


def test_the_language_comes_from_the_file(thesaurus):
    load(thesaurus, ':a a skos:Concept; skos:prefLabel "Chêne"@fr . :b a skos:Concept .')
    assert thesaurus.language == "fr"
    assert list(
        thesaurus.terms.values_list("label", "label_language", "sort_key").order_by("pk")
    ) == [
        ("Chêne", "fr", "chene"),
        ("b", "", "b"),
    ]


def test_earlier_candidates_and_domains_join_the_files(thesaurus):
    add(thesaurus, "term,domain\nWren,birds\nRobin,")
    load(thesaurus, NESTED)
    assert [domain.iri for domain in thesaurus.domains.all()] == [NS + "birds", NS + "fish"]
    assert domains_of(thesaurus, "Wren") == domains_of(thesaurus, "Owl") == ["Birds"]
    assert term(thesaurus, "Robin").iri.startswith(NS)


def test_a_failure_stores_nothing(thesaurus, monkeypatch):
    monkeypatch.setattr(store, "file_verdicts", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        load(thesaurus, TOPS)
    assert not (
        thesaurus.terms.exists() or thesaurus.domains.exists() or thesaurus.editions.exists()
    )


def test_the_same_file_again_changes_nothing(thesaurus):
    load(thesaurus, TOPS)
    report = load(thesaurus, TOPS)
    assert [report[kind]["count"] for kind in ("added", "changed", "absent", "conflicts")] == [
        0
    ] * 4
    assert thesaurus.batches.count() == 1


def test_a_newer_edition_is_merged_three_ways(thesaurus):
    load(thesaurus, TOPS)
    rename(thesaurus, "Owl", "Our owl")
    rename(thesaurus, "Pike", "Our pike")
    newer = TOPS.replace('"Owl"', '"Their owl"').replace('"Tawny"', '"Tawny owl"')
    newer += concepts("carp") + ":carp skos:broader :fish; skos:related :pike ."
    report = load(thesaurus, newer)
    assert labels(thesaurus) == ["Birds", "Carp", "Fish", "Our owl", "Our pike", "Tawny owl"]
    assert report["conflicts"]["rows"] == [
        {"name": "Our owl", "what": "Preferred label (en)", "here": "Our owl", "there": "Their owl"}
    ]
    assert domains_of(thesaurus, "Carp") == ["Fish"]
    assert Edit.objects.filter(text="Tawny owl", is_added=True).exists()
    assert difference(thesaurus, newer)[1] == {
        'owl prefLabel "Our owl"@en',
        'pike prefLabel "Our pike"@en',
    }


def test_a_persons_none_of_these_stands_unless_overruled(thesaurus):
    load(thesaurus, NESTED + concepts("bat"))
    decide(thesaurus, "Bat", state=Term.State.NO_DOMAIN)
    load(thesaurus, NESTED + concepts("bat") + ":birds skos:member :bat .")
    assert domains_of(thesaurus, "Bat") == []


@pytest.mark.parametrize("absent", ["keep", "deprecate", "delete"])
def test_absent_terms(thesaurus, absent):
    whole = TOPS + concepts("eel") + ':eel skos:broader :fish; :length "1" .'
    load(thesaurus, whole)
    assert load(thesaurus, TOPS, absent=absent)["absent"]["names"] == ["Eel"]
    gone, came = difference(thesaurus, TOPS if absent == "delete" else whole)
    assert (gone, len(came)) == (set(), absent == "deprecate")
    assert thesaurus.terms.filter(label="Eel").exists() == (absent != "delete")


def test_the_choice_of_domains_is_kept_until_another_is_asked_for(thesaurus):
    load(thesaurus, NESTED)
    load(thesaurus, NESTED, grouping="collections-2")
    load(thesaurus, NESTED)
    assert [domain.name for domain in thesaurus.domains.all()] == ["Raptors"]
    assert domains_of(thesaurus, "Owl") == ["Raptors"]
    assert difference(thesaurus, NESTED) == (set(), set())


def test_a_spreadsheet_finds_the_terms_that_are_there(thesaurus):
    load(thesaurus, NESTED)
    load(thesaurus, "term,parent\nCarp,Pike\nWren,Owl", "t.csv")
    assert labels(thesaurus) == ["Carp", "Eel", "Owl", "Pike", "Tawny", "Wren"]
    assert [parent.label for parent in term(thesaurus, "Carp").broader.all()] == ["Pike"]
    assert domains_of(thesaurus, "Carp") == ["Fish"]


def test_another_lists_ids_do_not_rename_terms(thesaurus):
    load(thesaurus, "id,term,parent\n1,Trees,\n2,Oak,1\n3,Elm,1", "a.csv")
    with pytest.raises(InputError, match="belong to other terms"):
        load(thesaurus, "id,term,parent\n1,Fish,\n2,Pike,1\n3,Eel,1", "b.csv")
    load(thesaurus, "id,term,parent\n1,Trees,\n2,Oaks,1\n3,Elm,1", "a.csv")
    assert labels(thesaurus) == ["Elm", "Oaks", "Trees"]


def test_queries_do_not_grow_with_the_terms(thesaurus, django_assert_max_num_queries):
    turtle = TOPS + "".join(concepts(f"t{n}") + f":t{n} skos:broader :owl ." for n in range(300))
    with django_assert_max_num_queries(110):
        load(thesaurus, turtle)


def test_the_synonyms_of_a_deleted_term_are_undecided_again(thesaurus):
    load(thesaurus, "term,parent\nHen,Birds\nOwl,Birds", "t.csv")
    add(thesaurus, "term\nchook")
    decide(thesaurus, "chook", state=Term.State.SYNONYM, synonym_of=term(thesaurus, "Hen").pk)
    load(thesaurus, "term,parent\nOwl,Birds", "t.csv", absent="delete")
    assert labels(thesaurus) == ["Birds", "Owl", "chook"]
    assert term(thesaurus, "chook").is_candidate


def test_the_history_names_the_terms_that_an_edition_added_and_deleted(thesaurus, admin, client_of):
    load(thesaurus, "term,parent\nHen,Birds", "t.csv")
    hen = term(thesaurus, "Hen").iri
    load(thesaurus, "term,parent\nOwl,Birds", "t.csv", absent="delete")
    rows = [row[4:7] for row in history_rows(thesaurus, batches_since(thesaurus)) if "Term" in row]
    assert rows == [("Owl", term(thesaurus, "Owl").iri, "added"), ("Hen", hen, "removed")]
    assert "Hen" in client_of(admin).get(url(thesaurus, "history")).text
