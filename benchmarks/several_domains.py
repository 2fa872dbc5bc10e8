"""The precision of accepted terms and of further domains, where terms lie in several domains.

python -m benchmarks.several_domains --data FOLDER [--method M]
"""

import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np

from benchmarks.harness import data_file, data_option
from benchmarks.placement import concepts_read, entity_of, vocabulary_read
from benchmarks.term_sets import MemoryStore
from classifier.core.entities import DomainBrief, Route
from classifier.core.methods import DEFAULT_METHOD
from classifier.core.options import Options
from classifier.core.pool import Pool
from classifier.core.training import train

THESAURI = ["uat.rdf.gz", "plos.xlsx", "physh.json.gz"]
SIZES = [5, 20, 50, 150, 0.5]  # examples a domain, but at most half of it; or a share of all
WAITING = 1500
TERMS = 4000  # sampled from a larger thesaurus
DRAWS = 3


def draw_count(
    pool: Pool, domains: Sequence[DomainBrief], truth: np.ndarray, size: float, draw: int
) -> Counter[str]:
    """An example comes with all of its domains. A suggestion is right if the term is in it."""
    dice, chosen = random.Random(draw), set()
    if size < 1:
        chosen.update(dice.sample(range(len(truth)), round(size * len(truth))))
    for members in truth.T:
        own = np.flatnonzero(members).tolist()
        chosen.update(dice.sample(own, min(int(size), len(own) // 2)))
    rest = [key for key in range(len(truth)) if key not in chosen]
    waiting = dice.sample(rest, min(WAITING, len(rest)))
    examples = {key: np.flatnonzero(truth[key]).tolist() for key in sorted(chosen)}
    _, found = train(pool, domains=domains, examples=examples, waiting=waiting)
    right = np.take_along_axis(truth[waiting], found.ranked, axis=1)
    accepted = np.array([route == Route.ACCEPT for route in found.routes])
    return Counter(
        terms=len(waiting),
        first_right=right[:, 0].sum(),
        accepted=accepted.sum(),
        accepted_right=right[accepted, 0].sum(),
        also=found.also.sum(),
        also_right=right[found.also].sum(),
        further=(truth[waiting].sum(axis=1) - 1)[right[:, 0]].sum(),
        further_found=(right & found.also)[right[:, 0]].sum(),
    )


@click.command()
@data_option
@click.option("--method", default=DEFAULT_METHOD)
def main(data: Path, method: str) -> None:
    for name in THESAURI:
        vocabulary = vocabulary_read(data_file(data, name))
        concepts = [term for term in concepts_read(data_file(data, name)) if term.domains]
        concepts = random.Random(0).sample(concepts, min(TERMS, len(concepts)))
        iris = sorted(vocabulary.domains, key=vocabulary.domains.__getitem__)
        domains = [DomainBrief(vocabulary.domains[iri].name) for iri in iris]
        truth = np.array([[iri in term.domains for iri in iris] for term in concepts])
        several = (truth.sum(axis=1) > 1).mean()
        print(f"{name}: {len(domains)} domains, {several:.0%} of terms in several")
        pool = Pool(Options(method, ("en",)), MemoryStore())
        pool.put({k: entity_of(term.label("en").text, "en") for k, term in enumerate(concepts)})
        for size in SIZES:
            n = sum((draw_count(pool, domains, truth, size, d) for d in range(DRAWS)), Counter())
            print(
                f"  {size:3}: first right {n['first_right'] / n['terms']:.1%}; "
                f"accepted {n['accepted'] / n['terms']:.0%}, "
                f"right {n['accepted_right'] / max(n['accepted'], 1):.1%}; "
                f"also {n['also']} times, right {n['also_right'] / max(n['also'], 1):.0%}, "
                f"finding {n['further_found'] / n['further']:.0%} of further domains",
                flush=True,
            )


if __name__ == "__main__":
    main()
