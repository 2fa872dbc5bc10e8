"""Groups a text's meanings into blocks, and finds what each is closest to in its block."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from concepts.core.arrays import incidence
from concepts.core.building.paths import path_weights
from concepts.core.building.vocabulary import Vocabulary

NONE = -1
CORE = 1500  # linkage is quadratic, so only this many rows are clustered; the others then join

# Affinity is the cosine of two meanings plus these shares of what else ties them.
_PATHS = 0.2
_NEARNESS = 0.1  # for sentences, and again for paragraphs
_MERGE = 0.19  # the mean affinity at which two clusters are one
_JOIN = 0.15  # the mean affinity at which a loose word joins a block
_COHESION = 0.7  # what a member's affinities to the rest add up to: small blocks must be tight
_SMALLEST = 3
_PREFER_PATH = 0.15  # when choosing a tie, since a path explains more than a likeness


def blocks_find(
    vocabulary: Vocabulary, passages: list[np.ndarray], depth: int
) -> tuple[np.ndarray, np.ndarray]:
    """For each row: its block, and the row that it is tied to; or `NONE`.

    `passages` holds the sentence of each use of a word, and its paragraph. The ties of a block
    form a tree, whose root is its most important clustered word.
    """
    size = len(vocabulary.synsets)
    blocks, ties = np.full(size, NONE), np.full(size, NONE)
    paths_to_core = path_weights(vocabulary.synsets[:CORE], depth)
    places = [_places(vocabulary.row_of_use, numbers, size) for numbers in passages]

    for start in range(0, size, CORE):
        rows = np.arange(start, min(start + CORE, size))
        paths = paths_to_core(vocabulary.synsets[rows])
        affinity = vocabulary.vectors[rows] @ vocabulary.vectors[:CORE].T + _PATHS * paths
        for place in places:
            together = (place[start : start + CORE] @ place[:CORE].T).toarray()
            affinity += _NEARNESS * (together - together.mean())  # only beyond chance
        if start == 0:
            clusters = _clusters(affinity)
            members = np.flatnonzero(clusters != NONE)
            if not len(members):
                break
            membership = np.eye(clusters.max() + 1, dtype=np.float32)[clusters[members]]

        means = affinity[:, members] @ membership / membership.sum(axis=0)
        blocks[rows] = np.where(means.max(axis=1) >= _JOIN, means.argmax(axis=1), NONE)
        blocks[members] = clusters[members]
        may_tie = (blocks[rows, None] == clusters[members]) & (
            (members < rows[:, None]) | ~np.isin(rows, members)[:, None]
        )
        closeness = np.where(may_tie, (affinity + _PREFER_PATH * (paths > 0))[:, members], -np.inf)
        ties[rows] = np.where(may_tie.any(axis=1), members[closeness.argmax(axis=1)], NONE)
    return blocks, ties


def _places(rows: np.ndarray, passages: np.ndarray, size: int) -> csr_array:
    """A unit vector for each row, of the passages that it occurs in."""
    counts = incidence(rows, passages, (size, passages.max() + 1))
    counts.data = np.sqrt(counts.data / np.repeat(np.bincount(rows), np.diff(counts.indptr)))
    return counts


def _clusters(affinity: np.ndarray) -> np.ndarray:
    """Average linkage, since the paper's single linkage chains one theme to the next."""
    if len(affinity) < _SMALLEST:
        return np.full(len(affinity), NONE)
    top = affinity.max()
    tree = linkage(squareform(top - affinity, checks=False), "average")
    clusters = fcluster(tree, top - _MERGE, "distance") - 1
    within = (affinity * (clusters[:, None] == clusters)).sum(axis=1) - affinity.diagonal()
    sizes = np.bincount(clusters)
    kept = (sizes >= _SMALLEST) & (np.bincount(clusters, within) >= _COHESION * sizes)
    return np.where(kept, np.cumsum(kept) - 1, NONE)[clusters]
