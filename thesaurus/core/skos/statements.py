"""Which triples state a label, a note or a deprecation.

The reader takes the facts, and the writer the triples behind a fact that has changed.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from thesaurus.core.language import tidy
from thesaurus.core.skos import names
from thesaurus.core.skos.graph import Graph, Triple, iri_of, is_literal, literal_read
from thesaurus.core.vocabulary import PREFERRED, Text, local_name

_RETIRED = re.compile("deprecated|obsolete|retired|withdrawn|superseded", re.IGNORECASE)


class Statement(NamedTuple):
    fact: Text
    link: Triple
    """The triple on the term."""
    holder: Triple
    """The triple with the text: the link itself, or one on the resource that it leads to."""


class Statements:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._labels = self._in_use(names.LABELS) + self._in_use(names.XL_LABELS)
        self._notes = self._in_use(names.NOTES)

    def labels(self, node: str) -> list[Statement]:
        found = self._texts(node, self._labels, (names.LITERAL_FORM,), is_label=True)
        if not any(statement.fact.kind == PREFERRED for statement in found):
            titles = (self._texts(node, [(PREFERRED, p)], (), is_label=True) for p in names.TITLES)
            found += next(filter(None, titles), [])
        return found

    def notes(self, node: str) -> list[Statement]:
        return self._texts(node, self._notes, names.NOTE_BODIES, is_label=False)

    def deprecations(self, node: str) -> Iterator[tuple[Triple, bool]]:
        """Each triple that says whether a term is deprecated, and what it says."""
        for predicate in self.flags:
            for value in self.graph.values(node, predicate):
                yield (node, predicate, value), _word(value).lower() in ("true", "1", "yes")
        for predicate, retired in self._statuses.items():
            for value in retired.intersection(self.graph.values(node, predicate)):
                yield (node, predicate, value), True

    @cached_property
    def flags(self) -> list[str]:
        """`owl:deprecated`, and publishers' own properties of that name."""
        wanted = ("deprecated", "isdeprecated", "obsolete")
        return [p for p in self.graph.predicates if _word(p).lower() in wanted]

    @cached_property
    def _statuses(self) -> dict[str, set[str]]:
        """The values of each status property, and the classes, that mean deprecated."""
        predicates = [p for p in self.graph.predicates if _word(p).lower().endswith("status")]
        values = {p: {o for _, o in self.graph.pairs(p)} for p in (*predicates, names.TYPE)}
        return {p: {o for o in values[p] if _RETIRED.match(_word(o))} for p in values}

    def _in_use(self, predicates: dict[str, str]) -> list[tuple[str, str]]:
        return [(kind, p) for kind, p in predicates.items() if self.graph.about(p)]

    def _texts(
        self, node: str, kinds: list[tuple[str, str]], bodies: tuple[str, ...], *, is_label: bool
    ) -> list[Statement]:
        found = []
        for kind, predicate in kinds:
            for value in self.graph.values(node, predicate):
                link = (node, predicate, value)
                if is_literal(value):
                    holders = [link]
                else:
                    bodied = ([(value, p, o) for o in self.graph.values(value, p)] for p in bodies)
                    holders = next(filter(None, bodied), [])
                for holder in holders:
                    text, language = literal_read(holder[2]) if is_literal(holder[2]) else ("", "")
                    if text := tidy(text) if is_label else text.strip():
                        found.append(Statement(Text(kind, language, text), link, holder))
        return found


def _word(node: str) -> str:
    return literal_read(node)[0].strip() if is_literal(node) else local_name(iri_of(node))
