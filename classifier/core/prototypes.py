"""Each domain as one direction among the vectors, from its name and its examples."""

import numpy as np

from classifier.core.arrays import Flags, Floats, softmax
from classifier.core.static_vectors import unit

NAME_WEIGHT = 2  # in examples
SHARPNESS = 20
ROUNDS = 3
GUESS_WEIGHT = 25  # the most that guesses may add to one domain, in examples


class Prototypes:
    """`examples` and `names` hold centred unit vectors; `sums` has a row for each domain."""

    def __init__(self, briefs: Floats, examples: Floats, labels: Flags, unlabelled: Floats) -> None:
        self.labels = labels.astype(np.float32)
        # What all domains share says nothing. The plain mean of the terms would not do: in a
        # lopsided batch it is the main domain itself. It only stands in for missing examples.
        known = len(examples) + len(unlabelled)
        typical = (examples.sum(axis=0) + unlabelled.sum(axis=0)) / max(known, 1)
        sizes = self.labels.sum(axis=0)[:, None]
        self.centre = ((self.labels.T @ examples + typical / 2) / (sizes + 0.5)).mean(axis=0)
        self.examples = self.centred(examples)
        self.names = unit(briefs - briefs.mean(axis=0))
        self.sums = self.labels.T @ self.examples + NAME_WEIGHT * self.names

    def centred(self, vectors: Floats) -> Floats:
        return unit(vectors - self.centre)

    def guesses(self, terms: Floats, without: Flags | None = None) -> Floats:
        """Each centred term's domain probabilities, once the terms have pulled the domains to them.

        `without` marks examples to leave out.
        """
        sums = self.sums
        if without is not None:
            sums = sums - self.labels[without].T @ self.examples[without]
        guesses = softmax(SHARPNESS * (terms @ unit(sums).T))
        for _ in range(ROUNDS):
            damping = GUESS_WEIGHT / np.maximum(guesses.sum(axis=0), GUESS_WEIGHT)
            pulled = sums + (guesses * damping).T @ terms
            guesses = softmax(SHARPNESS * (terms @ unit(pulled).T))
        return guesses

    def likeness(self, vectors: Floats) -> Floats:
        """The cosine of each term and each domain."""
        return self.centred(vectors) @ unit(self.sums).T

    def held_out_likeness(self) -> Floats:
        """`likeness` of each example, to domains that it was first taken out of."""
        products = self.examples @ self.sums.T
        squares = (self.sums**2).sum(axis=1) - self.labels * (2 * products - 1)
        return (products - self.labels) / np.sqrt(np.maximum(squares, 1e-4))
