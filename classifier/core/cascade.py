"""Categorizes a large file once, and spends MiniLM only on the terms that need it.

Not for a thesaurus that is trained again and again: there every vector is made once and stored.
"""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

from classifier.core.arrays import sample
from classifier.core.entities import DomainBrief, Entity, Route
from classifier.core.methods import METHODS
from classifier.core.model import Acceptance
from classifier.core.options import Options
from classifier.core.pool import Pool
from classifier.core.training import train
from thesaurus.core.progress import Progress, no_progress

LARGE = 5000  # waiting terms; below this a first pass costs about as much as it saves
FAIR = 1500  # waiting terms to learn from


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

    def answered(
        pool: Pool, waiting: list[int], background: list[int] | None = None
    ) -> tuple[dict[int, Answer], Acceptance]:
        unread = {*examples, *waiting}.difference(pool)
        pool.put({key: entities[key] for key in sorted(unread)}, progress)
        model, made = train(
            pool,
            domains=domains,
            examples=examples,
            waiting=waiting,
            background=background,
            progress=progress,
        )
        columns = made.ranked.tolist(), made.also.tolist(), made.confidences[:, 0].tolist()
        return {
            key: Answer([ranked[0], *compress(ranked, also)], confidence, route)
            for key, ranked, also, confidence, route in zip(
                waiting, *columns, made.routes, strict=True
            )
        }, model.acceptance

    pool, waiting = Pool(options), [key for key in entities if key not in examples]
    if len(waiting) < LARGE or not METHODS[options.method].needs_minilm:
        return answered(pool, waiting)

    # Both passes learn from a fair sample, and not from hard terms alone.
    fair = sample(waiting, FAIR)
    pool.describe(domains, progress)  # loads MiniLM here, where a download can show its progress
    with ThreadPoolExecutor(1) as thread:  # MiniLM takes the cores that the first pass leaves idle
        reading = thread.submit(pool.put, {key: entities[key] for key in (*examples, *fair)})
        first, _ = answered(Pool(_hasty(options)), waiting, fair)
        reading.result()
    # A term that is out of topic has no right domain for MiniLM to find.
    unsure = [key for key, answer in first.items() if answer.route == Route.REVIEW]
    second, acceptance = answered(pool, sorted({*fair, *unsure}), fair)
    return first | second, acceptance


def _hasty(options: Options) -> Options:
    """What the first pass accepts gets no second look, so it is allowed half the errors."""
    target = (1 + options.target_precision) / 2
    return replace(options, method="hybrid-fast", target_precision=target)
