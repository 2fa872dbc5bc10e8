"""What the methods are given, and what they give back."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from concepts.core.arrays import incidence, numbered
from concepts.core.graph import Graph
from thesaurus.core.progress import Progress


class Document(NamedTuple):
    text: str
    graph: Graph | None = None  # one already built, with any corrections, for `srg` to use


class View(NamedTuple):
    """One way to look at the documents. A method has one or more, whose scores are blended."""

    score: Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
    """From the examples' rows, their domains and other rows: (other rows, domains) scores."""
    weight: float
    """Log odds per unit of score, until held-out examples show otherwise."""


def reading(documents: Sequence[Document], progress: Progress) -> Iterator[Document]:
    for done, document in enumerate(documents, start=1):
        yield document
        progress("Reading documents", done, len(documents))


def feature_counts(rows: Iterable[Sequence[Hashable]]) -> csr_array:
    """A row for each document, and a column for each distinct feature."""
    lengths = []

    def features() -> Iterator[Hashable]:
        for row in rows:
            lengths.append(len(row))
            yield from row

    distinct, columns = numbered(features())
    owners = np.repeat(np.arange(len(lengths)), lengths)
    return incidence(owners, columns, (len(lengths), len(distinct)))


def memberships(labels: np.ndarray) -> np.ndarray:
    """(documents, domains): 1 for a document's own domain."""
    return np.eye(labels.max() + 1)[labels]
