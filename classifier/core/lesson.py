"""What one training learns from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array, vstack

from classifier.core.arrays import Flags, Indices, lottery, sample
from classifier.core.entities import DomainBrief
from classifier.core.features import Features
from classifier.core.neighbours import neighbour_means
from classifier.core.pool import Pool
from classifier.core.prototypes import Prototypes
from thesaurus.core.progress import Progress, no_progress

# Caps that keep a training to seconds, however large the thesaurus.
EXAMPLE_CAP = 12_000
OUTSIDER_CAP = 200
ROWS = 4500
UNLABELLED = 1000, 3000  # as many as the examples leave of ROWS, within these bounds


@dataclass(frozen=True)
class Lesson:
    briefs: Features
    """The domains' names and descriptions."""
    examples: Features
    """In an order in which every opening stretch is a fair sample of each domain."""
    labels: Flags
    """(examples, domains)"""
    outsiders: Features
    """Terms of which a person said "none of these"."""
    unlabelled: Features
    """A sample of the waiting terms."""

    @classmethod
    def gather(
        cls,
        pool: Pool,
        *,
        domains: Sequence[DomainBrief],
        examples: Mapping[int, Sequence[int]],
        waiting: Sequence[int] = (),
        progress: Progress = no_progress,
    ) -> Self:
        briefs = pool.describe(domains, progress)
        keys = stratified(examples)[:EXAMPLE_CAP]
        labels = np.zeros((len(keys), len(domains)), bool)
        for row, key in enumerate(keys.tolist()):
            labels[row, list(examples[key])] = True
        outsiders = [key for key, chosen in examples.items() if not len(chosen)]
        return cls(
            briefs=briefs,
            examples=pool.features(keys.tolist()),
            labels=labels,
            outsiders=pool.features(sample(outsiders, OUTSIDER_CAP)),
            unlabelled=pool.features(sample(waiting, np.clip(ROWS - len(keys), *UNLABELLED))),
        )

    @cached_property
    def prototypes(self) -> Prototypes:
        return Prototypes(
            self.briefs.vectors, self.examples.vectors, self.labels, self.unlabelled.vectors
        )

    @cached_property
    def neighbours(self) -> csr_array:
        """`neighbours_of` the examples, then of the unlabelled terms."""
        return vstack(
            [self.neighbours_of(self.examples), self.neighbours_of(self.unlabelled)], "csr"
        )

    def neighbours_of(self, terms: Features) -> csr_array:
        """Averages, for each term, values that the examples and then the unlabelled terms have."""
        return neighbour_means(terms.links, np.r_[self.examples.keys, self.unlabelled.keys])

    def only(self, rows: Indices | Flags) -> Self:
        """The same lesson with fewer examples."""
        return replace(self, examples=self.examples[rows], labels=self.labels[rows])


def folds(labels: Flags, count: int = 0) -> list[Flags]:
    """Which examples each round of cross-validation holds out: a share of every domain's.

    Unless told otherwise, many rounds where each is cheap and every example matters.
    """
    count = count or (10 if labels.size < 2000 else 5)
    fold = np.empty(len(labels), int)
    fold[np.argsort(labels.argmax(axis=1), kind="stable")] = np.arange(len(labels)) % count
    return [fold == number for number in range(min(count, len(labels)))]


def stratified(examples: Mapping[int, Sequence[int]]) -> Indices:
    """The keys that have a domain: one of each domain first, then each in proportion."""
    keys = np.array([key for key, chosen in examples.items() if len(chosen)], int)
    domains = np.array([examples[key][0] for key in keys.tolist()], int)
    order = np.lexsort((lottery(keys), domains))
    keys, domains = keys[order], domains[order]
    place = np.arange(len(keys)) - np.searchsorted(domains, domains)
    return keys[np.argsort(place / np.bincount(domains)[domains], kind="stable")]
