"""Each term's nearest other terms. They owe nothing to any decision, so they are found once."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from classifier.core.arrays import Floats, Indices, top_columns
from classifier.core.static_vectors import unit

NEIGHBOURS = 14
LANDMARKS = 4500
"""Neighbours are sought among this many terms at most, which keeps the cost linear."""
LINK = np.dtype([("key", np.int64), ("likeness", np.float32)])
_TERMS_PER_NEIGHBOUR = 12  # among a few dozen terms, the fourteenth nearest is a stranger
_FADE = 0.02  # the weight of an empty neighbour that every term has, against a few far ones


class Landmarks:
    def __init__(self, keys: Sequence[int], vectors: Floats) -> None:
        self._keys = np.array(keys, np.int64)
        self._centre = vectors.sum(axis=0) / (len(vectors) + 5)
        self._vectors = unit(vectors - self._centre)

    def nearest(self, keys: Sequence[int], vectors: Floats) -> np.ndarray:
        """`NEIGHBOURS` links for each term. Where there are too few, the rest have no likeness."""
        likeness = unit(vectors - self._centre) @ self._vectors.T
        likeness[np.array(keys)[:, None] == self._keys] = 0
        columns = top_columns(likeness, min(NEIGHBOURS, len(self._keys) // _TERMS_PER_NEIGHBOUR))
        links = np.zeros((len(keys), NEIGHBOURS), LINK)
        found = links[:, : columns.shape[1]]
        found["key"] = self._keys[columns]
        found["likeness"] = np.maximum(np.take_along_axis(likeness, columns, axis=1), 0)
        return links


def neighbour_means(links: np.ndarray, known: Indices) -> csr_array:
    """(terms, known): averages over each term's neighbours among the keys `known`.

    The nearer count more. A row sums to less than 1 where those neighbours are few and far.
    """
    if not len(known):
        return csr_array((len(links), 0), dtype=np.float32)
    # A table by key is far quicker than a search, and its untouched zeros take no memory.
    first, last = known.min(), known.max()
    table = np.zeros(last - first + 1, np.int32)
    table[known - first] = np.arange(len(known))
    places = table[links["key"].clip(first, last) - first]
    weights = links["likeness"] ** 2 * (known[places] == links["key"])
    weights /= weights.sum(axis=1, keepdims=True) + _FADE
    bounds = np.arange(len(links) + 1) * NEIGHBOURS
    return csr_array((weights.ravel(), places.ravel(), bounds), (len(links), len(known)))
