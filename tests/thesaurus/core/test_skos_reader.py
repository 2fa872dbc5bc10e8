import gzip
import json

import pytest

from tests.thesaurus.core.rdf import (
    EXTENDED,
    NESTED,
    NS,
    SCHEMES,
    TOPS,
    concepts,
    members,
    read,
    written,
)
from thesaurus.core.errors import InputError
from thesaurus.core.reading import thesaurus_read
from thesaurus.core.skos.names import PREFIXES
from thesaurus.core.skos.syntaxes import SYNTAXES
from thesaurus.core.vocabulary import Text, Vocabulary, label_choose


def xml(label, doctype="", about="http://example.org/a", encoding="utf-8"):
    return (
        f'<?xml version="1.0" encoding="{encoding}"?>{doctype}'
        f'<rdf:RDF xmlns:rdf="{PREFIXES["rdf"]}" xmlns:skos="{PREFIXES["skos"]}">'
        f'<skos:Concept rdf:about="{about}"><skos:prefLabel>{label}</skos:prefLabel>'
        "</skos:Concept></rdf:RDF>"
    ).encode(encoding)


def vocabulary_of(data, name="upload"):
    return thesaurus_read(data, name, namespace=NS).vocabulary


@pytest.mark.parametrize("syntax", SYNTAXES)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_syntax_is_told_from_the_content(syntax, pack):
    reading = read(TOPS)
    assert vocabulary_of(pack(written(reading.document, syntax))).terms == reading.vocabulary.terms


@pytest.mark.parametrize(
    ("turtle", "expected"),
    [
        (TOPS, {"Birds": ["Owl", "Tawny"], "Fish": ["Pike"]}),
        (NESTED, {"Birds": ["Owl", "Tawny"], "Fish": ["Carp", "Eel", "Pike"]}),
        (SCHEMES, {"Birds": ["Owl", "Tawny"], "Fish": ["Carp", "Pike"]}),
        (
            concepts("a b c") + ":a skos:narrower :c . :b skos:narrower :c .",
            {"A": ["C"], "B": ["C"]},
        ),
        (concepts("a b") + ":s skos:hasTopConcept :a, :b .", {}),
        (
            concepts("a b c d e")
            + ":a skos:inScheme :x; skos:narrower :b, :c . :d skos:inScheme :y; skos:narrower :e .",
            {"x": ["A", "B", "C"], "y": ["D", "E"]},
        ),
    ],
    ids=["tops", "collections", "schemes", "roots", "flat", "inherited"],
)
def test_the_likeliest_domains(turtle, expected):
    assert members(read(turtle).vocabulary) == expected


def test_a_few_collections_beat_many_top_concepts():
    turtle = "".join(
        concepts(f"t{n} c{n}")
        + f":t{n} skos:topConceptOf :s; skos:narrower :c{n} . :g{n % 3} skos:member :t{n}, :c{n} ."
        for n in range(100)
    )
    choices = read(turtle).vocabulary.choices
    assert [(c.key, c.domains) for c in choices] == [("collections", 3), ("top", 100), ("none", 0)]


def test_inner_collections_on_request():
    assert members(read(NESTED, grouping="collections-2").vocabulary) == {
        "Raptors": ["Owl", "Tawny"]
    }
    with pytest.raises(InputError, match="The choices are: collections"):
        read(NESTED, grouping="schemes")


def test_domains_with_one_name_are_told_apart():
    vocabulary = read(NESTED.replace('"Fish"', '"birds"')).vocabulary
    assert list(members(vocabulary)) == ["Birds", "birds (2)"]


def test_labels_and_notes_that_are_resources():
    terms = read(EXTENDED).vocabulary.terms
    assert list(terms) == [NS + "owl", NS + "pike"]
    assert terms[NS + "owl"].labels == (Text("pref", "en", "Owl"), Text("hidden", "en", "Oul"))
    assert read(TOPS).vocabulary.terms[NS + "owl"].notes == (Text("changeNote", "en", "Moved."),)


