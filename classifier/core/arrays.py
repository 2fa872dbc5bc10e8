"""Array types, and the few operations that several modules share."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import special
from scipy.sparse import csr_array

# For the reader. NumPy's stubs lose track of element types in arithmetic, so these leave them open.
Floats = NDArray[Any]
Indices = NDArray[Any]
Flags = NDArray[Any]


def softmax(scores: Floats) -> Floats:
    return special.softmax(scores, axis=1)


def top_columns(scores: Floats, count: int) -> Indices:
    """The columns of each row's `count` highest scores, highest first."""
    if scores.shape[1] <= 2 * count:
        return np.argsort(-scores, axis=1, kind="stable")[:, :count]
    columns = np.argpartition(-scores, count, axis=1)[:, :count]
    order = np.argsort(-np.take_along_axis(scores, columns, axis=1), axis=1, kind="stable")
    return np.take_along_axis(columns, order, axis=1)


def tally(rows: Sequence[Collection[int]], width: int) -> csr_array:
    """A matrix that counts how often each row names each column."""
    bounds = np.cumsum([0, *map(len, rows)])
    columns = np.fromiter(chain.from_iterable(rows), np.int64, bounds[-1])
    return csr_array((np.ones(len(columns), np.float32), columns, bounds), (len(rows), width))


def run_sums(lengths: Sequence[int]) -> csr_array:
    """A matrix that sums consecutive runs of another's rows."""
    bounds = np.cumsum([0, *lengths])
    cells = (np.ones(bounds[-1], np.float32), np.arange(bounds[-1]), bounds)
    return csr_array(cells, (len(lengths), bounds[-1]))


def lottery(keys: Indices) -> Floats:
    """A number in [0, 1) for each key that looks random and never changes.

    A sample of the lowest numbers stays the same when other keys come and go.
    """
    mixed = keys.astype(np.uint64) + np.uint64(1)
    for multiplier in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9):
        mixed *= np.uint64(multiplier)
        mixed ^= mixed >> np.uint64(31)
    return (mixed >> np.uint64(11)) / 2.0**53


def sample(keys: Sequence[int], size: int) -> list[int]:
    """The keys that drew the lowest numbers in the `lottery`, lowest first."""
    array = np.asarray(keys, int)
    return array[np.argsort(lottery(array))[:size]].tolist()
