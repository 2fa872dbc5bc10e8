"""Naive Bayes, and the complement naive Bayes of Rennie et al. (section 2.2 of the paper)."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.naive_bayes import ComplementNB, MultinomialNB

from classifier.core.arrays import Flags, Floats
from classifier.core.features import Features
from classifier.core.methods.base import WordMethod, WordTable


class NaiveBayes(WordMethod):
    estimator: type = MultinomialNB

    def learn(self, examples: Features, labels: Flags) -> None:
        domains = labels.shape[1]
        self.table_ = WordTable(examples.word_counts, domains)
        # One merged lexicon for each domain, so that an example may count toward several.
        merged = csr_array(labels.T.astype(np.float32)) @ examples.word_counts
        fitted = self.estimator().fit(self.table_.narrowed(merged), np.arange(domains))
        self.table_.weights = np.ascontiguousarray(fitted.feature_log_prob_.T, np.float32)
        self.log_priors_ = self.log_priors(labels)

    def log_priors(self, labels: Flags) -> Floats:
        return np.log(labels.sum(axis=0) / labels.sum())

    def raw_scores(self, terms: Features) -> Floats:
        return self.table_.products(terms.word_counts) + self.log_priors_

    def word_weights(self) -> csr_array:
        return self.table_.widened()


class ComplementNaiveBayes(NaiveBayes):
    estimator = ComplementNB

    def log_priors(self, labels: Flags) -> Floats:
        return -np.log1p(-labels.sum(axis=0) / (labels.sum() + 1))
