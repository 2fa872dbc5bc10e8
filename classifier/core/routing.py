"""Decides which suggestions stand without review."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from classifier.core.arrays import Flags, Floats, Indices
from classifier.core.calibration import Chances
from classifier.core.entities import DomainBrief, Route
from classifier.core.model import Acceptance

EXAMPLES_PER_DOMAIN = 3
EXAMPLES_IN_ALL = 20
AIM = 0.85  # of the errors that the target allows: the target is a floor, and estimates scatter
RISK_CAP = 6  # no accepted term is more than this many times as likely wrong as the target allows
DOUBT = 0.08  # terms this little above the limit of belonging go to review
_DOMAINS_NAMED = 4


@dataclass(frozen=True)
class Router:
    domains: Sequence[DomainBrief]
    example_counts: Indices
    target: float
    spot_checks: Sequence[bool]
    foreign_limit: float

    def route(self, chances: Chances, failed: Flags) -> tuple[list[Route], Acceptance]:
        taught = self.example_counts >= EXAMPLES_PER_DOMAIN
        eligible = taught[chances.ranked[:, 0]] & taught[chances.namesakes] & ~failed
        eligible &= (chances.belonging >= self.foreign_limit + DOUBT) & (not self._obstacle())
        # Cross-validation cannot see the terms that are taken from a domain without examples.
        risks = (1 - chances.cautious) * min(1 + 8 * (1 - taught.mean()), 2.5)
        accepted = self._surest(np.where(eligible, risks, np.inf))

        places = ((chances.belonging < self.foreign_limit) & ~failed).astype(int)
        places[accepted] = 2
        choices = Route.REVIEW, Route.OUT_OF_TOPIC, Route.ACCEPT
        routes = [choices[place] for place in places.tolist()]
        return routes, self._acceptance(chances.confidences[accepted, 0], len(routes))

    def _surest(self, risks: Floats) -> Indices:
        """As many terms as can be taken, surest first, before their mean risk passes the target."""
        allowed = 1 - self.target
        order = np.argsort(risks, kind="stable")
        risks = risks[order] * self._shortfall()
        means = np.cumsum(risks) / np.arange(1, len(risks) + 1)
        count = np.count_nonzero((means <= AIM * allowed) & (risks <= min(RISK_CAP * allowed, 0.5)))
        # Errors that the model was sure of survive any rescaling, so the count shrinks too.
        return order[: int(np.ceil(count / np.sqrt(self._shortfall())))]

    def _shortfall(self) -> float:
        """How many times more errors the spot checks found than were promised; at least 1.

        Two errors are added to both sides, so that one unlucky check does not halve acceptance.
        """
        wrong = len(self.spot_checks) - sum(self.spot_checks)
        return max(1, (wrong + 2) / (len(self.spot_checks) * (1 - self.target) + 2))

    def _obstacle(self) -> str:
        """Why nothing can be accepted, however sure the model is."""
        if len(self.domains) < 2:
            return "Automatic acceptance can start once there is a second domain to choose from."
        # Fewer than 100 examples cannot show that 99 in 100 are right.
        needed = max(EXAMPLES_IN_ALL, round(1 / max(1 - self.target, 1e-4)))
        if (lacking := needed - int(self.example_counts.sum())) <= 0:
            return ""
        examples = "1 more example" if lacking == 1 else f"{lacking} more examples"
        return f"Automatic acceptance can start after {examples}. {self._wants()}".strip()

    def _wants(self) -> str:
        lacking = [
            f"{domain.name} needs {EXAMPLES_PER_DOMAIN - count} more"
            for domain, count in zip(self.domains, self.example_counts, strict=True)
            if count < EXAMPLES_PER_DOMAIN
        ]
        if not lacking:
            return ""
        if (others := len(lacking) - _DOMAINS_NAMED) > 1:
            lacking[_DOMAINS_NAMED:] = [f"and {others} other domains need some"]
        return (
            f"A domain takes no terms without review until it has {EXAMPLES_PER_DOMAIN} examples: "
            f"{', '.join(lacking)}."
        )

    def _acceptance(self, confidences: Floats, waiting: int) -> Acceptance:
        if obstacle := self._obstacle():
            return Acceptance(active=False, expected_precision=None, note=obstacle)
        notes = []
        if waiting and not len(confidences):
            notes.append(
                f"No suggestion is yet sure enough to be right {100 * self.target:g}% of the time. "
                "Acceptance starts as soon as some are, and each decision brings that closer."
            )
        if self._shortfall() > 1:
            right, total = sum(self.spot_checks), len(self.spot_checks)
            notes.append(f"Spot checks found {right} of {total} right, so fewer are accepted.")
        return Acceptance(
            active=bool(len(confidences)) or not waiting,
            expected_precision=float(confidences.mean()) if len(confidences) else None,
            note=" ".join([*notes, self._wants()]).strip(),
        )
