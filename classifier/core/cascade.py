"""Categorizes a large file once, and spends MiniLM only on the terms that need it.

Not for a thesaurus that is trained again and again: there every vector is made once and stored.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

from classifier.core.arrays import sample
from classifier.core.entities import DomainBrief, Entity, Route
from classifier.core.lesson import UNLABELLED
from classifier.core.methods import METHODS
from classifier.core.model import Acceptance
from classifier.core.options import Options
from classifier.core.pool import Pool
from classifier.core.training import train
from thesaurus.core.progress import Progress, no_progress

LARGE = 5000  # waiting terms; below this a first pass costs about as much as it saves
SETTLED = 0.93  # MiniLM hardly ever overturns a suggestion that is accepted with this confidence


class Answer(NamedTuple):
    domains: Sequence[int]
    """The first, then those suggested beside it."""
    confidence: float
    route: Route


def answers_find(
    entities: Mapping[int, Entity],
    *,
    domains: Sequence[DomainBrief],
    examples: Mapping[int, Sequence[int]],
    options: Options,
    progress: Progress = no_progress,
) -> tuple[dict[int, Answer], Acceptance]:
    """An answer for each of the entities that is no example."""

    def answered(waiting: list[int], options: Options) -> tuple[dict[int, Answer], Acceptance]:
        pool = Pool(options)
        pool.put({key: entities[key] for key in (*examples, *waiting)}, progress)
        model, made = train(
            pool, domains=domains, examples=examples, waiting=waiting, progress=progress
        )
        columns = made.ranked.tolist(), made.also.tolist(), made.confidences[:, 0].tolist()
        return {
            key: Answer([ranked[0], *compress(ranked, also)], confidence, route)
            for key, ranked, also, confidence, route in zip(
                waiting, *columns, made.routes, strict=True
            )
        }, model.acceptance

    waiting = [key for key in entities if key not in examples]
    if len(waiting) < LARGE or not METHODS[options.method].needs_minilm:
        return answered(waiting, options)
    first, _ = answered(waiting, replace(options, method="hybrid-fast"))
    unsure = {k for k, a in first.items() if a.route != Route.ACCEPT or a.confidence < SETTLED}
    # The second pass learns from the same fair sample as the first, not from hard terms alone.
    second, acceptance = answered(sorted(unsure.union(sample(waiting, UNLABELLED[1]))), options)
    return first | second, acceptance
