"""Vectors and words together, learnt from examples and from the waiting terms themselves.

Prototypes are good from a few examples but soon level off; a linear model is the reverse. So the
prototypes guess the domains of the waiting terms, and a ridge regression learns from the examples
and, at a fraction of the weight, from those guesses. As examples come, they outweigh the guesses
little by little: there is no point at which one model hands over to the other.
"""

from typing import Self

import numpy as np
from scipy.linalg import cho_factor, lapack, solve
from scipy.sparse import csr_array, vstack

from classifier.core import static_vectors
from classifier.core.arrays import Floats
from classifier.core.features import Features
from classifier.core.lesson import Lesson, folds
from classifier.core.methods.base import Method, WordTable
from classifier.core.weighting import inverse_frequencies, unit_tf_idf

EXAMPLE_NOISE = 0.6  # the ridge penalty: how far the fit may stray from a person's label
GUESS_NOISE = 6.0
WORD_WEIGHT = 1.0  # of words against vectors
ROW_CAP = 4500  # the fit is cubic in its rows
FOLDS = 5


class Hybrid(Method):
    sharpness_ = 9.0

    def fit(self, lesson: Lesson) -> Self:
        self.prototypes_ = prototypes = lesson.prototypes
        self._taught = taught = min(len(lesson.labels), ROW_CAP - 500)
        unlabelled = lesson.unlabelled[np.arange(min(len(lesson.unlabelled), ROW_CAP - taught))]
        self._unlabelled = prototypes.centred(unlabelled.vectors)
        domains = len(lesson.briefs)

        parts = lesson.examples.word_counts[:taught], lesson.briefs.word_counts
        counts = vstack([*parts, unlabelled.word_counts], "csr")
        self.idf_ = inverse_frequencies(counts)
        self.table_ = WordTable(counts, domains)
        words = self.table_.narrowed(unit_tf_idf(counts, self.idf_))
        vectors = np.vstack([prototypes.examples[:taught], prototypes.names, self._unlabelled])
        noise = np.repeat([EXAMPLE_NOISE, GUESS_NOISE], [taught + domains, len(unlabelled)])
        likeness = vectors @ vectors.T + WORD_WEIGHT * (words @ words.T).toarray()
        self._inverse = _inverted(likeness, noise)

        self._known = np.vstack([prototypes.labels[:taught], np.eye(domains, dtype=np.float32)])
        duals = self._inverse @ self._targets(prototypes.guesses(self._unlabelled))
        self.vector_weights_ = vectors.T @ duals
        self.table_.weights = WORD_WEIGHT * (words.T @ duals)
        self.directions_ = self.vector_weights_[: static_vectors.DIMENSIONS].T
        return self

    def scores(self, terms: Features) -> Floats:
        by_words = self.table_.products(unit_tf_idf(terms.word_counts, self.idf_))
        return self.prototypes_.centred(terms.vectors) @ self.vector_weights_ + by_words

    def held_out_scores(self, lesson: Lesson) -> Floats:
        """Ridge regression needs no refitting to leave rows out; only the guesses are made anew."""
        scores = np.empty(lesson.labels.shape, np.float32)
        beyond = np.arange(self._taught, len(scores))
        scores[beyond] = self.scores(lesson.examples[beyond])
        for fold in folds(lesson.labels[: self._taught], FOLDS):
            held = np.flatnonzero(fold)
            targets = self._targets(self.prototypes_.guesses(self._unlabelled, without=held))
            rows = self._inverse[held]
            scores[held] = targets[held] - solve(rows[:, held], rows @ targets, assume_a="pos")
        return scores

    def word_weights(self) -> csr_array:
        return self.table_.widened()

    def _targets(self, guesses: Floats) -> Floats:
        targets = np.vstack([self._known, guesses])
        return targets - 1 / max(targets.shape[1], 2)


def _inverted(likeness: Floats, noise: Floats) -> Floats:
    likeness[np.diag_indices_from(likeness)] += noise
    factor, _ = cho_factor(likeness.T, overwrite_a=True, check_finite=False)
    half = np.triu(lapack.spotri(factor, overwrite_c=True)[0])
    return half + np.triu(half, 1).T
