"""Changes to a graph, collected first and applied in one pass."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from hashlib import sha256

from thesaurus.core.skos import names
from thesaurus.core.skos.graph import Graph, Triple, triples_bytes


class Patch:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._added: dict[Triple, None] = {}
        self._removed: set[Triple] = set()
        self._dropped: set[str] = set()
        self._released: set[str] = set()
        self._joining: defaultdict[str, list[str]] = defaultdict(list)
        self._leaving: defaultdict[str, set[str]] = defaultdict(set)
        self._inverses: dict[tuple[str, bool], str | None] = {}

    def add(self, subject: str, predicate: str, value: str) -> None:
        self._added[subject, predicate, value] = None

    def remove(self, subject: str, predicate: str, value: str) -> None:
        self._removed.add((subject, predicate, value))

    def link(self, subject: str, predicate: str, value: str, *, usual_inverse: str = "") -> None:
        """Add a link, and its inverse if this file states those, or has no such link yet."""
        self.add(subject, predicate, value)
        if (
            inverse := self._inverse(predicate, value)
            if self.graph.about(predicate)
            else usual_inverse
        ):
            self.add(value, inverse, subject)

    def unlink(self, subject: str, predicate: str, value: str) -> None:
        self.remove(subject, predicate, value)
        if inverse := self._inverse(predicate, value):
            self.remove(value, inverse, subject)

    def detach(self, subject: str, predicate: str, value: str) -> None:
        """Remove the link to a label or a note, and the resource too if nothing else needs it."""
        self.remove(subject, predicate, value)
        if value in self.graph.subjects:
            self._released.add(value)

    def drop(self, node: str) -> None:
        """Remove a resource, its labels and notes, and every link to it."""
        self._dropped.add(node)
        for _, predicate, value in self.graph.description(node):
            if value.startswith("_:") or predicate in names.XL_LABELS.values():
                self.detach(node, predicate, value)

    def member_add(self, collection: str, node: str) -> None:
        is_ordered = self.graph.values(collection, names.MEMBER_LIST)
        if is_ordered:
            self._joining[collection].append(node)
        if self.graph.values(collection, names.MEMBER) or not is_ordered:
            self.link(collection, names.MEMBER, node)

    def member_remove(self, collection: str, node: str) -> None:
        self.unlink(collection, names.MEMBER, node)
        self._leaving[collection].add(node)

    def applied(self) -> bytes:
        """The patched graph, as N-Triples."""
        for collection, head in self.graph.pairs(names.MEMBER_LIST):
            self._list_splice(collection, head)
        if self._released:
            self._unused_drop()
        return triples_bytes(self._triples(), self.graph.subjects)

    def _triples(self) -> Iterator[Triple]:
        for triple in self.graph.triples():
            if triple not in self._removed and self._dropped.isdisjoint(triple):
                yield triple
        yield from filter(self._dropped.isdisjoint, self._added)

    def _inverse(self, predicate: str, value: str) -> str | None:
        kind = predicate, self.graph.is_collection(value)
        if kind not in self._inverses:
            self._inverses[kind] = self.graph.inverse(predicate, of_collections=kind[1])
        return self._inverses[kind]

    def _list_splice(self, collection: str, head: str) -> None:
        """Close the gaps that members leave, and put new ones at the end."""
        cells = self.graph.cells(head)
        kept = []
        for cell in cells:
            item = self.graph.values(cell, names.FIRST)[0]
            if item in self._dropped or item in self._leaving[collection]:
                self._dropped.add(cell)
            else:
                kept.append(cell)
        for item in self._joining[collection]:
            kept.append(blank_node(collection, item))
            self.add(kept[-1], names.FIRST, item)
        if kept != cells:
            for chain, change in ((cells, self.remove), (kept, self.add)):
                change(collection, names.MEMBER_LIST, chain[0] if chain else names.NIL)
                for cell, following in zip(chain, [*chain[1:], names.NIL], strict=False):
                    change(cell, names.REST, following)

    def _unused_drop(self) -> None:
        uses = Counter(value for _, _, value in set(self._triples()))
        unused = [node for node in self._released if not uses[node]]
        for node in unused:
            self._dropped.add(node)
            for _, _, value in set(self.graph.description(node)):
                uses[value] -= 1
                if value.startswith("_:") and not uses[value]:
                    unused.append(value)


def blank_node(*parts: str) -> str:
    """The same name at every export, so that two exports of one thesaurus are alike."""
    return "_:n" + sha256("\n".join(parts).encode()).hexdigest()[:24]
