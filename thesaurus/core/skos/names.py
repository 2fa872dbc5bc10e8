"""The RDF names that SKOS files use, spelt as in N-Triples."""

from thesaurus.core.vocabulary import ALTERNATIVE, HIDDEN, MAPPING_KINDS, NOTE_KINDS, PREFERRED

PREFIXES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "skosxl": "http://www.w3.org/2008/05/skos-xl#",
    "isothes": "http://purl.org/iso25964/skos-thes#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dct": "http://purl.org/dc/terms/",
}


def _name(short: str) -> str:
    prefix, _, local = short.partition(":")
    return f"<{PREFIXES[prefix]}{local}>"


def _names(shorts: str) -> tuple[str, ...]:
    return tuple(map(_name, shorts.split()))


TYPE, FIRST, REST, NIL = _names("rdf:type rdf:first rdf:rest rdf:nil")
SUBCLASS, DEPRECATED = _names("rdfs:subClassOf owl:deprecated")
TRUE = '"true"^^' + _name("xsd:boolean")

CONCEPT, SCHEME, XL_LABEL = _names("skos:Concept skos:ConceptScheme skosxl:Label")
COLLECTION, ORDERED_COLLECTION = _names("skos:Collection skos:OrderedCollection")
CONCEPT_GROUP, SUBGROUP, SUPERGROUP = _names(
    "isothes:ConceptGroup isothes:subGroup isothes:superGroup"
)
IN_SCHEME, TOP_OF, HAS_TOP = _names("skos:inScheme skos:topConceptOf skos:hasTopConcept")
MEMBER, MEMBER_LIST = _names("skos:member skos:memberList")
NOTATION, LITERAL_FORM = _names("skos:notation skosxl:literalForm")

LABELS = {kind: _name(f"skos:{kind}Label") for kind in (PREFERRED, ALTERNATIVE, HIDDEN)}
XL_LABELS = {kind: _name(f"skosxl:{kind}Label") for kind in LABELS}
NOTES = {kind: _name(f"skos:{kind}") for kind in NOTE_KINDS}
MAPPINGS = {kind: _name(f"skos:{kind}") for kind in MAPPING_KINDS}

TITLES = _names("rdfs:label dct:title dc:title")
"""What names a resource that has no preferred label."""
NOTE_BODIES = _names("rdf:value skosxl:literalForm rdfs:comment dct:description") + TITLES
"""What holds the text of a note that is a resource."""

# Each link's usual name comes first, then the other names that state it.
_KINDS = ("Generic", "Partitive", "Instantial")
BROADER = (_name("skos:broader"), *(_name(f"isothes:broader{kind}") for kind in _KINDS))
NARROWER = (_name("skos:narrower"), *(_name(f"isothes:narrower{kind}") for kind in _KINDS))
RELATED = _names("skos:related")
REPLACED_BY = _names("dct:isReplacedBy dc:isReplacedBy")
REPLACES = _names("dct:replaces")

LINKS = {
    "broader": (BROADER, NARROWER),
    "related": (RELATED, RELATED),
    "replaced_by": (REPLACED_BY, REPLACES),
}
"""For each link between terms, what states it from this end and from the other."""
