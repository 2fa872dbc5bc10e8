"""Keeps a curator's name with its block, though every rebuild draws the blocks a little anew."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from concepts.core.graph import Graph

_TELLING_WORDS = 20
_LEAST_OVERLAP = 0.5  # of the smaller block's words


class Naming(NamedTuple):
    """A name, and the words of the block that it was given to. Words outlast senses."""

    name: str
    words: list[str]


def block_words(graph: Graph, block: int) -> list[str]:
    """The text's own words, the most important first."""
    vertices = (graph.vertices[vertex] for vertex in graph.blocks[block].vertices)
    return list(dict.fromkeys(v.label for v in vertices if not v.added))[:_TELLING_WORDS]


def graph_named(graph: Graph, namings: Sequence[Naming]) -> Graph:
    names = {block: naming.name for block, naming in _places(graph, namings).items()}
    blocks = [b._replace(name=names.get(number, b.name)) for number, b in enumerate(graph.blocks)]
    return replace(graph, blocks=blocks)


def namings_with(graph: Graph, namings: Sequence[Naming], block: int, name: str) -> list[Naming]:
    """An empty name gives the block its own back. Names that fit no block now are kept."""
    replaced = _places(graph, namings).get(block)
    kept = [naming for naming in namings if naming != replaced]
    return [*kept, Naming(name, block_words(graph, block))] if name else kept


def _places(graph: Graph, namings: Sequence[Naming]) -> dict[int, Naming]:
    """Each name goes to one block at most, the closest pairs first."""
    pairs = []
    for block in range(len(graph.blocks) if namings else 0):
        words = set(block_words(graph, block))
        for number, naming in enumerate(namings):
            shared = len(words.intersection(naming.words))
            if shared and shared >= _LEAST_OVERLAP * min(len(words), len(naming.words)):
                pairs.append((shared / len(words.union(naming.words)), number, -block))
    places: dict[int, Naming] = {}
    for _, number, block in sorted(pairs, reverse=True):
        if namings[number] not in places.values():
            places.setdefault(-block, namings[number])
    return places
