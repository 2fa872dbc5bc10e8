"""The default graph: senses are chosen first, and only those senses are linked."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from classifier.core.wordnet import Link
from concepts.core.building.clustering import NONE, blocks_find
from concepts.core.building.draft import Draft, Links
from concepts.core.building.paths import links_of, path_find
from concepts.core.building.senses import NO_SENSE, senses_choose
from concepts.core.building.vocabulary import vocabulary_build
from concepts.core.words import Word

_OPPOSITES = (Link.NARROWER, Link.PART, Link.IN_TOPIC)  # each is kept as seen from its other end


def draft(words: list[Word], corrected: Mapping[str, int], depth: int) -> Draft:
    senses = senses_choose(words, corrected)
    used = senses != NO_SENSE
    if not used.any():
        return Draft(senses, {}, {})
    vocabulary = vocabulary_build(senses[used], senses[:0])
    passages = np.array([(word.sentence, word.paragraph) for word in words])[used]
    numbers, ties = blocks_find(vocabulary, list(passages.T), depth)

    synsets = vocabulary.synsets
    blocks = dict(zip(*(a[numbers != NONE].tolist() for a in (synsets, numbers)), strict=True))
    pairs = zip(synsets[ties != NONE].tolist(), synsets[ties[ties != NONE]].tolist(), strict=True)
    tied = [step for start, goal in pairs for step in pairwise(_tie(start, goal, depth, blocks))]
    return Draft(senses, blocks, _links(blocks, tied))


def _tie(start: int, goal: int, depth: int, blocks: dict[int, int]) -> list[int]:
    """A path that keeps out of other blocks. Its augmenting words are added to `blocks`."""
    block = blocks[start]
    path = path_find(start, goal, depth, lambda synset: blocks.get(synset, block) == block)
    blocks.update(dict.fromkeys(path, block))
    return path or [start, goal]


def _links(blocks: dict[int, int], tied: list[tuple[int, int]]) -> Links:
    """WordNet's links between any two vertices, and a likeness for each tie that has none."""
    links: Links = {}
    for source in blocks:
        for target, kind in links_of(source).items():
            is_new = source != target and (target, source) not in links
            if target in blocks and kind not in _OPPOSITES and is_new:
                links[source, target] = kind
    for source, target in tied:
        if (target, source) not in links:
            links.setdefault((source, target), None)
    return links
