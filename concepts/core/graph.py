"""A text's Semantic Relationship Graph (SRG), as plain data, and how to build it.

After Gelfand, Wulfekuhler and Punch, "Automated Concept Extraction From Plain Text".
Vertices and blocks are referred to by their place in `Graph.vertices` and `Graph.blocks`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from importlib import import_module
from typing import Any, NamedTuple, Self

from thesaurus.core.errors import InputError
from thesaurus.core.progress import Progress, no_progress

METHODS = {"refined": 3, "paper": 2}
"""The module of each method, and its default depth: the most links that a path may have."""
DEFAULT_METHOD = "refined"
DEPTHS = range(1, 5)
_STAGE = "Building the graph"


class Occurrence(NamedTuple):
    """A word or phrase of the text that got a sense: `text[start:end]`."""

    start: int
    end: int
    sense: str  # a WordNet 3.0 sense key
    vertex: int


class Vertex(NamedTuple):
    """One meaning. Synonyms in the text share a vertex."""

    label: str
    sense: str  # the key of the label's sense
    definition: str
    lemmas: list[str]  # the words of the text that have this meaning
    uses: int  # how many occurrences
    block: int | None  # None for background, which has no edges
    tie: int | None  # the next vertex on the way to its block's head

    @property
    def added(self) -> bool:
        """An augmenting word: one that links the text's words without being among them."""
        return not self.lemmas


class EdgeKind(StrEnum):
    """What an edge's target is to its source. Only the last two have no direction."""

    BROADER = "broader"
    WHOLE = "whole"
    TOPIC = "topic"
    RELATED = "related"  # by derivation, as `reformer` is to `reform`
    SIMILAR = "similar"  # alike in meaning, though WordNet has no short path between them


class Edge(NamedTuple):
    source: int
    target: int
    kind: EdgeKind


class Block(NamedTuple):
    name: str
    weight: float  # its share of the text, from 0 to 1; vague words count little
    head: int  # the vertex that it is named after, whose sense identifies it across rebuilds
    vertices: list[int]  # the most important first, augmenting words last


@dataclass(frozen=True)
class Graph:
    method: str
    depth: int
    occurrences: list[Occurrence]  # in the text's order
    vertices: list[Vertex]  # the most important first
    edges: list[Edge]  # a few join two blocks
    blocks: list[Block]  # the heaviest first

    def path(self, vertex: int) -> list[int]:
        """The vertices from this one to the head of its block. Each step is along an edge."""
        path = [vertex]
        while (tie := self.vertices[path[-1]].tie) is not None:
            path.append(tie)
        return path

    def to_json(self) -> dict[str, Any]:
        """Ready for `json.dumps`. Rows become lists, which keeps a book's graph small."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            method=data["method"],
            depth=data["depth"],
            occurrences=[Occurrence(*row) for row in data["occurrences"]],
            vertices=[Vertex(*row) for row in data["vertices"]],
            edges=[Edge(source, target, EdgeKind(kind)) for source, target, kind in data["edges"]],
            blocks=[Block(*row) for row in data["blocks"]],
        )


def graph_build(
    text: str,
    *,
    method: str = DEFAULT_METHOD,
    depth: int | None = None,
    corrections: Mapping[str, str] | None = None,
    progress: Progress = no_progress,
) -> Graph:
    """`corrections` gives lemmas the sense keys that a curator chose from `sense_choices`.

    >>> graph = graph_build("We picked apples, pears, plums and cherries.")
    >>> [block.name for block in graph.blocks]
    ['Edible fruit']
    """
    # Imported on use, so that reading a stored graph loads neither SciPy nor WordNet.
    from concepts.core.building.assembly import graph_assemble
    from concepts.core.building.senses import corrected_forms
    from concepts.core.words import words_find

    if method not in METHODS:
        raise InputError(f"There is no method “{method}”. Choose {' or '.join(METHODS)}.")
    depth = METHODS[method] if depth is None else depth
    if depth not in DEPTHS:
        raise InputError(f"The depth must be from {DEPTHS[0]} to {DEPTHS[-1]}.")

    progress(_STAGE, 0, 3)
    graph = Graph(method, depth, [], [], [], [])
    if words := words_find(text):
        progress(_STAGE, 1, 3)
        corrected = corrected_forms(words, corrections or {})
        draft = import_module(f"concepts.core.building.{method}").draft(words, corrected, depth)
        progress(_STAGE, 2, 3)
        graph = graph_assemble(method, depth, words, draft)
    progress(_STAGE, 3, 3)
    return graph
