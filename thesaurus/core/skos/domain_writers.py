"""Writes domains the way that the thesaurus does: as top concepts, collections or schemes."""

from abc import ABC, abstractmethod
from collections import defaultdict
from functools import cached_property

from thesaurus.core.groupings import TOP
from thesaurus.core.hierarchy import reachable
from thesaurus.core.skos import names
from thesaurus.core.skos.collections import Collections
from thesaurus.core.skos.domains import COLLECTIONS, SCHEMES, scheme_links
from thesaurus.core.skos.graph import iri_of, node_of
from thesaurus.core.skos.term_writer import TermWriter
from thesaurus.core.vocabulary import PREFERRED, Concept, Group, Text, Vocabulary, label_choose


class DomainWriter(ABC):
    classes: tuple[str, ...]

    def __init__(
        self, terms: TermWriter, base: Vocabulary, current: Vocabulary, scheme: str | None
    ) -> None:
        self.terms, self.patch, self.graph = terms, terms.patch, terms.graph
        self.base, self.current, self.scheme = base, current, scheme

    @abstractmethod
    def join(self, term: Concept, domain: str) -> None: ...

    @abstractmethod
    def leave(self, term: Concept, domain: str) -> None: ...

    def create(self, domain: str) -> None:
        """A new domain has the classes that all the others share."""
        others = [set(self.graph.values(node_of(iri), names.TYPE)) for iri in self.base.domains]
        shared = set.intersection(*others) if others else set(self.classes)
        for kind in sorted({self.classes[0], *shared} - {names.ORDERED_COLLECTION}):
            self.patch.add(node_of(domain), names.TYPE, kind)

    def delete(self, domain: str) -> None:
        self.patch.drop(node_of(domain))

    def describe(self, domain: str, old: Group, new: Group) -> None:
        node, language, said = node_of(domain), self.base.language, self.terms.said
        notes = [s.fact for s in said.notes(node) if s.fact.text == old.description]
        for write, kind, texts, before, after in (
            (
                self.terms.labels_write,
                PREFERRED,
                [s.fact for s in said.labels(node)],
                old[0],
                new[0],
            ),
            (self.terms.notes_write, "definition", notes, old[1], new[1]),
        ):
            if before != after:
                shown = label_choose(texts, language)
                text = shown._replace(text=after) if shown else Text(kind, language, after)
                write(node, [shown] if shown else [], [text] if after else [])

    def _ancestors(self, term: Concept) -> list[Concept]:
        """The nearest first."""
        terms = self.current.terms
        return [terms[iri] for iri in reachable([term.iri], lambda iri: terms[iri].broader)[1:]]


class TopConcepts(DomainWriter):
    classes = (names.CONCEPT,)

    def create(self, domain: str) -> None:
        self.patch.add(node_of(domain), names.TYPE, names.CONCEPT)
        if self.scheme:
            self.terms.top_mark(node_of(domain), self.scheme)

    def delete(self, domain: str) -> None:
        """The top concept is also a term, and stays or goes as one."""
        self.terms.top_unmark(node_of(domain))

    def describe(self, domain: str, old: Group, new: Group) -> None:
        if domain in self.current.terms:
            old = old._replace(name=new.name)  # its name is written as the term's label
        super().describe(domain, old, new)

    def join(self, term: Concept, domain: str) -> None:
        above = self._ancestors(term)
        if term.iri != domain and not any(domain in (a.iri, *a.domains) for a in above):
            self.terms.link_add(node_of(term.iri), "broader", node_of(domain))

    def leave(self, term: Concept, domain: str) -> None:
        """Only the link to the top concept itself is cut: any other is the curator's hierarchy."""
        if domain in self.current.domains or domain not in term.broader:  # a deleted one's stay
            self.terms.link_remove(node_of(term.iri), "broader", node_of(domain))


class InCollections(DomainWriter):
    classes = (names.COLLECTION, names.CONCEPT_GROUP)

    def __init__(
        self, terms: TermWriter, base: Vocabulary, current: Vocabulary, scheme: str | None
    ) -> None:
        super().__init__(terms, base, current, scheme)
        self._collections = Collections(self.graph)
        self._known_holders: dict[str, dict[str, list[str]]] = {}
        self._moved: dict[str, str] = {}  # what went with an inner collection, and to which domain

    def create(self, domain: str) -> None:
        super().create(domain)
        if self.scheme:
            self.patch.add(node_of(domain), names.IN_SCHEME, self.scheme)

    def delete(self, domain: str) -> None:
        """An inner collection whose terms all went to one domain, as in a merge, goes there too."""
        super().delete(domain)
        nests, terms = self._collections, self.current.terms
        elsewhere = {n for iri in self.current.domains for n in nests.within(node_of(iri))}
        for inner in nests.members.get(node_of(domain), ()):
            if inner not in nests.members or inner in elsewhere:
                continue
            inside = nests.within(inner)
            homes = [set(terms[iri].domains) for iri in map(iri_of, inside) if iri in terms]
            if heir := min(set.intersection(*homes) if homes else (), default=None):
                self.patch.member_add(node_of(heir), inner)
                if self.graph.about(names.SUBGROUP):
                    self.patch.link(node_of(heir), names.SUBGROUP, inner)
                self._moved.update(dict.fromkeys(inside, heir))
            else:
                for node in (nests.members.keys() & inside) - elsewhere:
                    self.patch.drop(node)

    def join(self, term: Concept, domain: str) -> None:
        """Where collections nest, a term joins the inner one of its nearest ancestor."""
        if self._moved.get(node_of(term.iri)) == domain:
            return
        homes = (self._holders(domain).get(node_of(a.iri)) for a in self._ancestors(term))
        home = next(filter(None, homes), [node_of(domain)])[-1]
        self.patch.member_add(home, node_of(term.iri))

    def leave(self, term: Concept, domain: str) -> None:
        for holder in self._holders(domain).get(node_of(term.iri), ()):
            if holder not in self._moved:
                self.patch.member_remove(holder, node_of(term.iri))

    def _holders(self, domain: str) -> dict[str, list[str]]:
        """For each member, the domain's collections that hold it directly, the innermost last."""
        if domain not in self._known_holders:
            holders = self._known_holders[domain] = defaultdict(list)
            for node in self._collections.within(node_of(domain)):
                for member in self._collections.members.get(node, ()):
                    holders[member].append(node)
        return self._known_holders[domain]


class InSchemes(DomainWriter):
    classes = (names.SCHEME,)

    def join(self, term: Concept, domain: str) -> None:
        self.patch.link(node_of(term.iri), self._predicate, node_of(domain))

    def leave(self, term: Concept, domain: str) -> None:
        self.patch.unlink(node_of(term.iri), self._predicate, node_of(domain))
        if self._predicate == names.IN_SCHEME:
            self.patch.remove(node_of(term.iri), names.TOP_OF, node_of(domain))
            self.patch.remove(node_of(domain), names.HAS_TOP, node_of(term.iri))

    @cached_property
    def _predicate(self) -> str:
        return scheme_links(self.graph)[self.base.grouping]


def domain_writer_class(grouping: str) -> type[DomainWriter]:
    """Domains that came from a column, or were made here, are written as collections."""
    writers = {TOP: TopConcepts, COLLECTIONS: InCollections, SCHEMES: InSchemes}
    return writers.get(grouping.partition("-")[0], InCollections)
