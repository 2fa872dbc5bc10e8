"""What there is to say of the chosen block, vertex or term."""

from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from classifier.core.synonyms import variant_key
from classifier.standing import Placement
from concepts.core.graph import Block, EdgeKind, Vertex
from concepts.known_terms import Leaning, leanings, terms_found, terms_placed
from concepts.missing_terms import MissingTerm, missing_keys, missing_terms
from termsmith.web.documents.workspace import Workspace, tint

if TYPE_CHECKING:
    from concepts.core.building.senses import SenseChoice

_WORDS_SHOWN = 30
_MISSING_SHOWN = 12
# Along an edge, and against it.
_RELATIONS = {
    EdgeKind.BROADER: ("a kind of", "broader than"),
    EdgeKind.WHOLE: ("part of", "includes"),
    EdgeKind.TOPIC: ("in the field of", "the field of"),
    EdgeKind.RELATED: ("related to", "related to"),
    EdgeKind.SIMILAR: ("close to", "close to"),
}


class Step(NamedTuple):
    relation: str
    number: int
    vertex: Vertex


class Inspector:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._graph, self._document = workspace.graph, workspace.document
        self.tint = tint(workspace.block)

    @property
    def vertex(self) -> Vertex | None:
        number = self._workspace.vertex
        return None if number is None else self._graph.vertices[number]

    @property
    def block(self) -> Block | None:
        number = self._workspace.block
        return None if number is None else self._graph.blocks[number]

    @cached_property
    def steps(self) -> list[Step]:
        """From the vertex to the head of its block."""
        if self._workspace.vertex is None:
            return []
        kinds = {(source, target): kind for source, target, kind in self._graph.edges}
        return [
            Step(
                _RELATIONS[kinds[a, b]][0] if (a, b) in kinds else _RELATIONS[kinds[b, a]][1],
                b,
                self._graph.vertices[b],
            )
            for a, b in pairwise(self._graph.path(self._workspace.vertex))
        ]

    def senses(self) -> list[tuple[str, list["SenseChoice"], str]]:
        """For each of the vertex's words: its senses, and the one that a curator chose."""
        from concepts.core.building.senses import sense_choices  # SciPy: not every page needs it

        lemmas = self.vertex.lemmas if self.vertex else []
        corrections = self._document.corrections
        return [(lemma, sense_choices(lemma), corrections.get(lemma, "")) for lemma in lemmas]

    @cached_property
    def leanings(self) -> list[Leaning]:
        if (block := self._workspace.block) is None:
            return []
        return leanings(self._document, range(block, block + 1)).get(block, [])

    @cached_property
    def term(self) -> Placement | None:
        """The one that was clicked, or else one that a use of the vertex spells exactly."""
        mentions = terms_found(self._document).mentions
        key = self._workspace.asked.get("term")
        if not any(mention.term == key for mention in mentions):
            chosen = self._workspace.vertex
            spans = {(w.start, w.end) for w in self._graph.occurrences if w.vertex == chosen}
            key = next((m.term for m in mentions if (m.start, m.end) in spans), None)
        return terms_placed(self._document.thesaurus, {key}).get(key) if key else None

    @cached_property
    def missing(self) -> list[MissingTerm]:
        """The words of the vertex, or else of the block, that could be new terms."""
        thesaurus = self._document.thesaurus
        members = self.block.vertices[:_WORDS_SHOWN] if self.block else []
        vertices = [self.vertex] if self.vertex else [self._graph.vertices[n] for n in members]
        keys = {variant_key(lemma, thesaurus.language) for v in vertices for lemma in v.lemmas}
        documents = thesaurus.documents.filter(pk=self._document.pk)
        best = missing_keys(thesaurus, documents, among=keys)[:_MISSING_SHOWN]
        return list(missing_terms(documents, best))
