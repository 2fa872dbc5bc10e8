"""Groups out-of-topic terms by likeness, so that a missing domain shows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from classifier.core.arrays import Floats, sample
from classifier.core.pool import Pool
from classifier.core.static_vectors import unit
from classifier.core.weighting import holders
from thesaurus.core.chunks import chunks

LIKENESS = 0.08
"""The least mean cosine between the terms of two groups that are joined."""
SMALLEST = 3
_CLUSTERED = 1500  # linkage is quadratic, so further terms join the groups that these form
_BACKGROUND = 1000
_DESCRIBED = 100
_TELLING_WORDS = 20
_NAME_WORDS = 3


@dataclass(frozen=True, slots=True)
class Group:
    name: str
    """The words that set its terms apart."""
    keys: list[int]
    """The most typical first."""
    doubtful: list[int]
    """Those of its less typical half that have none of its telling words."""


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
    return [_group(pool, group, usual) for group in sorted(groups, key=len, reverse=True)]


def _centroids(vectors: Floats) -> Floats:
    """Not scaled, so that a term's product with one is its mean cosine with the members."""
    distances = squareform(np.maximum(1 - vectors @ vectors.T, 0), checks=False)
    clusters = fcluster(linkage(distances, "average"), 1 - LIKENESS, "distance")
    large = np.flatnonzero(np.bincount(clusters) >= SMALLEST)
    return np.array([vectors[clusters == cluster].mean(axis=0) for cluster in large])


def _group(pool: Pool, keys: list[int], usual: Floats) -> Group:
    members = pool.features(keys[:_DESCRIBED])
    shares = holders(members.word_counts) / len(members)
    telling = np.argsort(-(shares**2) / (usual + 0.1), kind="stable")[:_TELLING_WORDS]
    telling = telling[shares[telling] > 0]
    words: dict[str, str] = {}  # by their first letters, so that "songs" does not follow "song"
    for word in (pool.vocabulary.words[column] for column in telling):
        words.setdefault(word[:4], word)
    name = ", ".join([*words.values()][:_NAME_WORDS]).capitalize() or "Unnamed"
    # Rare words look alike to the vectors if they merely share letters: "chaffinch", "chess".
    shared = telling[shares[telling] * len(members) >= SMALLEST - 0.5]
    is_foreign = members.word_counts[:, shared].sum(axis=1) == 0
    is_foreign[: len(keys) // 2] = False
    return Group(name, keys, members.keys[is_foreign].tolist())
