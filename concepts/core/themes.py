"""Gathers the blocks of many documents into the themes that they share."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from classifier.core.static_vectors import Vectors, embed, unit

_CLUSTERED = 1500  # the heaviest blocks; linkage is quadratic, so the rest only join them
_LEAST_LIKENESS = 0.35  # the mean cosine between a theme's blocks
_LEAST_LIKENESS_TO_JOIN = 0.5  # with a theme's centre
_WORDS_SHOWN = 10

Outline = tuple[str, float, list[str]]
"""A block's name, weight and words."""


class Appearance(NamedTuple):
    document: int
    block: int
    weight: float


class Theme(NamedTuple):
    name: str
    words: list[str]
    weight: float  # its mean share of a document of the set
    appearances: list[Appearance]  # one a document, the heaviest first


def themes_shared(documents: Mapping[int, Sequence[Outline]]) -> list[Theme]:
    """The themes of two documents or more, the most widespread first."""
    blocks = [
        Appearance(document, block, weight)
        for document, outlines in documents.items()
        for block, (_, weight, _) in enumerate(outlines)
    ]
    if len(blocks) < 2:
        return []
    blocks.sort(key=lambda block: -block.weight)
    outlines = [documents[document][block] for document, block, _ in blocks]
    # A block's first words say the most about it.
    vectors = embed([" ".join(words[:3] + words).lower() for _, _, words in outlines])
    members = defaultdict(list)
    for row, group in enumerate(_groups(vectors)):
        members[group].append(row)
    themes = [
        _theme([blocks[row] for row in rows], [outlines[row] for row in rows], len(documents))
        for group, rows in members.items()
        if group >= 0
    ]
    shared = (theme for theme in themes if len(theme.appearances) > 1)
    return sorted(shared, key=lambda theme: -theme.weight * len(theme.appearances) ** 0.5)


def _groups(vectors: Vectors) -> list[int]:
    """A number for each vector's group, or -1."""
    main, rest = vectors[:_CLUSTERED], vectors[_CLUSTERED:]
    distances = np.maximum(1 - main @ main.T, 0)[np.triu_indices(len(main), 1)]
    groups = fcluster(linkage(distances, "average"), 1 - _LEAST_LIKENESS, "distance") - 1
    centres = np.zeros((groups.max() + 1, vectors.shape[1]), np.float32)
    np.add.at(centres, groups, main)
    likeness = rest @ unit(centres).T
    joined = np.where(likeness.max(axis=1) > _LEAST_LIKENESS_TO_JOIN, likeness.argmax(axis=1), -1)
    return [*groups.tolist(), *joined.tolist()]


def _theme(blocks: list[Appearance], outlines: list[Outline], document_count: int) -> Theme:
    words: dict[str, float] = defaultdict(float)
    for _, _, own in outlines:
        for rank, word in enumerate(own):
            words[word] += 1 / (rank + 3)
    # The name of the most typical block, whose first words the others have too.
    name, _, _ = max(outlines, key=lambda outline: sum(words[word] for word in outline[2][:2]))
    heaviest: dict[int, Appearance] = {}
    for block in blocks:
        heaviest.setdefault(block.document, block)
    return Theme(
        name,
        sorted(words, key=lambda word: -words[word])[:_WORDS_SHOWN],
        sum(block.weight for block in blocks) / document_count,
        list(heaviest.values()),
    )
