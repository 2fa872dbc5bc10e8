"""A fitted method, with what its held-out examples say about trusting it."""

import numpy as np

from classifier.core.calibration import Calibration, Signals
from classifier.core.features import Features
from classifier.core.lesson import Lesson
from classifier.core.methods import METHODS
from classifier.core.options import Options
from classifier.core.topics import Belonging


class Learner:
    def __init__(self, lesson: Lesson, options: Options) -> None:
        self.method = METHODS[options.method].load()(options).fit(lesson)
        self._belonging = Belonging(lesson)
        self.held_out = Signals(
            self.method.held_out_scores(lesson), self._belonging.held_out, lesson.examples.partial
        )
        outsiders = self.signals(lesson.outsiders)
        signals = Signals(*map(np.concatenate, zip(self.held_out, outsiders, strict=True)))
        labels = np.vstack([lesson.labels, np.zeros(outsiders.scores.shape, bool)])
        self.calibration = Calibration().fit(signals, labels, self.method.sharpness_)

    def signals(self, terms: Features) -> Signals:
        return Signals(self.method.scores(terms), self._belonging.of(terms.vectors), terms.partial)
