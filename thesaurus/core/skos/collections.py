"""Collections, which hold terms and each other, as sets or as ordered lists."""

from collections.abc import Iterator

from thesaurus.core.hierarchy import reachable
from thesaurus.core.skos import names
from thesaurus.core.skos.graph import Graph


class Collections:
    def __init__(self, graph: Graph) -> None:
        typed = graph.instances(names.COLLECTION, names.ORDERED_COLLECTION, names.CONCEPT_GROUP)
        self.members: dict[str, list[str]] = {
            node: [*graph.values(node, names.MEMBER), *graph.values(node, names.SUBGROUP)]
            for node in (*typed, *graph.about(names.MEMBER), *graph.about(names.MEMBER_LIST))
        }
        """What each collection holds directly."""
        for node, head in graph.pairs(names.MEMBER_LIST):
            self.members[node] += [graph.values(cell, names.FIRST)[0] for cell in graph.cells(head)]
        for inner, outer in graph.pairs(names.SUPERGROUP):
            self.members.get(outer, []).append(inner)

    def within(self, node: str) -> list[str]:
        """A collection, and the collections and terms at any depth inside it."""
        return reachable([node], self.members.get)

    def levels(self) -> Iterator[list[str]]:
        """The outermost collections, then those directly inside them, and so on."""
        inner = {member for members in self.members.values() for member in members}
        level = [node for node in self.members if node not in inner]
        seen = set(level)
        while level:
            yield level
            below = dict.fromkeys(member for node in level for member in self.members[node])
            level = [node for node in below if node in self.members and node not in seen]
            seen.update(level)
