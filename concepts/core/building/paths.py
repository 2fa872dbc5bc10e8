"""Paths through WordNet's links of every kind, for the refined graph."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array

from classifier.core.wordnet import Link, wordnet
from concepts.core.building.meanings import meanings

_WEAKEST = 0.01  # a path that weighs less passes through a hub, such as `person`


def path_weights(synsets: np.ndarray, depth: int) -> Callable[[np.ndarray], np.ndarray]:
    """A function from other synsets to their summed paths to these, of up to `depth` links."""
    links = meanings().links
    inward = links[synsets].T.tocsr()

    def weights(others: np.ndarray) -> np.ndarray:
        step = links[others]
        total = step[:, synsets].toarray()
        for length in range(2, depth + 1):
            total += (step @ inward).toarray()
            if length < depth:
                step = _strong(step @ links)
        return np.where(total < _WEAKEST, 0, np.minimum(total, 1))

    return weights


def path_find(start: int, goal: int, depth: int, allowed: Callable[[int], bool]) -> list[int]:
    """The strongest of the shortest paths, ends included, or nothing."""
    last_links = _neighbours(goal)
    if start in last_links:
        return [start, goal]
    paths = [(1.0, [start])]
    for length in range(2, depth + 1):
        paths = [
            (weight, [*path, synset])
            for so_far, path in paths
            for links in [_neighbours(path[-1])]
            # The last step but one is of use only if it ends next to the goal.
            for synset in (links.keys() & last_links.keys() if length == depth else links)
            if (weight := so_far * links[synset]) >= _WEAKEST
            and synset not in path
            and allowed(synset)
        ]
        if arrived := [(w * last_links[p[-1]], p) for w, p in paths if p[-1] in last_links]:
            weight, path = max(arrived)
            return [*path, goal] if weight >= _WEAKEST else []
    return []


@lru_cache(maxsize=50_000)
def links_of(synset: int) -> dict[int, Link]:
    """What each linked synset is to this one. Of several links, the taxonomy's comes first."""
    net = wordnet()
    own = slice(net.link_starts[synset], net.link_starts[synset + 1])
    pairs = zip(net.link_kinds[own].tolist(), net.link_targets[own].tolist(), strict=True)
    return {target: Link(kind) for kind, target in sorted(pairs, reverse=True)}


@lru_cache(maxsize=50_000)
def _neighbours(synset: int) -> dict[int, float]:
    links = meanings().links
    own = slice(links.indptr[synset], links.indptr[synset + 1])
    return dict(zip(links.indices[own].tolist(), links.data[own].tolist(), strict=True))


def _strong(paths: csr_array) -> csr_array:
    paths.data[paths.data < _WEAKEST] = 0
    paths.eliminate_zeros()
    return paths
