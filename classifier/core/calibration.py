"""Turns scores into the chance that a suggestion is right, by how held-out examples fared."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, logit

from classifier.core.arrays import Flags, Floats, Indices, softmax, top_columns

RANKS = 5
CAUTION = 1.0  # in standard errors
SEVERAL_DOMAINS = 5  # examples with several domains, from which on that is taken to be a habit
ALSO = 0.75  # the chance, for a further domain, that it and the first are both right
FIRST_PRIOR = {  # each clue's weight in log-odds, and how far it varies between thesauri
    "odds": (0.6, 0.08),
    "support": (2.6, 0.3),
    "constant": (-0.1, 0.35),
    "belonging": (0.3, 0.4),
    "thin": (-0.5, 0.3),
}
FIRMEST = 0.5  # the most that the first two spreads shrink
MOST_FLATTERY = 0.8  # the most that the softmax is softened for a few borderline examples
AMPLE = 20  # examples a domain, at which half of that is left
USUAL_SHARE = 0.88  # the most that the softmax gives the first domain, on average, by luck
EASE = 14  # log-odds for each unit above that
DOMAIN_SPREAD = 0.5  # how far the log-odds of being right vary between a thesaurus's domains
_ROW_CAP = 3000
_COMPANY_DOUBT = 5  # imagined examples in each domain, which keep the usual company


class Signals(NamedTuple):
    """What is known of some terms before calibration."""

    scores: Floats
    support: Floats
    """How far simpler judges, which never learn from guesses, agree with the best score."""
    belonging: Floats
    thin: Flags
    """It has no snippets, or only partial ones."""
    namesakes: Indices
    """The domain whose name is closest."""


class Chances(NamedTuple):
    ranked: Indices
    """(terms, ranks): domains, best first."""
    confidences: Floats
    cautious: Floats
    """The first confidence, less what the scarcity of examples leaves in doubt."""
    also: Flags
    belonging: Floats
    namesakes: Indices


class Calibration:
    """A softmax, then a logistic regression that corrects it. Both start from a prior belief."""

    def fit(self, held_out: Signals, labels: Flags, *, waiting: Signals, sharpness: float) -> Self:
        """`waiting` is a fair sample of the terms whose chances will be asked for."""
        held_out, labels = Signals(*(part[:_ROW_CAP] for part in held_out)), labels[:_ROW_CAP]
        self.sharpness_ = _sharpness_fit(held_out.scores, labels, sharpness)
        # The queue serves borderline terms, so in time most examples are such.
        reach = _reach(self._ranking(held_out.scores)[1], self._ranking(waiting.scores)[1])
        # While they are few, they flatter the model: each lies where the others have just taught.
        fewness = np.clip(1.5 - len(labels) / labels.shape[1] / AMPLE, 0, 1)
        self.sharpness_ *= float(np.clip(reach**2, MOST_FLATTERY, 1) ** fewness)
        ranked, shares = self._ranking(held_out.scores)
        right = np.take_along_axis(labels, ranked, axis=1)
        mean, spread = np.transpose(list(FIRST_PRIOR.values()))
        # They say little of how the chances rise toward the sure terms, and that little is gloomy.
        spread[:2] *= np.clip(reach**2, FIRMEST, 1)
        waiting_shares = self._ranking(waiting.scores)[1]
        # Where nearly every term is clear-cut, the domains are well apart and errors are rarer.
        if waiting_shares[:, 1:].size:
            mean[2] += EASE * max(waiting_shares[:, 0].mean() - USUAL_SHARE, 0)
        self.first_ = _Logistic(mean, spread)
        self.first_.fit(clues := _first_clues(held_out, shares), right[:, 0])
        self.offsets_, self.offset_variances_ = _offsets_fit(
            ranked[:, 0], expit(self.first_.odds(clues)), right[:, 0], count=labels.shape[1]
        )
        self.further_ = None
        if np.count_nonzero(labels.sum(axis=1) > 1) >= SEVERAL_DOMAINS:
            self.pairs_ = labels.T.astype(float) @ labels
            self.further_ = _Logistic(mean=[1, 0, 0, 0.3], spread=[1, 2, 2, 0.5])
            clues = self._further_clues(held_out, ranked, shares, own=right)
            self.further_.fit(clues, (right[:, :1] & right[:, 1:]).ravel())
        return self

    def chances(self, signals: Signals) -> Chances:
        ranked, shares = self._ranking(signals.scores)
        clues = _first_clues(signals, shares)
        odds = self.first_.odds(clues) + self.offsets_[ranked[:, 0]]
        error = np.sqrt(self.first_.variance(clues) + self.offset_variances_[ranked[:, 0]])
        first, cautious = expit(odds)[:, None], expit(odds - CAUTION * error)
        # Another domain is right instead of the first, or else beside it.
        further = shares[:, 1:] * np.minimum((1 - first) / np.maximum(1 - shares[:, :1], 1e-9), 1)
        also = np.zeros(ranked.shape, bool)
        if self.further_:
            both = expit(self.further_.odds(self._further_clues(signals, ranked, shares)))
            further += both.reshape(further.shape)
            also[:, 1:] = both.reshape(further.shape) >= ALSO
        confidences = np.minimum.accumulate(np.hstack([first, further]), axis=1)
        return Chances(ranked, confidences, cautious, also, signals.belonging, signals.namesakes)

    def _ranking(self, scores: Floats) -> tuple[Indices, Floats]:
        ranked = top_columns(scores, RANKS)
        shares = softmax(self.sharpness_ * scores)
        return ranked, np.take_along_axis(shares, ranked, axis=1).astype(np.float64)

    def _further_clues(
        self, signals: Signals, ranked: Indices, shares: Floats, own: Flags | None = None
    ) -> Floats:
        lifts = signals.scores - signals.scores.mean(axis=1, keepdims=True)
        lifts = self.sharpness_ * np.take_along_axis(lifts, ranked[:, 1:], axis=1).ravel()
        odds, company = _log_odds(shares[:, 1:]), self._company(ranked, own)
        return np.column_stack([odds.ravel(), lifts, np.ones_like(lifts), company.ravel()])

    def _company(self, ranked: Indices, own: Flags | None) -> Floats:
        """How much more often than most pairs each further domain goes with the first.

        `own` says which of an example's ranked domains it is in, so that it does not count itself.
        """
        together, singles = self.pairs_[ranked[:, :1], ranked], np.trace(self.pairs_)
        if own is not None:
            together -= own[:, :1] & own
        usual = (self.pairs_.sum() - singles) / singles / (len(self.pairs_) - 1)
        shares = (together[:, 1:] + _COMPANY_DOUBT * usual) / (together[:, :1] + _COMPANY_DOUBT)
        return _log_odds(shares) - _log_odds(usual)


def _first_clues(signals: Signals, shares: Floats) -> Floats:
    # A lone domain wins every softmax, which then says nothing.
    odds = _log_odds(shares[:, 0]) * (shares.shape[1] > 1)
    return np.column_stack(
        [odds, signals.support, np.ones_like(odds), signals.belonging - 1, signals.thin]
    )


def _offsets_fit(
    domains: Indices, expected: Floats, right: Flags, *, count: int
) -> tuple[Floats, Floats]:
    """By how many log-odds each domain's suggestions beat expectation, and that figure's variance.

    A catch-all domain draws others' terms with great confidence, and only its record shows it.
    """
    variances = 1 / (np.bincount(domains, expected * (1 - expected), count) + DOMAIN_SPREAD**-2)
    return np.bincount(domains, right - expected, count) * variances, variances


def _reach(examples: Floats, waiting: Floats) -> float:
    """How sure the model is of the examples, where 1 is as sure as of the waiting terms."""
    if not (len(examples) and len(waiting)):
        return 1
    own, theirs = (-np.log1p(1e-4 - shares[:, 0]).mean() for shares in (examples, waiting))
    return own / max(theirs, 1e-3)


def _log_odds(chances: Floats) -> Floats:
    return logit(np.clip(chances, 1e-4, 1 - 1e-4))


def _sharpness_fit(scores: Floats, labels: Flags, prior: float) -> float:
    """The likeliest factor on a grid, believing beforehand that it is near the prior."""
    placed = labels.any(axis=1)
    scores, labels = scores[placed], labels[placed]
    steps = np.linspace(-2, 2, 81)
    costs = [
        (step / 0.3) ** 2 / 2
        - np.log((softmax(prior * float(np.exp(step)) * scores) * labels).sum(axis=1) + 1e-4).sum()
        for step in steps
    ]
    return prior * float(np.exp(steps[np.argmin(costs)]))


class _Logistic:
    """Logistic regression with a normal prior, and Laplace's estimate of its own error."""

    def __init__(self, mean: ArrayLike, spread: ArrayLike) -> None:
        self._mean = np.array(mean, float)
        self._precision = np.diag(1 / np.square(spread))

    def fit(self, clues: Floats, right: Flags) -> None:
        self.weights_ = self._mean.copy()
        for _ in range(40):
            chances = expit(self.odds(clues))
            slope = clues.T @ (right - chances) - self._precision @ (self.weights_ - self._mean)
            curvature = (clues.T * (chances * (1 - chances))) @ clues + self._precision
            step = np.linalg.solve(curvature, slope)
            self.weights_ += step / max(1, 3 * np.abs(step).max())  # full steps can overshoot
        self.covariance_ = np.linalg.inv(curvature)

    def odds(self, clues: Floats) -> Floats:
        return clues @ self.weights_

    def variance(self, clues: Floats) -> Floats:
        return ((clues @ self.covariance_) * clues).sum(axis=1)
