"""Small array idioms that the graph methods share."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array

T = TypeVar("T", bound=Hashable)


def numbered(items: Iterable[T]) -> tuple[list[T], np.ndarray]:
    """The distinct items in order of first appearance, and each item's place among them."""
    numbers: dict[T, int] = {}
    places = np.array([numbers.setdefault(item, len(numbers)) for item in items], int)
    return list(numbers), places


def incidence(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """How often each row number is paired with each column number."""
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape)


def best_of_each(groups: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The index of the highest score in each group, in order of group. The first wins a tie."""
    ranked = np.lexsort((-scores, groups))
    return ranked[np.diff(groups[ranked], prepend=-1) != 0]


def spans(starts: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For rows stored end to end, as in a CSR matrix: each entry's row, and where it is stored."""
    lengths = starts[rows + 1] - starts[rows]
    shifts = starts[rows] - (np.cumsum(lengths) - lengths)
    return np.repeat(rows, lengths), np.arange(lengths.sum()) + np.repeat(shifts, lengths)
