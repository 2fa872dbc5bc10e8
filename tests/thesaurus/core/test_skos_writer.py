import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.thesaurus.core.rdf import (
    EXTENDED,
    HEAD,
    NESTED,
    NS,
    SCHEMES,
    TOPS,
    Editing,
    concepts,
    members,
    read,
    triples,
    written,
)
from thesaurus.core.reading import thesaurus_read
from thesaurus.core.skos.editions import document_with_absent
from thesaurus.core.skos.graph import Graph
from thesaurus.core.skos.names import FIRST, MEMBER_LIST
from thesaurus.core.skos.syntaxes import SYNTAXES
from thesaurus.core.skos.writer import skos_fresh, skos_patched
from thesaurus.core.vocabulary import Concept, Group, Match, Text

THESAURI = {"tops": TOPS, "nested": NESTED, "schemes": SCHEMES, "extended": EXTENDED}


def term_add(editing, name, **fields):
    labels = (Text("pref", "en", name.title()),)
    editing.current.terms[NS + name] = Concept(NS + name, labels, **fields)


@pytest.mark.parametrize("syntax", SYNTAXES)
@pytest.mark.parametrize("name", THESAURI)
def test_an_unedited_export_is_the_same_graph(name, syntax):
    reading = read(THESAURI[name])
    document = skos_patched(reading.document, reading.vocabulary, reading.vocabulary)
    assert triples(written(document, syntax), syntax) == triples(HEAD + THESAURI[name])


def test_a_new_label_changes_one_triple():
    editing = Editing(TOPS)
    editing["owl"].labels = (Text("pref", "en", "Owls"),)
    assert editing.difference() == ({'owl prefLabel "Owl"@en'}, {'owl prefLabel "Owls"@en'})


def test_an_extended_label_is_reworded_on_its_resource_and_removed_with_it():
    editing = Editing(EXTENDED)
    editing["owl"].labels = (Text("pref", "en", "Owls"),)
    assert editing.difference() == (
        {'l1 literalForm "Owl"@en', "owl hiddenLabel _", '_ literalForm "Oul"@en'},
        {'l1 literalForm "Owls"@en'},
    )


@pytest.mark.parametrize(
    ("turtle", "broader", "added"),
    [
        (TOPS, (), {"barn broader birds"}),
        (TOPS, (NS + "owl",), {"barn broader owl"}),
        (NESTED, (), {"birds member barn"}),
        (NESTED, (NS + "owl",), {"raptors member barn", "barn broader owl", "owl narrower barn"}),
        (SCHEMES, (), {"barn inField birds", "birds holds barn"}),
    ],
    ids=range(5),
)
def test_a_new_terms_domain_is_written_in_the_files_own_way(turtle, broader, added):
    editing = Editing(turtle)
    term_add(editing, "barn", broader=broader, domains=(NS + "birds",))
    assert editing.difference() == (
        set(),
        added | {"barn type Concept", 'barn prefLabel "Barn"@en'},
    )


def test_a_term_does_not_get_the_link_that_inner_collections_have_to_outer_ones():
    groups = "".join(
        f":birds skos:member :g{n} . :g{n} :within :birds; skos:member :owl ." for n in range(60)
    )
    editing = Editing(groups + NESTED)
    term_add(editing, "barn", domains=(NS + "birds",))
    assert editing.difference()[1] == {
        "birds member barn",
        "barn type Concept",
        'barn prefLabel "Barn"@en',
    }


@pytest.mark.parametrize(
    ("replacer", "inverse"), [("scheme", set()), ("owl", {"owl replaces pike"})]
)
def test_a_deprecated_term_always_names_its_replacement(replacer, inverse):
    editing = Editing(NESTED + f":{replacer} <http://purl.org/dc/terms/replaces> :old .")
    editing["pike"].replaced_by = (NS + "owl",)
    assert editing.difference() == (set(), {"pike isReplacedBy owl"} | inverse)


def test_an_ordered_collection_keeps_its_order():
    editing = Editing(NESTED)
    del editing.current.terms[NS + "pike"]
    editing["owl"].domains = (NS + "fish",)
    graph = Graph.from_bytes(thesaurus_read(editing.export(), "t", namespace=NS).document.ntriples)
    (head,) = graph.values(f"<{NS}fish>", MEMBER_LIST)
    items = [graph.values(cell, FIRST)[0] for cell in graph.cells(head)]
    assert items == [f"<{NS}{name}>" for name in ("carp", "eel", "owl")]


@pytest.mark.parametrize("name", ["tops", "nested", "schemes"])
def test_domains_are_added_renamed_and_deleted(name):
    editing = Editing(THESAURI[name])
    editing.current.domains = {NS + "birds": Group("Aves"), NS + "food": Group("Food", "Edible")}
    for term in editing.current.terms.values():
        term.domains = tuple(iri for iri in term.domains if iri != NS + "fish")
    editing["pike"].domains = (NS + "food",)
    assert members(editing.again()) == {"Aves": ["Owl", "Tawny"], "Food": ["Pike"]}


def test_a_deleted_term_takes_its_notes_and_links_along():
    editing = Editing(TOPS)
    del editing.current.terms[NS + "owl"]
    editing["tawny"].broader = ()
    gone, came = editing.difference()
    assert not came
    assert {'_ value "Moved."@en', '_ date "2020"', "tawny broader owl"} < gone


def test_a_spreadsheet_becomes_clean_skos():
    sheet = b"term,parent,domain\nTrees,,Wood\nOak,Trees,Wood\nSlate,,Stone\nMoss,,"
    vocabulary = thesaurus_read(sheet, "t.csv", namespace=NS).vocabulary
    again = thesaurus_read(
        written(skos_fresh(vocabulary, vocabulary)), "t.ttl", namespace=NS
    ).vocabulary
    assert (again.terms, again.domains) == (vocabulary.terms, vocabulary.domains)


def test_an_absent_term_keeps_what_the_earlier_edition_said():
    new = read(concepts("birds fish pike")).document
    kept = triples(written(document_with_absent(new, read(TOPS).document, [NS + "owl"])))
    assert {"owl broader birds", '_ date "2020"', "owl changeNote _"} < kept
    assert "pike broader fish" not in kept


words = st.text('ab"\\é<&\n', min_size=1, max_size=4).map(lambda text: " ".join(f"x{text}".split()))
languages = st.sampled_from(["en", "fr", ""])


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    name=st.sampled_from(list(THESAURI)),
    labels=st.sets(st.builds(Text, st.sampled_from(["pref", "alt", "hidden"]), languages, words)),
    notes=st.sets(st.builds(Text, st.sampled_from(["definition", "changeNote"]), languages, words)),
    mappings=st.sets(st.builds(Match, st.just("closeMatch"), st.sampled_from(["a:b", "a:c"]))),
    notation=words,
    deprecated=st.booleans(),
)
def test_any_edit_is_read_back_and_touches_no_other_term(name, notation, deprecated, **parts):
    editing = Editing(THESAURI[name])
    owl = editing["owl"]
    owl.notation, owl.deprecated, owl.replaced_by = notation, deprecated, (NS + "pike",)
    for field, items in parts.items():
        setattr(owl, field, tuple(items))
    terms = editing.again().terms
    again = terms.pop(owl.iri)
    assert {field: set(getattr(again, field)) for field in parts} == parts
    assert (again.notation, again.deprecated) == (notation, deprecated)
    assert again.replaced_by == owl.replaced_by
    assert terms == {iri: term for iri, term in editing.current.terms.items() if term is not owl}
