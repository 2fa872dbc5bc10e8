import gzip

import pytest

from termsmith.actions.domain_removal import domain_delete, domain_merge
from tests.exchange.files import difference, load, sheet, skos
from tests.helpers import add, decide, domain, domains_of, placed, term, work
from tests.thesaurus.core.rdf import EXTENDED, HEAD, NESTED, SCHEMES, TOPS, concepts, triples
from thesaurus.domains import domain_edit
from thesaurus.editing.retiring import term_deprecate, terms_merge
from thesaurus.exchange.vocabularies import SKOS_FORMATS, vocabulary_of
from thesaurus.models import Term
from thesaurus.thesauri import thesaurus_create

RICH = (
    NESTED
    + concepts("old")
    + """
    :owl skos:prefLabel "Hibou"@fr; skos:altLabel "a; b"@en, "c | d"@en, "Chouette"@fr, "=1+1";
        skos:hiddenLabel "Oul"@en; skos:definition "One.\\nTwo."@en, "Three | four"@en;
        skos:historyNote "Alt"@de; skos:notation "007"; skos:related :pike;
        skos:exactMatch <http://example.org/x>, <http://example.org/y> .
    :twin a skos:Concept; skos:prefLabel "Owl"@en; skos:narrower :mud .
    :mud a skos:Concept; skos:prefLabel "Vasière"@fr .
    :jetty a skos:Concept; skos:prefLabel "Jetty" .
    :old owl:deprecated true; dct:isReplacedBy :owl .
    """
)


def contents(thesaurus):
    vocabulary = vocabulary_of(thesaurus, thesaurus.terms.all())
    sets = ("labels", "notes", "mappings", "broader", "related", "replaced_by")
    return {
        iri: (
            [set(getattr(concept, name)) for name in sets],
            {vocabulary.domains[own].name for own in concept.domains},
            concept.notation,
            concept.deprecated,
        )
        for iri, concept in vocabulary.terms.items()
    }


@pytest.mark.parametrize("format", SKOS_FORMATS)
def test_an_unedited_export_is_the_same_graph(thesaurus, format):
    load(thesaurus, RICH)
    syntax, _, packed = format.partition(".")
    data = skos(thesaurus, format)
    assert triples(gzip.decompress(data) if packed else data, syntax) == triples(HEAD + RICH)


@pytest.mark.parametrize("turtle", [TOPS, NESTED, SCHEMES, EXTENDED], ids=range(4))
def test_candidates_and_suggestions_stay_out(thesaurus, turtle):
    load(thesaurus, turtle + concepts("sparrow"))
    add(thesaurus, "Wren\nJunk")
    decide(thesaurus, "Junk", state=Term.State.REJECTED)
    work(thesaurus)
    assert difference(thesaurus, turtle + concepts("sparrow")) == (set(), set())


def test_a_decided_term_and_a_synonym_go_in(thesaurus):
    load(thesaurus, NESTED)
    add(thesaurus, "Wren\nHooter")
    decide(thesaurus, "Wren", "Birds")
    decide(thesaurus, "Hooter", state=Term.State.SYNONYM, synonym_of=term(thesaurus, "Owl").pk)
    wren = term(thesaurus, "Wren").iri.removeprefix(thesaurus.namespace)
    assert difference(thesaurus, NESTED)[1] == {
        f"{wren} type Concept",
        f'{wren} prefLabel "Wren"@en',
        f"birds member {wren}",
        'owl altLabel "Hooter"@en',
    }


def test_deprecating_and_merging_terms(thesaurus):
    load(thesaurus, SCHEMES)
    term_deprecate(term=term(thesaurus, "Carp"), replacements=[term(thesaurus, "Pike").pk], by=None)
    terms_merge(duplicate=term(thesaurus, "Tawny"), into=term(thesaurus, "Owl"), by=None)
    came = difference(thesaurus, SCHEMES)[1]
    assert {"carp isReplacedBy pike", "tawny isReplacedBy owl", 'owl altLabel "Tawny"@en'} < came
    assert len(came) == 5


