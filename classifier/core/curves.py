"""Learning curves, as in Figures 2 and 3 of the paper: learn from a half, test on the other."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count, product
from typing import NamedTuple

import numpy as np

from classifier.core.arrays import Flags, Floats, Indices
from classifier.core.entities import DomainBrief, Entity
from classifier.core.lesson import Lesson, folds
from classifier.core.methods import METHODS
from classifier.core.options import SIMILARITIES, WEIGHTINGS, Options
from classifier.core.pool import Pool
from classifier.core.reports import Curve, Point
from thesaurus.core.progress import Progress

STAGE = "Drawing learning curves"
SIZES = (1, 2, 5, 10, 20, 50, 100)
SNIPPET_COUNTS = (0, 1, 2, 5, 10, 20)
SIZE_FOR_SNIPPETS = 20


class Curves(NamedTuple):
    by_method: list[Curve]
    by_ccl: list[Curve]
    by_snippets: list[Curve]


def curves_draw(
    pool: Pool,
    entities: Mapping[int, Entity],
    *,
    domains: Sequence[DomainBrief],
    examples: Mapping[int, Sequence[int]],
    progress: Progress,
) -> Curves:
    """MiniLM takes part only if `pool` uses it, and not by snippets: it reads two at most."""
    light = options = pool.options
    if METHODS[options.method].needs_minilm:
        light = replace(options, method="hybrid-fast")
    methods = {n: e for n, e in METHODS.items() if n == options.method or not e.needs_minilm}
    variants = list(product(WEIGHTINGS, SIMILARITIES))
    most = max(len(entities[key].snippets) for key in examples)
    snippet_counts = sorted({min(number, most) for number in SNIPPET_COUNTS})
    done, total = count(1), len(methods) + len(variants) + len(snippet_counts)

    def trials_of(pool: Pool) -> Trials:
        return Trials(Lesson.gather(pool, domains=domains, examples=examples))

    def light_trials(snippets: int) -> Trials:
        cut = Pool(light)
        cut.put(
            {k: replace(entities[k], snippets=entities[k].snippets[:snippets]) for k in examples}
        )
        return trials_of(cut)

    trials, by_method, by_ccl, points = light_trials(most), [], [], []
    for name, entry in methods.items():
        own = trials_of(pool) if entry.needs_minilm else trials
        by_method.append(own.curve(entry.title, replace(options, method=name)))
        progress(STAGE, next(done), total)
    for weighting, similarity in variants:
        variant = replace(options, method="ccl", weighting=weighting, similarity=similarity)
        by_ccl.append(trials.curve(f"{weighting}, {similarity}", variant))
        progress(STAGE, next(done), total)
    for number in snippet_counts:
        points.append(light_trials(number).point(number, light, SIZE_FOR_SNIPPETS))
        progress(STAGE, next(done), total)
    by_ccl.sort(key=lambda curve: -sum(point.f1 for point in curve.points))
    return Curves(by_method, by_ccl, [Curve(METHODS[light.method].title, points)])


class Trials:
    """Each half of a lesson's examples takes its turn as the test, unlabelled."""

    def __init__(self, lesson: Lesson) -> None:
        self._halves = [
            (replace(lesson.only(~test), unlabelled=lesson.examples[test]), lesson.labels[test])
            for test in folds(lesson.labels, 2)
        ]
        largest = int(self._halves[0][0].labels.sum(axis=0).max())
        self.sizes = [*(size for size in SIZES if size < largest * 0.8), largest][: len(SIZES)]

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
        first = np.concatenate(suggested)
        actual = actual_domains(labels, first)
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
