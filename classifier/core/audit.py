"""Finds examples that the other examples firmly place elsewhere."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from classifier.core.calibration import Signals
from classifier.core.entities import DomainBrief
from classifier.core.learner import Learner
from classifier.core.lesson import Lesson, stratified
from classifier.core.pool import Pool
from thesaurus.core.chunks import chunks

SURE = 0.6
"""The least confidence in the other domain."""
UNLIKELY = 0.01
"""The most confidence in the domain that the example has."""
_FEWEST = 3  # with fewer examples in its domain, leaving one out says more about the domain


@dataclass(frozen=True, slots=True)
class Misfiled:
    key: int
    domain: int
    """Where it seems to belong."""
    confidence: float


def misfiled_find(
    pool: Pool, *, domains: Sequence[DomainBrief], examples: Mapping[int, Sequence[int]]
) -> list[Misfiled]:
    """First those whose own domain is least likely beside the other."""
    if len(domains) < 2 or not any(map(len, examples.values())):
        return []
    lesson = Lesson.gather(pool, domains=domains, examples=examples)
    learner = Learner(lesson, pool.options)
    sizes = lesson.labels.sum(axis=0)

    def unseen() -> Iterator[tuple[list[int], Signals]]:
        yield lesson.examples.keys.tolist(), learner.held_out
        for keys in chunks(stratified(examples)[len(lesson.examples.keys) :].tolist()):
            yield keys, learner.signals(pool.features(keys))

    found: dict[Misfiled, float] = {}
    for keys, signals in unseen():
        chances = learner.calibration.chances(signals)
        rows = zip(keys, chances.ranked.tolist(), chances.confidences.tolist(), strict=True)
        for key, ranked, confidences in rows:
            given = list(examples[key])
            own = sum(c for domain, c in zip(ranked, confidences, strict=True) if domain in given)
            if confidences[0] >= SURE and own <= UNLIKELY and sizes[given].min() >= _FEWEST:
                odds = confidences[0] / (own + UNLIKELY / 10)
                found[Misfiled(key, ranked[0], confidences[0])] = odds
    return sorted(found, key=lambda misfiled: -found[misfiled])
