"""One training: learn from the examples, and make a suggestion for every waiting term."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from classifier.core import static_vectors
from classifier.core.arrays import Flags, Floats, Indices
from classifier.core.calibration import Chances
from classifier.core.encoders import quantized
from classifier.core.entities import DomainBrief, Route
from classifier.core.learner import Learner
from classifier.core.lesson import Lesson
from classifier.core.model import Acceptance, Model
from classifier.core.pool import Pool
from classifier.core.priorities import priorities_find
from classifier.core.routing import EXAMPLES_PER_DOMAIN, Router
from classifier.core.topics import foreign_limit
from thesaurus.core.errors import InputError
from thesaurus.core.progress import Progress, no_progress

_CHUNK = 2048  # terms unpacked at once: few enough to stay in the processor's cache
_KEPT_WORDS = 12_000
_KEPT_EXAMPLES = 2000


@dataclass(frozen=True)
class Suggestions:
    """A row for each waiting term, in the order given."""

    ranked: Indices
    """(terms, at most 5): domains, best first."""
    confidences: Floats
    """The chance that each of those is right."""
    also: Flags
    """Which of those are suggested beside the first."""
    routes: Sequence[Route]
    priorities: Floats
    """From 0 to 1; the higher, the more a decision on the term would teach."""


def train(
    pool: Pool,
    *,
    domains: Sequence[DomainBrief],
    examples: Mapping[int, Sequence[int]],
    waiting: Sequence[int],
    background: Sequence[int] | None = None,
    spot_checks: Sequence[bool] = (),
    progress: Progress = no_progress,
) -> tuple[Model, Suggestions]:
    """Terms go by their keys in `pool`, and domains by their places in `domains`.

    An example with no domain is one of which a person said "none of these". `spot_checks` says
    whether each recently checked accepted term was right. `background` is a fair view of the
    terms that are no examples, for when the waiting ones are only the doubtful rest.
    """
    if not domains:
        raise InputError("There is nothing to sort terms into. Add a domain.")
    progress("Learning", 0, 1)
    lesson = Lesson.gather(
        pool, domains=domains, examples=examples, waiting=background or waiting, progress=progress
    )
    learner = Learner(lesson, pool.options)
    progress("Learning", 1, 1)

    parts = []
    for start in range(0, max(len(waiting), 1), _CHUNK):
        terms = pool.features(waiting[start : start + _CHUNK])
        parts.append((*learner.calibration.chances(learner.signals(terms)), terms.failed))
        progress("Categorizing", start + len(terms), len(waiting))
    *columns, failed = map(np.concatenate, zip(*parts, strict=True))
    chances = Chances(*columns)

    counts = np.bincount(np.fromiter(chain(*examples.values()), int), minlength=len(domains))
    limit = foreign_limit(learner.held_out.belonging, learner.unlabelled.belonging)
    router = Router(domains, counts, pool.options.target_precision, spot_checks, limit)
    routes, acceptance = router.route(chances, failed)
    queued = np.array([route is Route.REVIEW for route in routes], bool)
    priorities = priorities_find(
        pool,
        waiting,
        confidences=chances.confidences,
        untaught=counts[chances.ranked[:, 0]] < EXAMPLES_PER_DOMAIN,
        queued=queued,
    )
    suggestions = Suggestions(chances.ranked, chances.confidences, chances.also, routes, priorities)
    return _model(pool, lesson, learner, acceptance), suggestions


def _model(pool: Pool, lesson: Lesson, learner: Learner, acceptance: Acceptance) -> Model:
    domains = len(lesson.briefs)
    weights = learner.method.word_weights()
    words = []
    for start, end in pairwise(weights.indptr):
        top = (
            start + np.argsort(-weights.data[start:end])[: np.clip(_KEPT_WORDS // domains, 40, 600)]
        )
        shares = (weights.data[top] / weights.data[top[:1]]).astype(float).round(3).tolist()
        names = [pool.vocabulary.words[column] for column in weights.indices[top]]
        words.append(dict(zip(names, shares, strict=True)))
    directions = learner.method.directions_
    if directions is None:
        directions = np.zeros((domains, static_vectors.DIMENSIONS), np.float32)
    rows, example_domains = np.nonzero(lesson.labels[:_KEPT_EXAMPLES])
    return Model(
        acceptance=acceptance,
        languages=list(pool.options.languages),
        words=words,
        directions=static_vectors.unit(directions).astype(np.float16),
        example_keys=lesson.examples.keys[rows],
        example_domains=example_domains,
        example_vectors=quantized(lesson.examples.vectors[rows, : static_vectors.DIMENSIONS]),
    )
