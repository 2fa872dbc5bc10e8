"""Learning curves, as in Figures 2 and 3 of the paper: learn from a half, test on the other."""

from dataclasses import replace

import numpy as np

from classifier.core.arrays import Flags, Floats, Indices
from classifier.core.lesson import Lesson, folds
from classifier.core.methods import METHODS
from classifier.core.options import Options
from classifier.core.reports import Curve, Point

SIZES = (1, 2, 5, 10, 20, 50, 100)


class Trials:
    """Each half of a lesson's examples takes its turn as the test, unlabelled."""

    def __init__(self, lesson: Lesson) -> None:
        self._halves = [
            (replace(lesson.only(~test), unlabelled=lesson.examples[test]), lesson.labels[test])
            for test in folds(lesson.labels, 2)
        ]
        largest = int(self._halves[0][0].labels.sum(axis=0).max())
        self.sizes = [size for size in SIZES if size < largest * 0.8] + [largest]
        self.sizes = self.sizes[: len(SIZES)]

    def curve(self, name: str, options: Options) -> Curve:
        return Curve(name, [self.point(size, options, size) for size in self.sizes])

    def point(self, x: int, options: Options, size: int) -> Point:
        """The figures from at most `size` examples a domain."""
        suggested = []
        for lesson, _ in self._halves:
            first = (lesson.labels & (lesson.labels.cumsum(axis=0) <= size)).sum(axis=1) > 0
            method = METHODS[options.method].load()(options).fit(lesson.only(first))
            suggested.append(method.scores(lesson.unlabelled).argmax(axis=1))
        labels = np.vstack([labels for _, labels in self._halves])
        first, actual = np.concatenate(suggested), actual_domains(labels, np.concatenate(suggested))
        f1 = figures_by_domain(actual, first, labels.shape[1])[2][labels.any(axis=0)]
        return Point(x, round(float(f1.mean()), 4), round(float((first == actual).mean()), 4))


def actual_domains(labels: Flags, suggested: Indices) -> Indices:
    """One domain for each example. Of several, the suggested one counts, if it is among them."""
    return np.where(labels[np.arange(len(labels)), suggested], suggested, labels.argmax(axis=1))


def figures_by_domain(actual: Indices, suggested: Indices, domains: int) -> Floats:
    """Three rows: precision, recall and F1."""
    right, due, given = (
        np.bincount(places, minlength=domains)
        for places in (actual[actual == suggested], actual, suggested)
    )
    return right / np.maximum([given, due, (given + due) / 2], 1)
