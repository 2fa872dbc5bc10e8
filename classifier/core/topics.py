"""Whether a term belongs to any of the domains at all."""

import numpy as np

from classifier.core.arrays import Floats
from classifier.core.lesson import Lesson

FOREIGN = 0.5
DOUBTFUL = 0.65
_ENOUGH_EXAMPLES = 10


class Belonging:
    """1 for a term as close to a domain as a typical example is; 0 for a stranger."""

    def __init__(self, lesson: Lesson) -> None:
        self._prototypes = lesson.prototypes
        likeness = self._prototypes.held_out_likeness()
        self._typical = 0.0
        if len(likeness) >= _ENOUGH_EXAMPLES and likeness.shape[1] > 1:
            self._typical = float(np.median(likeness.max(axis=1)))
        self.held_out = self._relative(likeness)

    def of(self, vectors: Floats) -> Floats:
        return self._relative(self._prototypes.likeness(vectors))

    def _relative(self, likeness: Floats) -> Floats:
        if self._typical < 0.05:
            return np.ones(len(likeness))
        return likeness.max(axis=1) / self._typical
