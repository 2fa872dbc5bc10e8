"""Exports a thesaurus as the triples that it came with, patched with what has changed since."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from thesaurus.core.groupings import TOP
from thesaurus.core.skos import names
from thesaurus.core.skos.domain_writers import DomainWriter, domain_writer_class
from thesaurus.core.skos.graph import Graph, literal_of, node_of
from thesaurus.core.skos.patch import Patch
from thesaurus.core.skos.reader import main_scheme
from thesaurus.core.skos.syntaxes import Document
from thesaurus.core.skos.term_writer import TermWriter
from thesaurus.core.vocabulary import PREFERRED, Concept, Group, Vocabulary


def skos_patched(
    document: Document, base: Vocabulary, current: Vocabulary, tops: Collection[str] = ()
) -> Document:
    """`document`, which was read as `base`, changed only as far as `current` differs.

    `tops` are the new terms of which a person said that they need no broader term.
    """
    patch = Patch(Graph.from_bytes(document.ntriples))
    terms, scheme = TermWriter(patch), main_scheme(patch.graph)
    _changes_write(terms, base, _tops_renamed(base, current), scheme)
    if scheme:
        _tops_mark(terms, base, filter(None, map(current.terms.get, tops)), scheme)
    return Document(patch.applied(), document.prefixes)


def skos_fresh(base: Vocabulary, current: Vocabulary) -> Document:
    """Clean SKOS for a thesaurus that never came from RDF. `base` is its spreadsheet, if any."""
    patch = Patch(Graph())
    terms = TermWriter(patch)
    scheme = node_of(current.namespace + "scheme")
    patch.add(scheme, names.TYPE, names.SCHEME)
    patch.add(scheme, names.LABELS[PREFERRED], literal_of(current.title, current.language))
    nothing = Vocabulary(grouping=base.grouping, language=current.language)
    _changes_write(terms, nothing, _tops_renamed(base, current), scheme)
    _tops_mark(terms, base, current.terms.values(), scheme)
    return Document(patch.applied(), {"": current.namespace})


def _tops_mark(terms: TermWriter, base: Vocabulary, tops: Iterable[Concept], scheme: str) -> None:
    if base.grouping == TOP:
        return  # there, another top concept would be another domain
    for term in tops:
        if not term.broader and not term.deprecated:
            terms.top_mark(node_of(term.iri), scheme)


def _tops_renamed(base: Vocabulary, current: Vocabulary) -> Vocabulary:
    """Renaming a domain that is a top concept changes its label, unless that was edited too."""
    renamed = {}
    for iri in base.domains.keys() & current.domains.keys() & current.terms.keys():
        term, name = current.terms[iri], current.domains[iri].name
        shown = term.label(current.language)
        if shown.text == base.domains[iri].name != name:
            others = (label for label in term.labels if label != shown)
            renamed[iri] = replace(term, labels=(shown._replace(text=name), *others))
    return replace(current, terms=current.terms | renamed)


def _changes_write(
    terms: TermWriter, base: Vocabulary, current: Vocabulary, scheme: str | None
) -> None:
    patch = terms.patch
    domains = domain_writer_class(base.grouping)(terms, base, current, scheme)
    names_scheme = 2 * len(patch.graph.about(names.IN_SCHEME)) >= len(base.terms)

    for iri, group in current.domains.items():
        if iri not in base.domains:
            domains.create(iri)
        if group != (before := base.domains.get(iri, Group(""))):
            domains.describe(iri, before, group)
    for iri in sorted(base.domains.keys() - current.domains.keys()):
        domains.delete(iri)

    for iri, term in current.terms.items():
        old = base.terms.get(iri)
        if old is None:
            old = Concept(iri)
            patch.add(node_of(iri), names.TYPE, names.CONCEPT)
            if scheme and names_scheme:
                patch.add(node_of(iri), names.IN_SCHEME, scheme)
        elif term.broader and not old.broader and iri not in current.domains:
            terms.top_unmark(node_of(iri))
        if term != old:
            terms.write(old, term)
            _membership_write(domains, old, term)
    for iri in base.terms.keys() - current.terms.keys():
        if iri not in current.domains:
            patch.drop(node_of(iri))


def _membership_write(domains: DomainWriter, old: Concept, new: Concept) -> None:
    for domain in old.domains:
        if domain not in new.domains:
            domains.leave(new, domain)
    for domain in new.domains:
        if domain not in old.domains:
            domains.join(new, domain)
