"""Writes what has changed in a term, in the manner of the file that it came from."""

from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from thesaurus.core.skos import names
from thesaurus.core.skos.graph import is_literal, literal_of, literal_read, node_of
from thesaurus.core.skos.patch import Patch, blank_node
from thesaurus.core.skos.statements import Statement, Statements
from thesaurus.core.vocabulary import PREFERRED, Concept, Text

T = TypeVar("T")


class TermWriter:
    def __init__(self, patch: Patch) -> None:
        self.patch, self.graph = patch, patch.graph
        self.said = Statements(self.graph)
        plain = len(self.graph.about(names.LABELS[PREFERRED]))
        extended = len(self.graph.about(names.XL_LABELS[PREFERRED]))
        self._writes_plain, self._writes_xl = 2 * plain >= extended, 2 * extended > plain

    def write(self, old: Concept, new: Concept) -> None:
        node = node_of(new.iri)
        self.labels_write(node, old.labels, new.labels)
        self.notes_write(node, old.notes, new.notes)
        for match in _missing(old.mappings, new.mappings):
            self.patch.remove(node, names.MAPPINGS[match.kind], node_of(match.iri))
        for match in _missing(new.mappings, old.mappings):
            self.patch.add(node, names.MAPPINGS[match.kind], node_of(match.iri))
        for link in names.LINKS:
            for iri in _missing(getattr(old, link), getattr(new, link)):
                self.link_remove(node, link, node_of(iri))
            for iri in _missing(getattr(new, link), getattr(old, link)):
                self.link_add(node, link, node_of(iri))
        if old.notation != new.notation:
            self._notation_write(node, old.notation, new.notation)
        if old.deprecated != new.deprecated:
            for triple, _ in self.said.deprecations(node):
                self.patch.remove(*triple)
            if new.deprecated:
                self.patch.add(node, (self.said.flags or [names.DEPRECATED])[0], names.TRUE)

    def labels_write(self, node: str, old: Collection[Text], new: Collection[Text]) -> None:
        for label in self._texts_revise(node, self.said.labels, old, new):
            literal = literal_of(label.text, label.language)
            if self._writes_plain:
                self.patch.add(node, names.LABELS[label.kind], literal)
            if self._writes_xl:
                resource = blank_node(node, *label)
                self.patch.add(node, names.XL_LABELS[label.kind], resource)
                self.patch.add(resource, names.TYPE, names.XL_LABEL)
                self.patch.add(resource, names.LITERAL_FORM, literal)

    def notes_write(self, node: str, old: Collection[Text], new: Collection[Text]) -> None:
        for note in self._texts_revise(node, self.said.notes, old, new):
            self.patch.add(node, names.NOTES[note.kind], literal_of(note.text, note.language))

    def link_add(self, node: str, link: str, target: str) -> None:
        forward, backward = (predicates[0] for predicates in names.LINKS[link])
        if link == "replaced_by":  # whoever meets the old term must find the way to the new one
            self.patch.add(node, forward, target)
            if self._links_terms(backward):
                self.patch.add(target, backward, node)
        elif self.graph.about(backward) and not self.graph.about(forward):
            self.patch.add(target, backward, node)
        else:
            self.patch.link(node, forward, target, usual_inverse=backward)

    def link_remove(self, node: str, link: str, target: str) -> None:
        forward, backward = names.LINKS[link]
        for predicate in forward:
            self.patch.remove(node, predicate, target)
        for predicate in backward:
            self.patch.remove(target, predicate, node)

    def top_mark(self, node: str, scheme: str) -> None:
        if self.graph.about(names.HAS_TOP) and not self.graph.about(names.TOP_OF):
            self.patch.add(scheme, names.HAS_TOP, node)
        else:
            self.patch.link(node, names.TOP_OF, scheme, usual_inverse=names.HAS_TOP)

    def top_unmark(self, node: str) -> None:
        for scheme in (*self.graph.values(node, names.TOP_OF), *self.graph.about(names.HAS_TOP)):
            self.patch.remove(node, names.TOP_OF, scheme)
            self.patch.remove(scheme, names.HAS_TOP, node)

    def _links_terms(self, predicate: str) -> bool:
        subjects = self.graph.about(predicate)
        return any(names.CONCEPT in self.graph.values(node, names.TYPE) for node in subjects)

    def _texts_revise(
        self,
        node: str,
        statements: Callable[[str], list[Statement]],
        old: Collection[Text],
        new: Collection[Text],
    ) -> list[Text]:
        """Remove and reword labels or notes, and return those that are left to add.

        A reworded text stays on its resource, and so keeps that resource's dates and sources.
        """
        added = _missing(new, old)
        gone = _missing(old, new)
        stated = statements(node) if gone else []
        for text in gone:
            successor = next((other for other in added if other[:2] == text[:2]), None)
            own = [statement for statement in stated if statement.fact == text]
            for _, link, holder in own:
                if successor:
                    self.patch.remove(*holder)
                    self.patch.add(*holder[:2], literal_of(successor.text, successor.language))
                elif any(other.link == link and other.fact in new for other in stated):
                    self.patch.remove(*holder)  # the resource has a text in another language
                else:
                    self.patch.detach(*link)
            if successor and own:
                added.remove(successor)
        return added

    def _notation_write(self, node: str, old: str, new: str) -> None:
        datatype = ""
        for value in filter(is_literal, self.graph.values(node, names.NOTATION)):
            if literal_read(value)[0] == old:
                self.patch.remove(node, names.NOTATION, value)
                datatype = value.rpartition('"')[2]
        if new:
            self.patch.add(node, names.NOTATION, literal_of(new) + datatype)


def _missing(these: Iterable[T], those: Iterable[T]) -> list[T]:
    """Which of `these` are not among `those`."""
    present = set(those)
    return [item for item in these if item not in present]
