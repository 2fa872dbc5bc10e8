"""Decides which suggestions stand without review."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from classifier.core.arrays import Flags, Floats, Indices
from classifier.core.calibration import Chances
from classifier.core.entities import DomainBrief, Route
from classifier.core.model import Acceptance
from classifier.core.topics import DOUBTFUL, FOREIGN

EXAMPLES_PER_DOMAIN = 3
EXAMPLES_IN_ALL = 20
RISK_CAP = 5  # no accepted term is more than this many times as likely wrong as the target allows


@dataclass(frozen=True)
class Router:
    domains: Sequence[DomainBrief]
    example_counts: Indices
    target: float
    spot_checks: Sequence[bool]

    def route(
        self, chances: Chances, belonging: Floats, failed: Flags
    ) -> tuple[list[Route], Acceptance]:
        taught = self.example_counts[chances.ranked[:, 0]] >= EXAMPLES_PER_DOMAIN
        eligible = taught & ~failed & (belonging >= DOUBTFUL) & (not self._obstacle())
        accepted = self._surest(np.where(eligible, 1 - chances.cautious, np.inf))
        routes = np.empty(len(failed), object)
        routes[:] = [Route.REVIEW]
        routes[(belonging < FOREIGN) & ~failed] = [Route.OUT_OF_TOPIC]
        routes[accepted] = [Route.ACCEPT]
        return routes.tolist(), self._acceptance(chances.confidences[accepted, 0], len(failed))

    def _surest(self, risks: Floats) -> Indices:
        """As many terms as can be taken, surest first, before their mean risk passes the target."""
        allowed = 1 - self.target
        order = np.argsort(risks, kind="stable")
        risks = risks[order] * self._shortfall()
        means = np.cumsum(risks) / np.arange(1, len(risks) + 1)
        count = np.count_nonzero((means <= allowed) & (risks <= min(RISK_CAP * allowed, 0.5)))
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
            return "Automatic acceptance starts once there is a second domain to choose from."
        lacking = EXAMPLES_IN_ALL - int(self.example_counts.sum())
        if lacking <= 0:
            return ""
        return f"Automatic acceptance can start after {_examples(lacking)}. {self._wants()}".strip()

    def _wants(self) -> str:
        lacking = [
            f"{domain.name} needs {EXAMPLES_PER_DOMAIN - count} more"
            for domain, count in zip(self.domains, self.example_counts, strict=True)
            if count < EXAMPLES_PER_DOMAIN
        ]
        if not lacking:
            return ""
        others = f", and {len(lacking) - 3} other domains need some" if len(lacking) > 4 else ""
        return (
            f"A domain takes no terms without review until it has {EXAMPLES_PER_DOMAIN} examples: "
            f"{', '.join(lacking[: 3 if others else 4])}{others}."
        )

    def _acceptance(self, confidences: Floats, waiting: int) -> Acceptance:
        if obstacle := self._obstacle():
            return Acceptance(active=False, expected_precision=None, note=obstacle)
        notes = [self._wants()]
        if self._shortfall() > 1:
            right, total = sum(self.spot_checks), len(self.spot_checks)
            notes.insert(
                0, f"Only {right} of {total} spot checks were right, so fewer are accepted."
            )
        if waiting and not len(confidences):
            unsure = (
                f"No suggestion is yet sure enough to be right {100 * self.target:g}% of the time."
            )
            notes.insert(0, f"{unsure} Each decision teaches the model.")
        return Acceptance(
            active=bool(len(confidences)) or not waiting,
            expected_precision=float(confidences.mean()) if len(confidences) else None,
            note=" ".join(filter(None, notes)),
        )


def _examples(count: int) -> str:
    return f"{count} more example{'s' * (count != 1)}"
