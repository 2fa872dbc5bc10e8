"""What every method offers, and what the paper's methods share."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from classifier.core.arrays import Flags, Floats, Indices
from classifier.core.features import Features
from classifier.core.lesson import Lesson, folds
from classifier.core.options import Options
from classifier.core.weighting import holders

_WEIGHT_CAP = 8_000_000  # of a dense table of words by domains


class Method(ABC):
    sharpness_: float
    """A first guess at the factor that turns scores into log-odds. Calibration refines it."""
    directions_: Floats | None = None
    """(domains, static dimensions): the meaning that speaks for each domain, if any is used."""

    def __init__(self, options: Options) -> None:
        self.options = options

    @abstractmethod
    def fit(self, lesson: Lesson) -> Self: ...

    @abstractmethod
    def scores(self, terms: Features) -> Floats:
        """(terms, domains); higher is likelier."""

    @abstractmethod
    def held_out_scores(self, lesson: Lesson) -> Floats:
        """`scores` of the fitted lesson's examples, each by a model that has not seen it."""

    @abstractmethod
    def word_weights(self) -> csr_array:
        """(domains, words): how much each word speaks for each domain."""


class WordMethod(Method):
    """A method of the paper: it sees lexicons and nothing else."""

    @abstractmethod
    def learn(self, examples: Features, labels: Flags) -> None:
        """Every domain has at least one example."""

    @abstractmethod
    def raw_scores(self, terms: Features) -> Floats:
        """The scores as the paper defines them."""

    def fit(self, lesson: Lesson) -> Self:
        self._learn_or_name(lesson)
        seen = self.scores(lesson.unlabelled if len(lesson.unlabelled) else lesson.briefs)
        self.sharpness_ = 1.5 / max(float(seen.std()), 1e-6)
        return self

    def scores(self, terms: Features) -> Floats:
        # Raw scores grow with a lexicon's size. Half of that is evidence, and half is noise.
        raw = self.raw_scores(terms)
        raw = raw - raw.mean(axis=1, keepdims=True)
        return raw / np.sqrt(np.maximum(raw.std(axis=1, keepdims=True), 1e-9))

    def held_out_scores(self, lesson: Lesson) -> Floats:
        scores = np.empty(lesson.labels.shape, np.float32)
        for held in folds(lesson.labels):
            method = type(self)(self.options)
            method._learn_or_name(lesson.only(~held))
            scores[held] = method.scores(lesson.examples[held])
        return scores

    def _learn_or_name(self, lesson: Lesson) -> None:
        """A domain's name and description stand in for examples until it has one."""
        bare = lesson.labels.sum(axis=0) == 0
        self.learn(
            Features.joined([lesson.examples, lesson.briefs[bare]]),
            np.vstack([lesson.labels, np.eye(len(bare), dtype=np.bool_)[bare]]),
        )


class WordTable:
    """Dense weights for the commonest words: all of them, unless there are hundreds of domains."""

    weights: Floats
    """(kept words, domains), for the method to fill in."""

    def __init__(self, lexicons: csr_array, domains: int) -> None:
        counts = holders(lexicons)
        size = min(np.count_nonzero(counts), _WEIGHT_CAP // domains)
        self._kept: Indices = np.sort(np.argsort(-counts, kind="stable")[: max(size, 1)])
        self._width, self._holders = lexicons.shape[1], counts[self._kept]

    def narrowed(self, lexicons: csr_array) -> csr_array:
        return lexicons[:, self._kept]

    def products(self, lexicons: csr_array) -> Floats:
        return self.narrowed(lexicons) @ self.weights

    def widened(self) -> csr_array:
        """Each domain's weights where they lie above the other domains', for every word."""
        lead = self.weights
        if lead.shape[1] > 1:
            lead = lead - lead.mean(axis=1, keepdims=True)
        # A word that two terms hold can have a fine weight, but it has not decided much.
        kept = csr_array(np.maximum(lead, 0).T * np.log1p(self._holders))
        cells = kept.data, self._kept[kept.indices], kept.indptr
        return csr_array(cells, (kept.shape[0], self._width))
