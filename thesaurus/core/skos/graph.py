"""Triples in memory.

A node is its canonical N-Triples spelling: `<iri>`, `_:b1` or `"text"@en`. Plain strings are
several times quicker than a library's objects, and leave every literal exactly as it was written.
"""

import io
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from sys import intern

from thesaurus.core.hierarchy import reachable
from thesaurus.core.skos import names

Triple = tuple[str, str, str]

_NOTHING: dict[str, list[str]] = {}
# No RDF/XML file can hold these, and PostgreSQL refuses the first.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Graph:
    def __init__(self, triples: Iterable[Sequence[str]] = ()) -> None:
        self._index: dict[str, dict[str, list[str]]] = {names.TYPE: {}}
        self.subjects: dict[str, None] = {}
        """In the order in which the file first described them."""
        for subject, predicate, value in triples:
            self.subjects[subject := intern(subject)] = None
            if value[0] != '"':
                value = intern(value)
            if (about := self._index.get(predicate)) is None:
                about = self._index[predicate] = {}
            if (values := about.get(subject)) is None:
                about[subject] = [value]
            else:
                values.append(value)

    @classmethod
    def from_bytes(cls, ntriples: bytes) -> "Graph":
        return cls(line[:-3].decode().split(" ", 2) for line in io.BytesIO(ntriples))

    @property
    def predicates(self) -> Iterable[str]:
        return self._index

    def about(self, predicate: str) -> dict[str, list[str]]:
        """The values of `predicate`, by subject."""
        return self._index.get(predicate, _NOTHING)

    def values(self, subject: str, predicate: str) -> Sequence[str]:
        return self._index.get(predicate, _NOTHING).get(subject, ())

    def pairs(self, predicate: str) -> Iterator[tuple[str, str]]:
        return ((s, value) for s, values in self.about(predicate).items() for value in values)

    def triples(self) -> Iterator[Triple]:
        return ((s, predicate, o) for predicate in self._index for s, o in self.pairs(predicate))

    def description(self, subject: str) -> Iterator[Triple]:
        return ((subject, p, o) for p, about in self._index.items() for o in about.get(subject, ()))

    def instances(self, *classes: str) -> list[str]:
        """The resources of these classes, or of subclasses that the file declares."""
        subclasses = defaultdict(list)
        for subclass, parent in self.pairs(names.SUBCLASS):
            subclasses[parent].append(subclass)
        wanted = set(reachable(classes, subclasses.get))
        return [s for s, types in self.about(names.TYPE).items() if not wanted.isdisjoint(types)]

    def cells(self, head: str) -> list[str]:
        """The nodes of an RDF list, in order."""
        cells: dict[str, None] = {}
        while head not in cells and self.values(head, names.FIRST):
            cells[head] = None
            head = (self.values(head, names.REST) or [names.NIL])[0]
        return list(cells)

    def is_collection(self, node: str) -> bool:
        return bool(self.values(node, names.MEMBER) or self.values(node, names.MEMBER_LIST))

    def inverse(self, predicate: str, *, of_collections: bool) -> str | None:
        """The predicate with which this file usually states `predicate` from the other end too.

        Links to collections are judged apart: an inner one may name its outer one, unlike a term.
        """
        pairs = [
            (s, o) for s, o in self.pairs(predicate) if self.is_collection(o) == of_collections
        ]
        sample = pairs[:: len(pairs) // 50 + 1]
        votes = Counter(p for s, o in sample for p in self._index if s in self.values(o, p))
        return next((p for p, count in votes.most_common(1) if 2 * count > len(sample)), None)


def triples_bytes(triples: Iterable[Triple], order: Iterable[str] = ()) -> bytes:
    """N-Triples, with each subject's together: first those in `order`, then the rest."""
    blocks: dict[str, list[str]] = {subject: [] for subject in order}
    for subject, predicate, value in triples:
        blocks.setdefault(subject, []).extend((predicate, value))
    output = io.BytesIO()
    for subject, flat in blocks.items():
        pairs = dict.fromkeys(zip(flat[::2], flat[1::2], strict=True))
        output.write("".join(f"{subject} {p} {o} .\n" for p, o in pairs).encode())
    return output.getvalue()


def node_of(iri: str) -> str:
    return iri if iri.startswith("_:") else f"<{iri}>"


def iri_of(node: str) -> str:
    return node[1:-1] if node[0] == "<" else node


def is_literal(node: str) -> bool:
    return node[0] == '"'


def literal_of(text: str, language: str = "") -> str:
    quoted = json.dumps(_UNWRITABLE.sub(" ", text), ensure_ascii=False)  # JSON escapes alike
    return f"{quoted}@{language.lower()}" if language else quoted


def literal_read(node: str) -> tuple[str, str]:
    """A literal's text and language."""
    end = node.rindex('"')
    text = node[1:end]
    if "\\" in text:
        text = _UNWRITABLE.sub(" ", json.loads(node[: end + 1]))
    return text, intern(node[end + 2 :][:35]) if node.startswith("@", end + 1) else ""
