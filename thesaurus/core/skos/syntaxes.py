"""Turtle, RDF/XML, JSON-LD and N-Triples. The parser has no way to open a file or an address."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import IO, Any
from urllib.parse import quote

import pyoxigraph as ox

from thesaurus.core.decoding import text_decode
from thesaurus.core.errors import InputError
from thesaurus.core.skos import names
from thesaurus.core.skos.guards import json_depth_check, turtle_depth_check, xml_checked

SYNTAXES = {
    "ttl": ox.RdfFormat.TURTLE,
    "rdf": ox.RdfFormat.RDF_XML,
    "jsonld": ox.RdfFormat.JSON_LD,
    "nt": ox.RdfFormat.N_TRIPLES,
}
NO_BASE = "https://thesaurus.invalid/"
"""What relative IRIs are resolved against in a file that states no base."""

_EXTENSIONS = {".ttl", ".turtle", ".n3", ".nt", ".rdf", ".rdfs", ".owl", ".xml", ".skos"}
_EXTENSIONS |= {".json", ".jsonld", ".trig", ".nq"}
_XML = re.compile(r"\s*<(?:\?xml|!|(?:[\w.-]+:)?[\w.-]+\s+[\w:.-]+\s*=)")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')
_TURTLE = re.compile(
    r"(?:\s|#.*+)*+(?:@prefix\s|@base\s|(?i:prefix\s+\S*:\s*<|base\s+<)|(?:<\S*>|_:\S+)\s+<\S*>\s+[<\"_])"
)
_EXPANSION_LIMIT = 100  # N-Triples against the file; published thesauri come to under 10


@dataclass(frozen=True)
class Document:
    ntriples: bytes = b""
    prefixes: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def is_rdf(data: bytes, name: str) -> bool:
    start = data[:20_000].decode("utf-8-sig", "replace")
    return PurePath(name).suffix.lower() in _EXTENSIONS or any(
        pattern.match(start) for pattern in (_XML, _JSON, _TURTLE)
    )


def document_read(data: bytes, name: str) -> Document:
    """The syntax is told from the content, since `.json`, `.xml` and `.skos` say little."""
    text = text_decode(data, name)
    try:
        syntax, text = _recognised(text, name)
        try:
            return _parse(text, name, syntax, mend=False)
        except SyntaxError as error:
            if "IRI code point" not in str(error) and "percent encoding" not in str(error):
                raise
            return _parse(text, name, syntax, mend=True)
    except json.JSONDecodeError as error:
        raise InputError(f"{name} is not valid JSON-LD. {error}") from error
    except (SyntaxError, ValueError) as error:
        if "LoadDocumentCallback" in str(error):
            raise InputError(
                f"{name} keeps its JSON-LD context at another address, and Termsmith never "
                "fetches what a file names. Put the context in the file, or use Turtle."
            ) from error
        raise InputError(f"{name} is not valid {syntax.name}. {error.args[0]:.300}") from error


def document_write(file: IO[bytes], document: Document, syntax: str) -> None:
    if syntax == "nt":
        file.write(document.ntriples)
        return
    prefixes = {
        prefix: iri
        for prefix, iri in names.PREFIXES.items()
        if iri not in document.prefixes.values() and iri.encode() in document.ntriples
    }
    triples = ox.parse(document.ntriples, ox.RdfFormat.N_TRIPLES, lenient=True)
    try:
        ox.serialize(triples, file, SYNTAXES[syntax], prefixes=prefixes | document.prefixes)
    except OSError as error:
        if error.errno:  # the disk or the pipe, not the graph
            raise
        raise InputError(
            f"{SYNTAXES[syntax].name} cannot hold this: {error}. Use Turtle."
        ) from error


def _recognised(text: str, name: str) -> tuple[ox.RdfFormat, str]:
    if _XML.match(text):
        syntax = ox.RdfFormat.RDF_XML
        text = xml_checked(text, name)
    elif _JSON.match(text):
        syntax = ox.RdfFormat.JSON_LD
        json_depth_check(text, name)
    else:
        by_name = {".trig": ox.RdfFormat.TRIG, ".nq": ox.RdfFormat.N_QUADS}
        syntax = by_name.get(PurePath(name).suffix.lower(), ox.RdfFormat.TURTLE)
        turtle_depth_check(text, name)
    return syntax, text


class _Bounded(io.BytesIO):
    """A long prefix, used often, makes a small file enormous."""

    def __init__(self, name: str, limit: int) -> None:
        self.refusal, self.limit = f"{name} expands to far more than any thesaurus.", limit

    def write(self, data: Any) -> int:
        if self.tell() > self.limit:
            raise InputError(self.refusal)
        return super().write(data)


def _parse(text: str, name: str, syntax: ox.RdfFormat, *, mend: bool) -> Document:
    parser = ox.parse(text, syntax, base_iri=NO_BASE, lenient=mend)
    triples: Iterable[Any] = parser
    if mend:
        triples = _mended(parser)
    elif syntax.supports_datasets:
        triples = (quad.triple for quad in parser)
    output = _Bounded(name, min(_EXPANSION_LIMIT * len(text) + 2**24, 2**32))
    ox.serialize(triples, output, ox.RdfFormat.N_TRIPLES)
    ntriples = output.getvalue()

    warnings = []
    if mend:
        warnings.append("Some IRIs hold spaces or other forbidden characters, now percent-encoded.")
    if f"<{NO_BASE}".encode() in ntriples and NO_BASE not in text:
        warnings.append(f"The file has relative IRIs and no base, so they start with {NO_BASE}.")
    return Document(ntriples, {} if mend else parser.prefixes, warnings)


def _mended(quads: Iterable[ox.Quad]) -> Iterator[ox.Triple]:
    def mend(node: Any) -> Any:
        if isinstance(node, ox.Literal) and node.language:
            return ox.Literal(node.value, language=node.language)  # checks the tag
        if isinstance(node, ox.Literal):
            return ox.Literal(node.value, datatype=mend(node.datatype))
        if isinstance(node, ox.Triple):
            return ox.Triple(*map(mend, node))
        if isinstance(node, ox.NamedNode):
            forbidden = r'[\x00-\x20"<>\\^`{|}\[\]]|%(?![0-9A-Fa-f]{2})'
            return ox.NamedNode(re.sub(forbidden, lambda found: quote(found[0]), node.value))
        return node

    return (mend(quad.triple) for quad in quads)
