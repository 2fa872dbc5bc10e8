"""A fitted method, with what its held-out examples say about trusting it."""

import numpy as np

from classifier.core.arrays import Floats, Indices
from classifier.core.calibration import Calibration, Signals
from classifier.core.features import Features
from classifier.core.lesson import Lesson
from classifier.core.methods import METHODS
from classifier.core.options import Options
from classifier.core.topics import LIMITS, Belonging


class Learner:
    def __init__(self, lesson: Lesson, options: Options) -> None:
        self.lesson = lesson
        self.method = METHODS[options.method].load()(options).fit(lesson)
        self._belonging = Belonging(lesson)
        self.held_out = self._signals(
            lesson.examples,
            scores=self.method.held_out_scores(lesson),
            vectors=lesson.prototypes.examples,
            likeness=lesson.prototypes.held_out_likeness(),
        )
        # An outsider counts as an error only if it would not have been found out of topic.
        outsiders = self.signals(lesson.outsiders)
        outsiders = Signals(*(part[outsiders.belonging >= LIMITS[0]] for part in outsiders))
        signals = Signals(*map(np.concatenate, zip(outsiders, self.held_out, strict=True)))
        labels = np.vstack([np.zeros(outsiders.scores.shape, bool), lesson.labels])
        self.unlabelled = self.signals(lesson.unlabelled)
        self.calibration = Calibration().fit(
            signals, labels, waiting=self.unlabelled, sharpness=self.method.sharpness_
        )

    def signals(self, terms: Features) -> Signals:
        vectors = self.lesson.prototypes.centred(terms.vectors)
        likeness = self.lesson.prototypes.likeness(vectors)
        return self._signals(terms, self.method.scores(terms), vectors, likeness)

    def _signals(
        self, terms: Features, scores: Floats, vectors: Floats, likeness: Floats
    ) -> Signals:
        prototypes, neighbours = self.lesson.prototypes, self.lesson.neighbours_of(terms)
        by_name = vectors @ prototypes.names.T
        by_neighbours = neighbours[:, : len(prototypes.labels)] @ prototypes.labels
        first = scores.argmax(axis=1)
        return Signals(
            scores=scores,
            support=_lead(likeness, first) + _lead(by_name, first) + _lead(by_neighbours, first),
            belonging=self._belonging.of(vectors, likeness, neighbours),
            thin=terms.partial | (terms.snippets == 1),
            namesakes=by_name.argmax(axis=1),
        )


def _lead(opinion: Floats, domains: Indices) -> Floats:
    """By how much each row puts its domain ahead of all others."""
    if opinion.shape[1] == 1:
        return np.zeros(len(opinion))
    chosen = np.arange(opinion.shape[1]) == domains[:, None]
    return opinion[chosen] - np.where(chosen, -np.inf, opinion).max(axis=1)
