"""A linear support vector machine for each domain (section 2.2 of the paper)."""

import warnings

import numpy as np
from scipy.sparse import csr_array, vstack
from sklearn.svm import LinearSVC

from classifier.core.arrays import Flags, Floats
from classifier.core.features import Features
from classifier.core.methods.base import WordMethod, WordTable
from classifier.core.weighting import inverse_frequencies, unit_tf_idf


class LinearSVM(WordMethod):
    def learn(self, examples: Features, labels: Flags) -> None:
        self.idf_ = inverse_frequencies(examples.word_counts)
        self.table_ = WordTable(examples.word_counts, labels.shape[1])
        rows, domains = np.nonzero(labels)
        vectors = self.table_.narrowed(unit_tf_idf(examples.word_counts, self.idf_))[rows]
        # An empty example of no domain moves no hyperplane, and gives a lone domain a rival.
        vectors = vstack([vectors, csr_array((1, vectors.shape[1]))], "csr")
        vectors.indices, vectors.indptr = (
            a.astype(np.int32) for a in (vectors.indices, vectors.indptr)
        )
        machine = LinearSVC(fit_intercept=False, dual=True, tol=0.01, random_state=0)
        with warnings.catch_warnings(action="ignore"):  # it frets over domains of one example
            machine.fit(vectors, [*domains, -1])
        self.table_.weights = np.ascontiguousarray(machine.coef_[-labels.shape[1] :].T, np.float32)

    def raw_scores(self, terms: Features) -> Floats:
        return self.table_.products(unit_tf_idf(terms.word_counts, self.idf_))

    def word_weights(self) -> csr_array:
        return self.table_.widened()
