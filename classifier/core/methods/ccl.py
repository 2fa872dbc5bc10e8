"""Class Context Lexicons, the method that the paper proposes (section 2.2)."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from classifier.core import weighting
from classifier.core.arrays import Flags, Floats
from classifier.core.features import Features
from classifier.core.methods.base import WordMethod

_TINY = 1e-9  # keeps identical lexicons, and empty ones, from dividing by zero


class Lexicons(NamedTuple):
    word_counts: csr_array
    snippet_counts: csr_array
    snippets: Floats


class ClassContextLexicons(WordMethod):
    """A domain's lexicon is the sum of its examples', and owes nothing to any other domain."""

    def learn(self, examples: Features, labels: Flags) -> None:
        members = csr_array(labels.T.astype(np.float32))
        self.lexicons_ = Lexicons(
            members @ examples.word_counts,
            members @ examples.snippet_counts,
            members @ examples.snippets,
        )
        self.idf_ = weighting.inverse_frequencies(examples.word_counts)
        # The paper leaves a word that is in no class undefined; it counts as being in one.
        self.icf_ = 1 / np.maximum(weighting.holders(self.lexicons_.word_counts), 1)
        self.profiles_ = self.weighted(self.lexicons_)
        self._by_word = self.profiles_.T.tocsr()

    def weighted(self, lexicons: Lexicons | Features) -> csr_array:
        counts = lexicons.word_counts
        match self.options.weighting:
            case "binary":
                return weighting.refilled(counts, np.ones_like(counts.data))
            case "tf":
                return _shares(counts)
            case "tf-idf":
                return weighting.words_scaled(_shares(counts), self.idf_)
            case _:
                shares = weighting.rows_divided(lexicons.snippet_counts, lexicons.snippets)
                return weighting.words_scaled(shares, self.icf_)

    def raw_scores(self, terms: Features) -> Floats:
        entities = self.weighted(terms)
        products = (entities @ self._by_word).toarray().astype(np.float64)
        own = weighting.squared_lengths(entities)[:, None]
        theirs = weighting.squared_lengths(self.profiles_)
        squared_distances = np.maximum(own - 2 * products + theirs, _TINY)
        match self.options.similarity:
            case "euclidean":
                return 1 / np.sqrt(squared_distances)
            case "cosine":
                return products / np.maximum(np.sqrt(own * theirs), _TINY)
            case _:
                return products / squared_distances

    def word_weights(self) -> csr_array:
        return self.profiles_


def _shares(counts: csr_array) -> csr_array:
    return weighting.rows_divided(counts, counts.sum(axis=1))
