"""Groups out-of-topic terms by likeness, so that a missing domain shows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from classifier.core.arrays import Floats, sample
from classifier.core.features import Features
from classifier.core.pool import Pool
from classifier.core.static_vectors import unit
from classifier.core.weighting import holders
from thesaurus.core.chunks import chunks

LIKENESS = 0.08
"""The least mean cosine between the terms of two groups that are joined."""
SMALLEST = 3
_CLUSTERED = 1500  # linkage is quadratic, so further terms join the groups that these form
_BACKGROUND = 1000
_NAME_WORDS = 3


@dataclass(frozen=True, slots=True)
class Group:
    name: str
    """The words that set its terms apart."""
    keys: list[int]
    """The most typical first."""


def groups_find(pool: Pool, keys: Sequence[int]) -> list[Group]:
    """The largest group first. A term that is like too few others is in none."""
    if len(keys) < SMALLEST:
        return []
    background = pool.features(sample(list(pool), _BACKGROUND))
    # Not the whole mean: in a pool of little but these terms, the mean is what they share.
    centre = background.vectors.mean(axis=0) * 0.7
    centroids = _centroids(unit(pool.features(sample(keys, _CLUSTERED)).vectors - centre))
    if not len(centroids):
        return []

    members: list[list[tuple[float, int]]] = [[] for _ in centroids]
    for chunk in chunks(keys):
        likeness = unit(pool.features(chunk).vectors - centre) @ centroids.T
        for key, group, fit in zip(chunk, likeness.argmax(1), likeness.max(1), strict=True):
            if fit >= LIKENESS:
                members[group].append((-fit, key))
    groups = [[key for _, key in sorted(group)] for group in members if len(group) >= SMALLEST]
    usual = holders(background.word_counts) / len(background)
    return [
        Group(_name(pool, pool.features(group[:100]), usual), group)
        for group in sorted(groups, key=len, reverse=True)
    ]


def _centroids(vectors: Floats) -> Floats:
    """Not scaled, so that a term's product with one is its mean cosine with the members."""
    distances = squareform(np.maximum(1 - vectors @ vectors.T, 0), checks=False)
    clusters = fcluster(linkage(distances, "average"), 1 - LIKENESS, "distance")
    large = np.flatnonzero(np.bincount(clusters) >= SMALLEST)
    return np.array([vectors[clusters == cluster].mean(axis=0) for cluster in large])


def _name(pool: Pool, members: Features, usual: Floats) -> str:
    shares = holders(members.word_counts) / len(members)
    telling = shares**2 / (usual + 0.1)
    words: dict[str, str] = {}  # by their first letters, so that "songs" does not follow "song"
    for column in np.argsort(-telling, kind="stable")[: min(20, np.count_nonzero(shares))]:
        word = pool.vocabulary.words[column]
        words.setdefault(word[:4], word)
    return ", ".join([*words.values()][:_NAME_WORDS]).capitalize() or "Unnamed"
