"""The two learners that the better methods blend: one for sparse features, one for vectors."""

import numpy as np
from scipy.sparse import csr_array, csr_matrix, diags_array
from scipy.special import softmax
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC
from sklearn.utils import compute_sample_weight

from classifier.core.static_vectors import Vectors, unit
from concepts.core.categorizing.document import View, memberships

_SVM_WEIGHT = 3
_GUESS = 0.3  # what a guessed domain counts for, beside an example's


def features_view(features: csr_array) -> View:
    """A linear SVM on features scaled by their naive Bayes log-count ratios.

    After Wang and Manning, "Baselines and Bigrams". The ratios are then counted again with the
    guesses for the other documents, which steadies them where examples are few.
    """
    shared = np.flatnonzero(features.sign().sum(axis=0) > 1)  # the rest can tell nothing
    features = features[:, shared]

    def score(examples: np.ndarray, labels: np.ndarray, rows: np.ndarray) -> np.ndarray:
        known, unknown = features[examples], features[rows]
        if not known.nnz:
            return np.zeros((len(rows), labels.max() + 1))
        counts = known.sign().T @ memberships(labels)
        guesses = softmax(_SVM_WEIGHT * _svm_scores(known, labels, unknown, counts), axis=1)
        return _svm_scores(known, labels, unknown, counts + _GUESS * (unknown.sign().T @ guesses))

    return View(score, _SVM_WEIGHT)


def vectors_view(vectors: Vectors) -> View:
    """Ridge regression, which carries over from an example's words to words of like meaning."""

    def score(examples: np.ndarray, labels: np.ndarray, rows: np.ndarray) -> np.ndarray:
        centre = vectors[examples].mean(axis=0)
        known, targets = unit(vectors[examples] - centre), 2 * memberships(labels) - 1
        ridge = Ridge(alpha=2).fit(known, targets, compute_sample_weight("balanced", labels))
        return ridge.predict(unit(vectors[rows] - centre))

    return View(score, 1.5)


def _svm_scores(
    known: csr_array, labels: np.ndarray, unknown: csr_array, counts: np.ndarray
) -> np.ndarray:
    """Each domain against the rest. `counts` is (features, domains)."""
    totals = counts.sum(axis=1)

    def margins(domain: int) -> np.ndarray:
        # Smoothed in proportion, or every rare feature would seem to tell for a small domain.
        share = (counts[:, domain].sum() + 1) / (totals.sum() + 2)
        inside = counts[:, domain] / share + 2
        outside = (totals - counts[:, domain]) / (1 - share) + 2
        ratios = diags_array(np.log(inside / outside))
        svm = LinearSVC(C=2, class_weight="balanced", tol=1e-2, random_state=0)
        svm.fit(_scaled(known, ratios), labels == domain)
        return svm.decision_function(_scaled(unknown, ratios))

    if counts.shape[1] == 2:
        return np.outer(margins(1), [-1, 1])
    return np.column_stack([margins(domain) for domain in range(counts.shape[1])])


def _scaled(features: csr_array, ratios: csr_array) -> csr_matrix:
    scaled = features @ ratios
    # Rebuilt as a matrix, which narrows the indices to the 32 bits that liblinear takes.
    return normalize(csr_matrix((scaled.data, scaled.indices, scaled.indptr), scaled.shape))
