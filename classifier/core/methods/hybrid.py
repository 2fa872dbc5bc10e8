"""Vectors and words together, learnt from the examples and from the waiting terms themselves.

Prototypes are good from a few examples but soon level off; a linear model is the reverse. So the
prototypes guess the domains of the waiting terms, and a ridge regression learns from the examples
and, at a tenth of the weight, from those guesses, which it then revises. Examples outweigh guesses
little by little, so there is no point at which one model hands over to the other. Last, each term
leans toward the domains of its nearest neighbours.
"""

from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array, vstack

from classifier.core import static_vectors
from classifier.core.arrays import Floats, Indices, softmax
from classifier.core.features import Features
from classifier.core.lesson import Lesson, folds
from classifier.core.methods.base import Method, WordTable
from classifier.core.ridge import Ridge
from classifier.core.weighting import inverse_frequencies, unit_tf_idf
from thesaurus.core.language import is_foreign

EXAMPLE_NOISE = 0.6  # the ridge penalty: how far the fit may stray from a person's label
GUESS_NOISE = 6.0
REVISIONS = 3
FIRST_GUESS_SHARE = 0.25  # kept in every revision, or large domains swallow small ones
NEIGHBOUR_ODDS = 2.5  # in log-odds, when all neighbours agree
MANY_DOMAINS = 40  # from here on revisions are slow, and gain nothing
FOREIGN_WORDS = 3  # how much more words count where the vectors, being English, say less
FITTED_EXAMPLES = 3600  # the fit is cubic in its rows


class _Solution(NamedTuple):
    weights: Floats
    """For each row of the regression: fitted examples, unlabelled terms, domain names."""
    predictions: Floats
    beliefs: Floats
    """The chances of each domain, for each of the lesson's examples and unlabelled terms."""


class Hybrid(Method):
    sharpness_ = 0.7

    def fit(self, lesson: Lesson) -> Self:
        self._lesson, prototypes = lesson, lesson.prototypes
        domains, unlabelled = len(lesson.briefs), lesson.unlabelled
        self._fitted = fitted = min(len(lesson.labels), FITTED_EXAMPLES)
        self._guessed = slice(fitted, fitted + len(unlabelled))
        # Targets lie between 0 and 1; this scale makes the predictions roughly log-odds.
        self._scale = 3 + 3.3 * float(np.log(domains))

        parts = lesson.examples.word_counts[:fitted], unlabelled.word_counts
        counts = vstack([*parts, lesson.briefs.word_counts], "csr")
        self._idf, self._table = inverse_frequencies(counts), WordTable(counts, domains)
        words = self._table.narrowed(unit_tf_idf(counts, self._idf))
        vectors = np.vstack([prototypes.examples[:fitted], prototypes.unlabelled, prototypes.names])
        noise = np.full((len(vectors), 1), EXAMPLE_NOISE, np.float32)
        noise[self._guessed] = GUESS_NOISE
        word_share = FOREIGN_WORDS if is_foreign(self.options.languages[0], "en") else 1
        products = (words @ words.T * word_share).toarray()
        products += vectors @ vectors.T
        self._ridge = Ridge(products, noise[:, 0])

        weights, predictions, self._beliefs = self._solve(left_out=np.arange(0))
        self._vector_weights = vectors.T @ weights
        self._table.weights = words.T @ weights * word_share
        self.directions_ = self._vector_weights[: static_vectors.DIMENSIONS].T
        self._guessed_scores = predictions[self._guessed]
        return self

    def scores(self, terms: Features) -> Floats:
        scores = self._lesson.prototypes.centred(terms.vectors) @ self._vector_weights
        scores += self._table.products(unit_tf_idf(terms.word_counts, self._idf))
        # The guess about a term is no evidence about that same term.
        keys = self._lesson.unlabelled.keys
        _, rows, places = np.intersect1d(terms.keys, keys, return_indices=True)
        scores[rows] = self._guessed_scores[places]
        return scores + NEIGHBOUR_ODDS * (self._lesson.neighbours_of(terms) @ self._beliefs)

    def held_out_scores(self, lesson: Lesson) -> Floats:
        scores = np.empty(lesson.labels.shape, np.float32)
        beyond = np.arange(self._fitted, len(scores))
        scores[beyond] = self.scores(lesson.examples[beyond])
        for fold in folds(lesson.labels[: self._fitted]):
            held = np.flatnonzero(fold)
            _, predictions, beliefs = self._solve(left_out=held)
            scores[held] = predictions[held] + NEIGHBOUR_ODDS * (lesson.neighbours[held] @ beliefs)
        return scores

    def word_weights(self) -> csr_array:
        return self._table.widened()

    def _solve(self, left_out: Indices) -> _Solution:
        """Learn as if the examples `left_out` had no labels."""
        lesson, solver = self._lesson, self._ridge.without(left_out)
        labels, domains = lesson.prototypes.labels, len(lesson.briefs)
        first = guesses = lesson.prototypes.guesses(without=left_out)
        beliefs = np.vstack([labels / labels.sum(axis=1, keepdims=True), first])
        unknown = np.r_[left_out, len(labels) : len(beliefs)]
        neighbours = lesson.neighbours[unknown]
        for _ in range(1 + REVISIONS * (domains < MANY_DOMAINS)):
            targets = np.vstack(
                [labels[: self._fitted], guesses, np.eye(domains, dtype=np.float32)]
            )
            weights, predictions = solver.solve(self._scale * (targets - 1 / max(domains, 2)))
            own = predictions[np.r_[left_out, self._guessed]]
            beliefs[unknown] = softmax(own)
            beliefs[unknown] = softmax(own + NEIGHBOUR_ODDS * (neighbours @ beliefs))
            guesses = FIRST_GUESS_SHARE * first + (1 - FIRST_GUESS_SHARE) * beliefs[len(labels) :]
        return _Solution(weights, predictions, beliefs)
