"""Weighs the clues the way that the thesaurus's own hierarchy does.

Some leaves are each asked about as if they were new. A softmax over each one's shortlist, and over
"none of these", is fitted to their true parents, starting from weights that suit most thesauri.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.optimize import minimize

from classifier.core.arrays import Floats, sample
from classifier.core.entities import Entity
from classifier.core.parents.hierarchy import Hierarchy, Question, Shortlist

LESSONS = 1000
NONE = "none of these"
PRIOR = {  # the mean of the weights fitted to UNESCO, UAT, PLOS and PhySH
    NONE: 10.3,
    "meaning": -1.6,
    "context": 6.2,
    "words": 2.8,
    "contained": -1.4,
    "mentioned": 0.9,
    "narrower": -2.1,
    "first word": -0.0,
    "last word": -0.3,
    "head": -0.8,
    "longest head": 0.9,
    "contained, last word": 1.1,
    "domain": 5.8,
    "votes": 3.7,
    "parent's likeness": 1.2,
    "childless": -0.7,
    "children": 0.4,
    "nearest child": 0.1,
    "child is head": -1.2,
    "children's context": 0.8,
    "children's first words": 0.8,
    "children's last words": 2.1,
}
_SPREAD = 1.0  # how far a weight is believed to vary between thesauri


class Parent(NamedTuple):
    key: int
    chance: float


def lesson_keys(hierarchy: Hierarchy) -> list[int]:
    """The terms that `Ranker.fit` wants to learn from."""
    return sample(hierarchy.leaves(), LESSONS)


class Ranker:
    """
    >>> from classifier.core.parents.hierarchy import Node
    >>> nodes = {1: Node("Bread"), 2: Node("Cheese"), 3: Node("Rye bread", parents=[1])}
    >>> [parents] = Ranker(Hierarchy(nodes, "en")).suggest([Question(Entity("Corn bread"))], 1)
    >>> parents[0].key
    1
    """

    def __init__(self, hierarchy: Hierarchy) -> None:
        self._hierarchy = hierarchy
        self.weights_: Floats = np.array(list(PRIOR.values()))

    def fit(self, lessons: Mapping[int, Entity]) -> Self:
        if not lessons:
            return self
        nodes = self._hierarchy.nodes
        questions = [Question(own, nodes[key].domains, [key]) for key, own in lessons.items()]
        tables, truths = [], []
        for key, shortlist in zip(lessons, self._hierarchy.shortlists(questions), strict=True):
            is_parent = np.isin(shortlist.keys, list(nodes[key].parents))
            tables.append(_table(shortlist))
            truths.append(np.append(is_parent, not is_parent.any()))
        clues, right = np.vstack(tables), np.concatenate(truths)
        sizes = list(map(len, tables))
        starts, prior = np.cumsum([0, *sizes[:-1]]), np.array(list(PRIOR.values()))

        def cost(weights: Floats) -> tuple[float, Floats]:
            scores = clues @ weights
            odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-30
            total, true = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
            errors = odds / np.repeat(total, sizes) - odds * right / np.repeat(true, sizes)
            drift = (weights - prior) / _SPREAD
            return np.log(total / true).sum() + drift @ drift / 2, errors @ clues + drift / _SPREAD

        self.weights_ = minimize(cost, prior, jac=True, method="L-BFGS-B", tol=1e-5).x
        return self

    def suggest(self, questions: Sequence[Question], count: int) -> Iterator[list[Parent]]:
        """The likeliest parents for each question, the best first."""
        for shortlist in self._hierarchy.shortlists(questions):
            scores = _table(shortlist) @ self.weights_
            odds = np.exp(scores - scores.max())
            chances = odds[:-1] / odds.sum()
            best = np.argsort(-chances, kind="stable")[:count]
            yield list(map(Parent, shortlist.keys[best].tolist(), chances[best].tolist()))


def _table(shortlist: Shortlist) -> Floats:
    """(keys + 1, clues), in the order of `PRIOR`. The last row stands for none of the keys."""
    table = np.zeros((len(shortlist.keys) + 1, len(PRIOR)))
    table[-1, 0] = 1
    table[:-1, 1:] = np.column_stack([shortlist.clues[name] for name in PRIOR if name != NONE])
    return table
