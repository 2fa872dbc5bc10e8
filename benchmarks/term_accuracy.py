"""Accuracy, routing, out-of-topic terms and the audit, as means over random draws of examples.

python -m benchmarks.term_accuracy --data FOLDER [accuracy|routing|audit]...
"""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from benchmarks.harness import data_option
from benchmarks.term_sets import TermSet
from classifier.core.audit import misfiled_find
from classifier.core.entities import DomainBrief, Route
from classifier.core.methods import DEFAULT_METHOD, METHODS

DRAWS = range(100, 103)
PLANTED = 0.02


class Case(NamedTuple):
    name: str
    size: float
    twist: str = ""

    def __str__(self) -> str:
        size = f"{self.size:.0%}" if 0 < self.size < 1 else self.size
        return " ".join(map(str, (self.name, size, self.twist))).strip()


ACCURACY = [
    *(Case("terms8", size) for size in (0, 5, 20)),
    *(Case("unesco", size) for size in (0, 5, 20, 0.8)),
    *(Case("french", size) for size in (5, 20)),
]
ROUTING = [
    *ACCURACY,
    Case("terms8", 5, "WordNet"),
    Case("unesco", 20, "WordNet"),
    Case("terms8", 5, "lopsided"),
    Case("unesco", 20, "lopsided"),
    Case("terms8", 10, "withheld"),
    Case("unesco", 20, "withheld"),
]


def outcomes(data: Path, case: Case, method: str) -> np.ndarray:
    """A record for each test term of each draw."""
    terms, records = TermSet.read(data, case.name, wordnet=case.twist == "WordNet"), []
    for draw in DRAWS if case.size else DRAWS[:1]:
        (examples, tests), domains = terms.split(case.size, draw), terms.domains
        if case.twist == "lopsided":  # one domain has three quarters of the batch
            main = domains[3 * draw % len(domains)]
            own = [key for key in tests if terms.truth[key] == main]
            tests = own + [key for key in tests if terms.truth[key] != main][: len(own) // 3]
        if case.twist == "withheld":  # two domains are unknown to the thesaurus
            domains = random.Random(draw).sample(domains, len(domains) - 2)
            examples = [key for key in examples if terms.truth[key] in domains]
        made = terms.suggest(terms.pool(method, examples + tests), domains, examples, tests)
        columns = tests, made.ranked[:, 0], made.confidences[:, 0], made.routes
        records += [
            (terms.truth[key] in domains, domains[first] == terms.truth[key], confidence, route)
            for key, first, confidence, route in zip(*columns, strict=True)
        ]
    return np.array(records, [("own", "?"), ("right", "?"), ("confidence", "f"), ("route", "U12")])


def row_print(name: object, *cells: object) -> None:
    print(f"| {name} |", *(f"{cell} |" for cell in cells), flush=True)


def percent(flags: np.ndarray) -> str:
    return f"{100 * flags.mean():.1f}" if len(flags) else "–"


def accuracy(data: Path) -> None:
    row_print("Set, examples a domain", *METHODS)
    for case in ACCURACY:
        row_print(case, *(percent(outcomes(data, case, method)["right"]) for method in METHODS))


def routing(data: Path) -> None:
    row_print("Case", "Right", "Accepted", "Right among those", "Out of topic", "Calibration error")
    for case in ROUTING:
        every = outcomes(data, case, DEFAULT_METHOD)
        own, foreign = every[every["own"]], every[~every["own"]]
        accepted, bins = own["route"] == Route.ACCEPT, (own["confidence"] * 9.999).astype(int)
        error = abs(np.bincount(bins, own["confidence"] - own["right"])).sum() / len(own)
        shares = own["right"], accepted, own["right"][accepted], own["route"] == Route.OUT_OF_TOPIC
        row_print(case, *map(percent, shares), f"{100 * error:.1f}")
        if len(foreign):
            taken, flagged = (
                percent(foreign["route"] == r) for r in (Route.ACCEPT, Route.OUT_OF_TOPIC)
            )
            row_print("its foreign terms", "–", taken, "–", flagged, "–")


def audit(data: Path) -> None:
    terms = TermSet.read(data, "unesco")
    pool, domains = terms.pool(DEFAULT_METHOD), [*map(DomainBrief, terms.domains)]
    truth = {key: [terms.domains.index(name)] for key, name in enumerate(terms.truth)}
    row_print("Planted", "Listed", "Planted among those", "Given their true domain", "In first 50")
    for draw in DRAWS:
        chance = random.Random(draw)
        planted = {
            key: [(truth[key][0] + chance.randrange(1, len(domains))) % len(domains)]
            for key in chance.sample(list(truth), round(PLANTED * len(truth)))
        }
        found = misfiled_find(pool, domains=domains, examples=truth | planted)
        caught = [misfiled for misfiled in found if misfiled.key in planted]
        restored = sum([misfiled.domain] == truth[misfiled.key] for misfiled in caught)
        early = sum(misfiled.key in planted for misfiled in found[:50])
        row_print(len(planted), len(found), len(caught), restored, early)


TABLES = {"accuracy": accuracy, "routing": routing, "audit": audit}


@click.command()
@data_option
@click.argument("tables", nargs=-1, type=click.Choice(list(TABLES)))
def main(data: Path, tables: Sequence[str]) -> None:
    for name in tables or TABLES:
        TABLES[name](data)
        print()


if __name__ == "__main__":
    main()
