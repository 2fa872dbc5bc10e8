"""The paper's ways to weigh a lexicon's words (section 2.2). Every matrix is (lexicons, words)."""

import numpy as np
from scipy.sparse import csr_array

from classifier.core.arrays import Floats


def holders(lexicons: csr_array) -> Floats:
    """How many of the lexicons hold each word."""
    return np.bincount(lexicons.indices, minlength=lexicons.shape[1]).astype(np.float32)


def inverse_frequencies(lexicons: csr_array) -> Floats:
    """Smoothed, so that a word which no lexicon holds, or every one, still has a weight."""
    return 1 + np.log((1 + lexicons.shape[0]) / (1 + holders(lexicons)))


def refilled(matrix: csr_array, values: Floats) -> csr_array:
    return csr_array((values, matrix.indices, matrix.indptr), matrix.shape)


def rows_divided(matrix: csr_array, divisors: Floats) -> csr_array:
    spread = np.repeat(divisors.astype(np.float32), np.diff(matrix.indptr))
    return refilled(matrix, matrix.data / np.maximum(spread, 1e-12))


def words_scaled(matrix: csr_array, factors: Floats) -> csr_array:
    return refilled(matrix, matrix.data * factors[matrix.indices])


def squared_lengths(matrix: csr_array) -> Floats:
    return refilled(matrix, matrix.data**2).sum(axis=1)


def unit_tf_idf(word_counts: csr_array, idf: Floats) -> csr_array:
    """What linear models do best on: damped counts, and rows of length 1."""
    weights = words_scaled(refilled(word_counts, 1 + np.log(word_counts.data)), idf)
    return rows_divided(weights, np.sqrt(squared_lengths(weights)))
