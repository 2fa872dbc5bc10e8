"""Each domain as one direction among the vectors, from its name and its examples."""

import numpy as np

from classifier.core.arrays import Flags, Floats, Indices, softmax
from classifier.core.static_vectors import unit

NAME_WEIGHT = 4  # in examples
SETTLED = 5  # examples a domain; before that, each is too likely to be an odd one
SHARPNESS = 20
CENTRING = 0.8  # short of 1, so that a batch of one subject keeps some of that subject
FEW_TERMS = 10
ROUNDS = 3
PULL = 25  # the most that waiting terms may add to one domain, in examples


class Prototypes:
    """`examples`, `names` and `unlabelled` hold centred unit vectors; `sums` a row a domain."""

    def __init__(self, briefs: Floats, examples: Floats, labels: Flags, unlabelled: Floats) -> None:
        self.labels = labels.astype(np.float32)
        # What all domains share says nothing. The plain mean of the terms would not do: in a
        # lopsided batch it is the main domain itself. It only stands in for missing examples.
        known = len(examples) + len(unlabelled)
        typical = (examples.sum(axis=0) + unlabelled.sum(axis=0)) / max(known, 1)
        sizes = self.labels.sum(axis=0)[:, None]
        unsettled = 1 - min(float(sizes.mean()) / SETTLED, 1) ** 2
        imagined = 0.5 + 2.5 * unsettled  # typical examples in each domain
        shared = ((self.labels.T @ examples + imagined * typical) / (sizes + imagined)).mean(axis=0)
        # The mean of a handful of terms is mostly those terms, and little that all share.
        shared *= known / (known + FEW_TERMS)
        self.centre = CENTRING * shared
        self.examples, self.unlabelled = self.centred(examples), self.centred(unlabelled)
        self.names = unit(briefs - briefs.mean(axis=0) * (len(briefs) > 1))
        self.sums = self.labels.T @ self.examples + NAME_WEIGHT * self.names

        # Waiting terms help a domain that lacks examples. But a domain that is absent from the
        # batch would be pulled into another's terms, so a lopsided batch hardly pulls at all.
        firsts = ((unlabelled - 0.3 * shared) @ unit(self.sums).T).argmax(axis=1)
        evenness = _evenness(np.bincount(firsts, minlength=len(briefs)) + 1)
        # At first all are pulled alike, or a domain would lose terms by gaining an example.
        taught = sizes[:, 0] + unsettled * (sizes.mean() - sizes[:, 0])
        self._pulls = (PULL * evenness**4 / (1 + taught / 3)).astype(np.float32)

    def centred(self, vectors: Floats) -> Floats:
        return unit(vectors - self.centre)

    def guesses(self, without: Indices) -> Floats:
        """The unlabelled terms' chances for each domain, by all examples but those `without`."""
        pulled = sums = self.sums - self.labels[without].T @ self.examples[without]
        for _ in range(ROUNDS):
            guesses = self._chances(pulled)
            damping = self._pulls / np.maximum(guesses.sum(axis=0), self._pulls)
            pulled = sums + (guesses * damping).T @ self.unlabelled
        return self._chances(pulled)

    def likeness(self, vectors: Floats) -> Floats:
        """The cosine of each centred term and each domain."""
        return vectors @ unit(self.sums).T

    def held_out_likeness(self) -> Floats:
        """`likeness` of each example, to domains that it was first taken out of."""
        products = self.examples @ self.sums.T
        squares = (self.sums**2).sum(axis=1) - self.labels * (2 * products - 1)
        return (products - self.labels) / np.sqrt(np.maximum(squares, 1e-4))

    def _chances(self, sums: Floats) -> Floats:
        """Leans toward the domains that turn out common in this batch."""
        odds = SHARPNESS * (self.unlabelled @ unit(sums).T)
        chances = softmax(odds)
        for _ in range(2):
            chances = softmax(odds + np.log(chances.sum(axis=0) + 2) / 2)
        return chances


def _evenness(counts: Indices) -> float:
    """1 for equal counts, and 1 / their number when one has all."""
    shares = counts / counts.sum()
    return float(np.exp(-(shares * np.log(shares)).sum()) / len(counts))
