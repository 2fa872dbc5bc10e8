"""The order of the review queue: what a decision would teach, with variety.

Lowest confidence first serves oddities, and a model that learns only from those gets worse before
it gets better. A term teaches most where two domains are close, for it and for many like it.
"""

from collections.abc import Sequence

import numpy as np

from classifier.core.arrays import Flags, Floats
from classifier.core.neighbours import neighbour_means
from classifier.core.pool import Pool
from classifier.core.static_vectors import unit

_HEAD = 300  # terms at the head of the queue, among which variety is sought
_UNTAUGHT_DOUBT = 0.7


def priorities_find(
    pool: Pool, waiting: Sequence[int], *, confidences: Floats, untaught: Flags, queued: Flags
) -> Floats:
    """`untaught` marks terms whose domain lacks examples: a few of them may free all the rest."""
    keys, links = np.asarray(waiting, int), pool.links(waiting)
    doubts = 1 - confidences[:, 0] + confidences[:, 1:2].sum(axis=1)
    doubts = np.maximum(doubts, _UNTAUGHT_DOUBT * untaught)
    company = links["likeness"].mean(axis=1).clip(0.01, 1)
    priorities = company * (doubts + neighbour_means(links, keys) @ doubts) / 2

    head = np.argsort(-priorities * queued, kind="stable")[: min(_HEAD, np.count_nonzero(queued))]
    if len(head) > 1:
        priorities[head] = _varied(priorities[head], pool.features(keys[head].tolist()).vectors)
    return priorities


def _varied(priorities: Floats, vectors: Floats) -> Floats:
    """Lowers each priority by the term's likeness to those that come before it."""
    vectors = unit(vectors - vectors.mean(axis=0) / 2)
    novelty = 1 - (vectors @ vectors.T).clip(0, 0.99) ** 2
    left, varied = priorities.copy(), np.empty_like(priorities)
    for _ in priorities:
        best = left.argmax()
        varied[best] = left[best]
        left *= novelty[best]
        left[best] = -np.inf
    return varied
