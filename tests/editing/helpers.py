from io import BytesIO

from selectolax.lexbor import LexborHTMLParser

from tests.helpers import term, url
from thesaurus.exchange.imports import import_store
from thesaurus.exchange.models import Import
from thesaurus.exchange.vocabularies import skos_write
from thesaurus.models import Label, Mapping, Note, Term

PREFIXES = """
@prefix : <http://example.org/> .
@prefix s: <http://www.w3.org/2004/02/skos/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
"""
ZOO = """
:zoo a s:ConceptScheme ; s:hasTopConcept :animals, :machines .
:animals a s:Concept ; s:prefLabel "Animals"@en, "Animaux"@fr .
:machines a s:Concept ; s:prefLabel "Machines"@en, "Machines"@fr .
:birds a s:Concept ; s:prefLabel "Birds"@en, "Oiseaux"@fr ; s:broader :animals .
:waders a s:Concept ; s:prefLabel "Waders"@en, "Échassiers"@fr ; s:broader :birds .
:heron a s:Concept ; s:prefLabel "Heron"@en, "Héron"@fr ; s:hiddenLabel "Herron"@en ;
    s:broader :waders ; s:definition "  A tall bird.\\r\\nIt fishes. "@en ; s:notation "7" ;
    s:exactMatch <https://example.com/heron> ; s:altLabel "Grey  heron"@en .
:egret a s:Concept ; s:prefLabel "Aigrette"@fr ; s:broader :waders .
:fowl a s:Concept ; s:prefLabel "Fowl"@en, "Geflügel"@de ; s:altLabel "Poultry"@en ;
    s:broader :animals ; s:related :hoist ; s:scopeNote "Farm birds."@en .
:hen a s:Concept ; s:prefLabel "Hen"@en, "Poule"@fr ; s:broader :fowl .
:hoist a s:Concept ; s:prefLabel "Hoist"@en, "Palan"@fr ; s:broader :machines .
"""


def skos(thesaurus, turtle, **options):
    record = Import(thesaurus=thesaurus, name="test.ttl", options=options)
    import_store(record=record, content=(PREFIXES + turtle).encode(), progress=lambda *_: None)
    thesaurus.refresh_from_db()
    return thesaurus


def triples(thesaurus):
    skos_write(file := BytesIO(), thesaurus, format="nt")
    return set(file.getvalue().decode().splitlines())


def rows(thesaurus):
    """All that an edit may touch, without the keys of labels, notes and links."""
    terms = thesaurus.terms.all()
    tables = [
        terms.values_list(
            "pk", "label", "label_language", "sort_key", "notation", "deprecated", "state"
        ),
        *(terms.values_list("pk", f) for f in ("broader", "related", "replaced_by", "domains")),
        Label.objects.values_list("term", "kind", "language", "text", "folded", "lent_by"),
        Note.objects.values_list("term", "kind", "language", "text"),
        Mapping.objects.values_list("term", "kind", "iri"),
        thesaurus.domains.values_list("pk", "name", "description"),
    ]
    return [sorted(table, key=repr) for table in tables]


def linked(thesaurus, label, field):
    return sorted(map(str, getattr(term(thesaurus, label), field).all()))


def terms_make(thesaurus, labels):
    return Term.objects.bulk_create(
        Term.named(label, thesaurus=thesaurus, iri=thesaurus.iri_mint()) for label in labels
    )


def html(response):
    assert response.status_code == 200
    return LexborHTMLParser(response.text)


def texts(response, selector):
    return [" ".join(node.text().split()) for node in html(response).css(selector)]


class Form:
    """The edit form, as a browser would send it."""

    def __init__(self, client, thesaurus, label):
        self.client = client
        self.url = url(thesaurus, "term-edit", term(thesaurus, label).pk)
        self._read(client.get(self.url))

    def _read(self, response):
        self.data = {
            name: [] for name in ("seen", "kind", "text", "language", "broader", "related")
        }
        for node in html(response).css(".editor :is(input, textarea, option[selected])"):
            name = (node.parent if node.tag == "option" else node).attributes.get("name")
            if name in self.data:
                typed = node.text().replace("\n", "\r\n")
                self.data[name].append(node.attributes.get("value", typed) or "")

    def retype(self, old, new):
        self.data["text"][self.data["text"].index(old)] = new
        return self

    def add(self, kind, text, language="en"):
        for name, value in {"kind": kind, "text": text, "language": language}.items():
            self.data[name].append(value)
        return self

    def link(self, kind, *others):
        self.data[kind] = [other.pk for other in others]
        return self

    def save(self):
        response = self.client.post(self.url, self.data)
        if response.status_code == 200:
            self._read(response)
        return response
