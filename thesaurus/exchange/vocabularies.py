"""A thesaurus's rows as a Vocabulary, and as SKOS."""

import gzip
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import IO, Any, cast

from django.db.models import QuerySet

from thesaurus.core.memory import collector_paused
from thesaurus.core.skos.syntaxes import SYNTAXES, document_write
from thesaurus.core.skos.writer import skos_fresh, skos_patched
from thesaurus.core.vocabulary import Concept, Group, Match, Text, Vocabulary, text_of
from thesaurus.editing.facts import LINKS
from thesaurus.hierarchy import kept_on_top
from thesaurus.models import Label, Mapping, Note, Term, Thesaurus

SKOS_FORMATS = (*SYNTAXES, *(f"{syntax}.gz" for syntax in SYNTAXES))


def terms_published(thesaurus: Thesaurus) -> QuerySet[Term]:
    return thesaurus.terms.exclude(Term.CANDIDATES).exclude(state__in=Term.SET_ASIDE)


def vocabulary_of(thesaurus: Thesaurus, terms: QuerySet[Term]) -> Vocabulary:
    """These terms, with the domains that people gave them and the links among them."""
    concepts = {
        key: Concept(iri, notation=notation, deprecated=deprecated)
        for key, iri, notation, deprecated in terms.order_by("pk").values_list(
            "pk", "iri", "notation", "deprecated"
        )
    }
    domains = thesaurus.domains.in_bulk()

    def fill(field: str, items: Iterable[tuple[int, Any]]) -> None:
        grouped: defaultdict[int, dict[Any, None]] = defaultdict(dict)
        for key, item in items:
            grouped[key][item] = None
        for key in grouped.keys() & concepts.keys():
            setattr(concepts[key], field, tuple(grouped[key]))

    fill("labels", _texts(Label.objects.filter(thesaurus=thesaurus)))
    fill("notes", _texts(Note.objects.filter(term__thesaurus=thesaurus)))
    matches = _rows(Mapping.objects.filter(term__thesaurus=thesaurus), "term", "kind", "iri")
    fill("mappings", ((key, Match(kind, iri)) for key, kind, iri in matches))
    for field, table in LINKS.items():
        links = _rows(table.objects.filter(from_term__thesaurus=thesaurus), "from_term", "to_term")
        fill(field, ((key, concepts[other].iri) for key, other in links if other in concepts))
    members = _rows(Term.domains.through.objects.filter(domain__in=domains), "term", "domain")
    fill("domains", ((key, domains[domain].iri) for key, domain in members))
    return Vocabulary(
        {concept.iri: concept for concept in concepts.values()},
        {domain.iri: Group(domain.name, domain.description) for domain in domains.values()},
        language=thesaurus.language.lower(),
        title=thesaurus.name,
        namespace=thesaurus.namespace,
    )


@collector_paused()
def skos_write(file: IO[bytes], thesaurus: Thesaurus, *, format: str) -> None:
    """The published thesaurus, in one of SKOS_FORMATS."""
    editions = thesaurus.editions.order_by("-is_rdf")
    edition = editions.first()
    current = vocabulary_of(thesaurus, terms_published(thesaurus))
    if edition != editions.only("pk").first():  # an import came in between
        return skos_write(file, thesaurus, format=format)
    if edition and edition.is_rdf:
        tops = [term.iri for term in kept_on_top(thesaurus)]
        document = skos_patched(edition.document, edition.vocabulary, current, tops)
    else:
        document = skos_fresh(edition.vocabulary if edition else Vocabulary(), current)
    if format in SYNTAXES:
        return document_write(file, document, format)
    with gzip.open(file, "wb", compresslevel=6) as packed:
        return document_write(cast(IO[bytes], packed), document, format.removesuffix(".gz"))


def _rows(rows: QuerySet[Any], *fields: str) -> Iterator[Any]:
    return rows.order_by("pk").values_list(*fields).iterator()


def _texts(rows: QuerySet[Any]) -> Iterator[tuple[int, Text]]:
    for key, kind, language, text in _rows(rows, "term", "kind", "language", "text"):
        yield key, text_of(kind, language, text)
