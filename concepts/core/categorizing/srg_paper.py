"""The paper's classifier: a document's graph is laid over each domain's master graph."""

from collections.abc import Sequence

import numpy as np

from concepts.core.building import paper
from concepts.core.categorizing.document import Document, View, feature_counts, memberships, reading
from concepts.core.graph import METHODS
from concepts.core.words import words_find
from thesaurus.core.progress import Progress


def views(documents: Sequence[Document], progress: Progress) -> list[View]:
    vertices = feature_counts(
        paper.vertices(words_find(document.text), METHODS["paper"]).tolist()
        for document in reading(documents, progress)
    )

    def score(examples: np.ndarray, labels: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """The paper gives no formula. A vertex votes for the master graph where it is most
        relevant: a whole vote if it is in no other, and less the closer the next one comes.
        """
        masters = vertices[examples].T @ memberships(labels)
        relevance = masters / np.maximum(masters.sum(axis=0), 1)  # or the largest always wins
        second, first = np.sort(relevance, axis=1)[:, -2:].T[..., None]
        votes = np.maximum(relevance - second, 0) / np.maximum(first, 1e-9)
        sizes = vertices[rows].sum(axis=1)[:, None]
        return vertices[rows] @ votes / np.sqrt(sizes + 1)

    return [View(score, 1)]
