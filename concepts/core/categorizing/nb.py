"""The paper's baseline: multinomial naive Bayes on a document's words."""

import re
from collections.abc import Sequence

import numpy as np
from sklearn.naive_bayes import MultinomialNB

from concepts.core.categorizing.document import Document, View, feature_counts, reading
from thesaurus.core.progress import Progress

_WORD = re.compile(r"\w\w+")


def views(documents: Sequence[Document], progress: Progress) -> list[View]:
    counts = feature_counts(_WORD.findall(d.text.lower()) for d in reading(documents, progress))

    def score(examples: np.ndarray, labels: np.ndarray, rows: np.ndarray) -> np.ndarray:
        seen = counts[:, np.unique(counts[examples].indices)]
        if not seen.nnz:
            return np.zeros((len(rows), labels.max() + 1))
        logs = MultinomialNB().fit(seen[examples], labels).predict_joint_log_proba(seen[rows])
        # Words are not independent, so a long document is not as certain as its odds say.
        return logs / np.sqrt(seen[rows].sum(axis=1)[:, None] + 1)

    return [View(score, 1)]
