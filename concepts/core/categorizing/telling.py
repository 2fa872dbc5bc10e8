"""Which blocks of a domain's master graph tell it from the others: the paper's future work."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from concepts.core.building.clustering import NONE, blocks_find
from concepts.core.building.names import block_name
from concepts.core.building.senses import sense_of_key
from concepts.core.building.vocabulary import vocabulary_build
from concepts.core.graph import DEFAULT_METHOD, METHODS, Graph

_SENSES = 150  # of a domain's most telling, that are grouped into blocks


class TellingBlock(NamedTuple):
    name: str
    words: list[str]  # the most important first
    inside: float  # the share of these words that a document of the domain has, on average
    outside: float  # the same for the other domains' documents


def telling_blocks(
    examples: Sequence[tuple[Graph, str]], *, limit: int = 5
) -> dict[str, list[TellingBlock]]:
    """For each domain of these graphs, the most telling first."""
    documents: dict[str, list[list[int]]] = {}
    for graph, domain in examples:
        senses = [sense_of_key(vertex.sense) for vertex in graph.vertices if vertex.uses]
        documents.setdefault(domain, []).append(senses)
    everywhere = Counter(sense for own in documents.values() for senses in own for sense in senses)
    return {
        domain: _blocks(own, everywhere, len(examples) - len(own))[:limit]
        for domain, own in documents.items()
    }


def _blocks(
    documents: list[list[int]], everywhere: Counter[int], others: int
) -> list[TellingBlock]:
    counts = Counter(sense for senses in documents for sense in senses)
    inside = {sense: count / len(documents) for sense, count in counts.items()}
    outside = {sense: (everywhere[sense] - n) / max(others, 1) for sense, n in counts.items()}
    # A sense's part in the divergence of the two master graphs: common here, and rare elsewhere.
    smoothing = 1 / (len(documents) + others)
    power = {
        sense: share * np.log((share + smoothing) / (outside[sense] + smoothing))
        for sense, share in inside.items()
        if share > 1.5 * outside[sense]
    }
    if not (telling := set(sorted(power, key=lambda sense: -power[sense])[:_SENSES])):
        return []

    uses = [(s, number) for number, senses in enumerate(documents) for s in senses if s in telling]
    senses, passages = np.array(uses).T
    vocabulary = vocabulary_build(senses, senses[:0])
    numbers, _ = blocks_find(vocabulary, [passages], METHODS[DEFAULT_METHOD])
    found = []
    for number in set(numbers.tolist()) - {NONE}:
        rows = np.flatnonzero(numbers == number).tolist()
        own = vocabulary.senses[rows].tolist()
        block = TellingBlock(
            name=block_name(vocabulary, rows)[0],
            words=list(dict.fromkeys(vocabulary.labels[row] for row in rows)),
            inside=sum(inside[sense] for sense in own) / len(own),
            outside=sum(outside[sense] for sense in own) / len(own),
        )
        found.append((sum(power[sense] for sense in own), block))
    return [block for _, block in sorted(found, reverse=True)]
