"""Measures how well a thesaurus's own examples can be learnt."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from classifier.core.arrays import Flags, Floats, Indices
from classifier.core.curves import STAGE, actual_domains, curves_draw, figures_by_domain
from classifier.core.entities import DomainBrief, Entity
from classifier.core.learner import Learner
from classifier.core.lesson import Lesson, stratified
from classifier.core.options import Options
from classifier.core.pool import Pool, VectorStore
from classifier.core.reports import Confusion, DomainFigures, Report, Tradeoff
from thesaurus.core.errors import InputError
from thesaurus.core.progress import Progress, no_progress

FEWEST_EXAMPLES = 10
_VALIDATED = 4000
_IN_CURVES = 1600


def evaluation_keys(examples: Mapping[int, Sequence[int]]) -> list[int]:
    """The examples that `evaluate` looks at; it needs the entities of no others."""
    placed = [chosen for chosen in examples.values() if len(chosen)]
    if len(placed) < FEWEST_EXAMPLES or len({chosen[0] for chosen in placed}) < 2:
        raise InputError(
            f"Measuring quality takes {FEWEST_EXAMPLES} examples or more, from at least 2 domains."
        )
    return stratified(examples)[:_VALIDATED].tolist()


def evaluate(
    entities: Mapping[int, Entity],
    *,
    domains: Sequence[DomainBrief],
    examples: Mapping[int, Sequence[int]],
    options: Options,
    store: VectorStore | None = None,
    progress: Progress = no_progress,
) -> Report:
    keys = evaluation_keys(examples)
    pool = Pool(options, store)
    pool.put({key: entities[key] for key in keys}, progress)
    progress(STAGE, 0, 1)
    lesson = Lesson.gather(pool, domains=domains, examples={key: examples[key] for key in keys})
    learner = Learner(lesson, options)
    chances = learner.calibration.chances(learner.held_out)
    suggested = chances.ranked[:, 0]
    actual = actual_domains(lesson.labels, suggested)

    in_curves = {key: examples[key] for key in keys[:_IN_CURVES]}
    curves = curves_draw(pool, entities, domains=domains, examples=in_curves, progress=progress)
    return Report(
        method=options.method,
        examples=len(keys),
        accuracy=round(float((actual == suggested).mean()), 4),
        domains=_domain_figures(domains, lesson.labels, actual, suggested),
        confusion=_confusion(lesson.examples.keys, actual, suggested),
        tradeoff=_tradeoff(chances.confidences[:, 0], actual == suggested),
        **curves._asdict(),
    )


def _domain_figures(
    domains: Sequence[DomainBrief], labels: Flags, actual: Indices, suggested: Indices
) -> list[DomainFigures]:
    figures = figures_by_domain(actual, suggested, len(domains)).T.round(4).tolist()
    return [
        DomainFigures(domain.name, size, *own)
        for domain, size, own in zip(domains, labels.sum(axis=0).tolist(), figures, strict=True)
    ]


def _confusion(keys: Indices, actual: Indices, suggested: Indices) -> list[Confusion]:
    cells = defaultdict(list)
    for key, row, column in np.column_stack([keys, actual, suggested]).tolist():
        cells[row, column].append(key)
    return [Confusion(row, column, sorted(own)) for (row, column), own in sorted(cells.items())]


def _tradeoff(confidences: Floats, right: Flags) -> list[Tradeoff]:
    order = np.argsort(-confidences, kind="stable")
    counts = np.unique(np.ceil(np.arange(1, 21) * len(order) / 20).astype(int))
    columns = counts / len(order), right[order].cumsum()[counts - 1] / counts
    rows = np.column_stack([*columns, confidences[order][counts - 1]])
    return [Tradeoff(*row) for row in rows.round(4).tolist()]
