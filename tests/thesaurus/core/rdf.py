"""Small thesauri in Turtle, and ways to look at what was read and written."""

import copy
import io

import pyoxigraph as ox

from thesaurus.core.reading import thesaurus_read
from thesaurus.core.skos.names import PREFIXES
from thesaurus.core.skos.syntaxes import SYNTAXES, document_write
from thesaurus.core.skos.writer import skos_patched

NS = "http://example.org/t/"
HEAD = "".join(f"@prefix {p}: <{iri}> .\n" for p, iri in {"": NS, **PREFIXES}.items())


def concepts(names):
    return "".join(
        f':{n} a skos:Concept; skos:prefLabel "{n.title()}"@en .\n' for n in names.split()
    )


TOPS = (
    concepts("birds fish owl tawny pike")
    + """
    :s a skos:ConceptScheme; skos:hasTopConcept :birds, :fish .
    :owl skos:broader :birds; :weight "01"^^xsd:integer, "2.50"^^xsd:decimal;
        skos:changeNote [ rdf:value "Moved."@en; dct:date "2020" ] .
    :tawny skos:broader :owl . :pike skos:broader :fish .
    """
)
NESTED = (
    concepts("owl tawny pike carp eel")
    + """
    :birds a skos:Collection; skos:prefLabel "Birds"@en, "Oiseaux"@fr; skos:member :raptors .
    :raptors a skos:Collection; skos:prefLabel "Raptors"@en; skos:member :owl, :tawny .
    :fish a skos:OrderedCollection; skos:prefLabel "Fish"@en; skos:memberList (:pike :carp :eel) .
    :tawny skos:broader :owl . :owl skos:narrower :tawny .
    """
)
SCHEMES = (
    concepts("owl tawny pike carp")
    + """
    :birds a skos:ConceptScheme; dct:title "Birds"@en; :holds :owl, :tawny .
    :fish a skos:ConceptScheme; dct:title "Fish"@en; :holds :pike, :carp .
    :owl :inField :birds . :tawny :inField :birds . :pike :inField :fish . :carp :inField :fish .
    """
)
EXTENDED = """
    :owl a skos:Concept; skosxl:prefLabel :l1; skosxl:hiddenLabel [ skosxl:literalForm "Oul"@en ] .
    :pike a skos:Concept; skosxl:prefLabel [ a skosxl:Label; skosxl:literalForm "Pike"@en ] .
    :l1 a skosxl:Label; skosxl:literalForm "Owl"@en; dct:created "2021" .
"""


def read(turtle, **options):
    return thesaurus_read((HEAD + turtle).encode(), "t.ttl", namespace=NS, **options)


def written(document, syntax="ttl"):
    file = io.BytesIO()
    document_write(file, document, syntax)
    return file.getvalue()


def triples(data, syntax="ttl"):
    """Each triple in short words, with every blank node as `_`."""

    def short(node):
        if isinstance(node, ox.BlankNode):
            return "_"
        return (
            str(node)
            if isinstance(node, ox.Literal)
            else node.value.replace("#", "/").split("/")[-1]
        )

    return {" ".join(map(short, quad.triple)) for quad in ox.parse(data, SYNTAXES[syntax])}


def members(vocabulary):
    return {
        group.name: sorted(
            t.label("en").text for t in vocabulary.terms.values() if iri in t.domains
        )
        for iri, group in vocabulary.domains.items()
    }


class Editing:
    def __init__(self, turtle):
        self.reading = read(turtle)
        self.current = copy.deepcopy(self.reading.vocabulary)

    def __getitem__(self, name):
        return self.current.terms[NS + name]

    def export(self):
        return written(skos_patched(self.reading.document, self.reading.vocabulary, self.current))

    def again(self):
        grouping = None if self.current.grouping == "none" else self.current.grouping
        return thesaurus_read(self.export(), "t.ttl", namespace=NS, grouping=grouping).vocabulary

    def difference(self):
        """The triples that went, and those that came."""
        before, after = triples(written(self.reading.document)), triples(self.export())
        return before - after, after - before
