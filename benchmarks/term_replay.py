"""A curator who starts with no examples: how many decisions until the thesaurus is 95% right?

python -m benchmarks.term_replay --data FOLDER

The curator always answers with the known domain. A term is right if it was decided, or if its
first suggestion is right. The model is trained again after every 5 decisions, or 4% more of them.
"""

import random
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import click
import numpy as np

from benchmarks.harness import data_option
from benchmarks.term_sets import TermSet
from classifier.core.entities import Route

GOAL = 0.95
SHOWN = (0, 25, 50, 100, 200, 400, 800, 1600)


class Step(NamedTuple):
    decisions: int
    right: float
    queue: int
    precision: float
    """Of the accepted terms."""


def replay(terms: TermSet, method: str, *, by_confidence: bool, draw: int) -> Iterator[Step]:
    """Until nothing is left to decide. Each draw leaves a tenth of the terms out."""
    count, domains = len(terms.truth), terms.domains
    waiting = np.array(random.Random(draw).sample(range(count), count * 9 // 10))
    truth, total = np.array([domains.index(name) for name in terms.truth]), len(waiting)
    pool, decided = terms.pool(method, waiting.tolist()), []
    while len(waiting):
        made = terms.suggest(pool, domains, decided, waiting.tolist())
        right = made.ranked[:, 0] == truth[waiting]
        accepted = np.array([route == Route.ACCEPT for route in made.routes])
        precision = right[accepted].mean() if accepted.any() else np.nan
        yield Step(len(decided), 1 - np.sum(~right) / total, int(np.sum(~accepted)), precision)
        urgency = -made.confidences[:, 0] if by_confidence else made.priorities - accepted
        chosen = np.argsort(-urgency, kind="stable")[: max(5, len(decided) // 25)]
        decided += waiting[chosen].tolist()
        waiting = np.delete(waiting, chosen)


def steps_to_goal(steps: Iterator[Step], *, at_least: int = 0) -> list[Step]:
    taken = []
    for step in steps:
        taken.append(step)
        if step.right >= GOAL and step.decisions >= at_least:
            break
    return taken


@click.command()
@data_option
def main(data: Path) -> None:
    for name, draws in (("terms8", 3), ("unesco", 1)):
        terms = TermSet.read(data, name)
        for method, by_confidence in (("ccl", True), ("hybrid", False)):
            runs = [
                steps_to_goal(
                    replay(terms, method, by_confidence=by_confidence, draw=draw), at_least=200
                )
                for draw in range(draws)
            ]
            needed = [next(step.decisions for step in run if step.right >= GOAL) for run in runs]
            print(f"{name}, {method}: {mean(needed):.0f} decisions {needed}", flush=True)
        print("decisions  right  in the queue  right among accepted")
        marks = (next((s for s in runs[0] if s.decisions >= mark), runs[0][-1]) for mark in SHOWN)
        for step in {step.decisions: step for step in marks}.values():
            print(f"{step.decisions:9} {step.right:6.1%} {step.queue:13} {step.precision:21.1%}")


if __name__ == "__main__":
    main()