@pytest.mark.parametrize(
    ("statement", "deprecated"),
    [
        ("owl:deprecated true", True),
        ('owl:deprecated "true"', True),
        (':deprecated "1"^^xsd:boolean', True),
        (":status <http://example.org/status/DEPRECATED>", True),
        ("a :DeprecatedConcept", True),
        ('owl:deprecated "false"', False),
        (":status :current", False),
    ],
)
def test_ways_to_deprecate(statement, deprecated):
    term = read(f"{concepts('a')} :a {statement} .").vocabulary.terms[NS + "a"]
    assert term.deprecated is deprecated


def test_faults_are_kept_and_reported():
    vocabulary = read(
        concepts("a b")
        + ":a skos:broader :b, :elsewhere . :b skos:broader :a . :bare a skos:Concept ."
        + "<relative> a skos:Concept; rdfs:label 'R' . <http://e.org/a b> a skos:Concept ."
    ).vocabulary
    assert "http://e.org/a%20b" in vocabulary.terms
    for word in ("lead to no other term", "cycle", "without a label", "relative", "percent"):
        assert word in " ".join(vocabulary.warnings)


def test_concepts_by_subclass_or_by_use():
    vocabulary = read(
        ":Topic rdfs:subClassOf skos:Concept . :a a :Topic ."
        " :b skos:prefLabel 'B'; skos:broader :a ."
    ).vocabulary
    assert list(vocabulary.terms) == [NS + "a", NS + "b"]


@pytest.mark.parametrize(
    ("language", "tags", "chosen"),
    [
        ("en-US", ["en-gb", "en-us", "en"], "en-us"),
        ("en", ["en-us", "fr", "en-gb"], "en-gb"),
        ("en", ["fr", ""], ""),
        ("de", ["fr", "en"], "en"),
        ("en", ["fr"], "fr"),
    ],
)
def test_the_label_to_show(language, tags, chosen):
    labels = [Text("alt", language, "other"), *(Text("pref", tag, "x") for tag in tags)]
    assert (
        label_choose(labels, language)
        == label_choose(labels[::-1], language)
        == ("pref", chosen, "x")
    )


def test_a_vocabulary_survives_storage():
    vocabulary = read(TOPS).vocabulary
    stored = Vocabulary.from_bytes(vocabulary.to_bytes())
    assert (stored.terms, stored.domains, stored.grouping) == (
        vocabulary.terms,
        vocabulary.domains,
        "top",
    )


def test_ordinary_entities_and_other_encodings_work():
    doctype = "<!DOCTYPE r [<!ENTITY e 'http://e.org/'><!ENTITY t \"&e;t/\">]>"
    terms = vocabulary_of(xml("Crème &amp; café", doctype, "&t;a", "iso-8859-1")).terms
    assert terms["http://e.org/t/a"].label("en").text == "Crème & café"


NESTED_ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (xml("&e9;", f'<!DOCTYPE r [<!ENTITY e0 "ha">{NESTED_ENTITIES}]>'), "expand"),
        (xml("&e;" * 9000, f'<!DOCTYPE r [<!ENTITY e "{"a" * 9000}">]>'), "expand"),
        (xml("&e;", '<!DOCTYPE r [<!ENTITY e SYSTEM "notes.txt">]>'), "never opens"),
        (b'{"@context": "https://example.invalid/c.json", "@id": "a:b"}', "never fetches"),
        (b"@prefix : <http://e.org/> .\n:a :b :c .\n:a :b", "not valid Turtle.*line 3"),
        (
            b"<http://e.org/a> <http://e.org/b> <http://e.org/c> .",
            r"\(1 triples\).*no SKOS concepts",
        ),
        (b"@prefix : <http://e.org/" + b"x" * 99999 + b"> ." + b":a :a :a ." * 999, "expands"),
        (xml("Oak")[:-30], "not valid RDF/XML"),
        (xml("Oak")[:-10], "not valid RDF/XML"),
        (b'{"http://e.org/a":' * 50_000 + b"1" + b"}" * 50_000, "nested more than"),
        (
            json.dumps({"@context": {f"t{n}": f"t{n + 1}:x" for n in range(9999)}}).encode(),
            "context",
        ),
    ],
    ids=range(11),
)
def test_refusals_name_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        vocabulary_of(data)
