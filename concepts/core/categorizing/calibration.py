"""Blends a method's views into chances, by how each fares on examples that it did not see."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from concepts.core.categorizing.document import View
from thesaurus.core.progress import Progress

_FOLDS = 5
_ENOUGH = 400  # held-out examples, after which further folds add only time
_STAGE = "Learning"


def chances(
    views: Sequence[View], labels: np.ndarray, rows: np.ndarray, *, evened: bool, progress: Progress
) -> np.ndarray:
    """(rows, domains). The examples are the first rows, one for each label.

    If `evened`, a domain is not favoured for having more examples, which mostly shows where a
    curator happened to start.
    """
    folds = _folds(labels)
    held_out, truth = [], []
    for done, fold in enumerate(folds):
        progress(_STAGE, done, len(folds) + 1)
        rest = np.setdiff1d(np.arange(len(labels)), fold)
        held_out.append([view.score(rest, labels[rest], fold) for view in views])
        truth.append(labels[fold])
    weights, offsets = np.array([view.weight for view in views]), np.zeros(labels.max() + 1)
    if folds:
        tried = np.concatenate(held_out, axis=1)
        weights, offsets = _blend_fit(tried, np.concatenate(truth), weights, evened=evened)
    scores = [view.score(np.arange(len(labels)), labels, rows) for view in views]
    progress(_STAGE, len(folds) + 1, len(folds) + 1)
    return softmax(np.tensordot(weights, scores, 1) + offsets, axis=1)


def _folds(labels: np.ndarray) -> list[np.ndarray]:
    """Each domain is spread over the folds. Its only example is never held out."""
    order = np.argsort(labels, kind="stable")
    order = order[np.bincount(labels)[labels[order]] > 1]
    folds = [order[start::_FOLDS] for start in range(min(_FOLDS, len(order)))]
    return folds[: 1 + _ENOUGH * _FOLDS // len(labels)]


def _blend_fit(
    scores: np.ndarray, truth: np.ndarray, prior: np.ndarray, *, evened: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The likeliest weight for each view, near its prior, and offset for each domain, near 0."""
    domains, truth, sizes = np.unique(truth, return_inverse=True, return_counts=True)
    offsets, scores = np.zeros(scores.shape[2]), scores[..., domains]
    right = np.eye(len(domains))[truth]
    worth = (sizes.mean() / sizes[truth] if evened else np.ones(len(truth)))[:, None]

    def cost(steps: np.ndarray) -> tuple[float, np.ndarray]:
        weights = prior * np.exp(steps[: len(prior)])
        logs = log_softmax(np.tensordot(weights, scores, 1) + steps[len(prior) :], axis=1)
        errors = worth * (np.exp(logs) - right)
        slope = np.append(weights * np.tensordot(scores, errors), errors.sum(axis=0))
        return steps @ steps / 2 - (worth * right * logs).sum(), steps + slope

    bounds = [(-5, 5)] * len(prior) + [(-5, 5) if evened else (0, 0)] * len(domains)
    steps = minimize(cost, np.zeros(len(bounds)), jac=True, bounds=bounds).x
    offsets[domains] = steps[len(prior) :]
    return prior * np.exp(steps[: len(prior)]), offsets
