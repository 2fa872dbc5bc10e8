"""Whether a term belongs to any of the domains at all."""

import numpy as np
from scipy.sparse import csr_array

from classifier.core.arrays import Floats
from classifier.core.lesson import Lesson
from classifier.core.static_vectors import unit

NEIGHBOUR_SHARE = 0.7
MOST_LIFT = 0.3
OUTSIDER_WEIGHT = 2
LIMITS = (0.55, 0.6, 0.65, 0.7, 0.75)
FALSE_ALARMS = 0.3  # the share of out-of-topic terms that may be expected to be natives
_ENOUGH_EXAMPLES = 10


class Belonging:
    """1 for a term as close to a domain as a typical example is; 0 for a stranger.

    One term's closeness is noisy. But an odd term of a domain has neighbours that fit in, and a
    foreign term has foreign neighbours, so theirs counts for more than its own.
    """

    def __init__(self, lesson: Lesson) -> None:
        prototypes = lesson.prototypes
        self._outside = unit(prototypes.centred(lesson.outsiders.vectors).sum(axis=0))
        held_out = prototypes.held_out_likeness()
        self._typical = 0.0
        if len(held_out) >= _ENOUGH_EXAMPLES:
            self._typical = float(np.median(held_out.max(axis=1)))
        own = np.r_[
            self._own(prototypes.examples, held_out),
            self._own(prototypes.unlabelled, prototypes.likeness(prototypes.unlabelled)),
        ]
        self._known = _blend(own, lesson.neighbours, own)

    def of(self, vectors: Floats, likeness: Floats, neighbours: csr_array) -> Floats:
        """From centred vectors, their likeness to each domain, and `Lesson.neighbours_of` them."""
        return _blend(self._own(vectors, likeness), neighbours, self._known)

    def _own(self, vectors: Floats, likeness: Floats) -> Floats:
        if self._typical < 0.05:  # nothing to measure against
            return np.ones(len(likeness))
        best = likeness.max(axis=1)
        # The terms that people put in no domain act as one more domain, which counts against.
        rival = vectors @ self._outside
        return (best - OUTSIDER_WEIGHT * np.maximum(rival - best.clip(0), 0)) / self._typical


def foreign_limit(examples: Floats, waiting: Floats) -> float:
    """The belonging under which a term is out of topic.

    It rises where far more of the waiting terms lie under it than of the held-out examples,
    since the excess can only be foreign.
    """

    def is_crowded(limit: float) -> bool:
        expected = (np.count_nonzero(examples < limit) + 1) / (len(examples) + 1) * len(waiting)
        return bool(expected < FALSE_ALARMS * np.count_nonzero(waiting < limit))

    return max(filter(is_crowded, LIMITS), default=LIMITS[0])


def _blend(own: Floats, neighbours: csr_array, theirs: Floats) -> Floats:
    # A lone stranger has only natives for neighbours, so they can lift it only so far.
    lift = neighbours @ theirs - neighbours.sum(axis=1) * own
    return own + np.minimum(NEIGHBOUR_SHARE * lift, MOST_LIFT)