@pytest.mark.parametrize(
    ("turtle", "name"), [(TOPS, "prefLabel"), (SCHEMES, "title")], ids=range(2)
)
def test_renaming_a_domain_changes_one_triple(thesaurus, turtle, name):
    load(thesaurus, turtle)
    domain_edit(domain=domain(thesaurus, "Birds"), name="Aves", description="", by=None)
    assert difference(thesaurus, turtle) == (
        {f'birds {name} "Birds"@en'},
        {f'birds {name} "Aves"@en'},
    )


@pytest.mark.parametrize("turtle", [TOPS, NESTED], ids=range(2))
def test_a_merged_domains_terms_are_written_in_the_other(thesaurus, turtle):
    load(thesaurus, turtle)
    domain_merge(domain=domain(thesaurus, "Birds"), into=domain(thesaurus, "Fish"), by=None)
    copy = thesaurus_create(name="Copy")
    load(copy, skos(thesaurus))
    assert [own.name for own in copy.domains.all()] == ["Fish"]
    assert domains_of(copy, "Tawny") == domains_of(copy, "Pike") == ["Fish"]


def test_a_merged_scheme_hands_over_its_terms(thesaurus):
    load(thesaurus, SCHEMES)
    domain_merge(domain=domain(thesaurus, "Birds"), into=domain(thesaurus, "Fish"), by=None)
    assert not any("birds" in triple for triple in triples(skos(thesaurus)))
    assert {"owl inField fish", "fish holds owl"} < triples(skos(thesaurus))


def test_a_merged_domain_takes_its_inner_collections_along(thesaurus):
    load(thesaurus, NESTED)
    domain_merge(domain=domain(thesaurus, "Birds"), into=domain(thesaurus, "Fish"), by=None)
    assert {"raptors member owl", "_ first raptors"} < triples(skos(thesaurus))


@pytest.mark.parametrize("turtle", [TOPS, NESTED], ids=range(2))
def test_a_deleted_domain_goes_and_its_terms_stay(thesaurus, turtle):
    load(thesaurus, turtle)
    domain_delete(domain=domain(thesaurus, "Birds"), by=None)
    copy = thesaurus_create(name="Copy")
    load(copy, skos(thesaurus))
    assert [own.name for own in copy.domains.all()] == ["Fish"]
    assert copy.terms.count() == thesaurus.terms.count()
    assert domains_of(copy, "Tawny") == []


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_spreadsheet_comes_back_whole(thesaurus, format):
    load(thesaurus, RICH)
    data, copy = sheet(thesaurus, format), thesaurus_create(name="Copy")
    load(copy, data, f"t.{format}")
    assert contents(copy) == contents(thesaurus)
    report = load(thesaurus, data, f"t.{format}")
    assert [report[kind]["count"] for kind in ("added", "changed", "absent", "conflicts")] == [
        0
    ] * 4


def test_an_edited_spreadsheet_changes_what_was_edited(thesaurus):
    load(thesaurus, NESTED)
    load(thesaurus, sheet(thesaurus).replace(b",Eel,Fish,", b",Eels,Birds,"), "t.csv")
    assert domains_of(thesaurus, "Eels") == ["Birds"]
    load(thesaurus, NESTED)
    assert domains_of(thesaurus, "Eels") == ["Birds"]


def test_a_spreadsheet_makes_no_examples_and_publishes_no_candidates(kitchen):
    kitchen.suggestions.filter(term__label="plum").update(route="accept")
    decide(kitchen, "mango", "Fruit", state=Term.State.APPROVED)
    decide(kitchen, "oboe", state=Term.State.REJECTED, reason="Too loud")
    copy = thesaurus_create(name="Copy")
    load(copy, sheet(kitchen), "t.csv")
    for own in kitchen.terms.all():
        twin = copy.terms.get(iri=own.iri)
        assert (twin.state, twin.is_candidate) == (own.state, own.is_candidate)
    assert placed(copy, "oboe").reason == "Too loud"
    assert b"plum" not in skos(copy)


def test_a_thesaurus_made_here_is_clean_skos(kitchen):
    copy = thesaurus_create(name="Copy")
    load(copy, skos(kitchen))
    assert contents(copy).items() <= contents(kitchen).items()
    assert (copy.terms.count(), copy.domains.count()) == (9, 3)
