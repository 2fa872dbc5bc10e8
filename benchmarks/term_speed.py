"""The speed of `categorize` on 16,000 terms, and of one training among 100,000.

python -m benchmarks.term_speed --data FOLDER [command|training]...

The terms are those of terms8, each repeated under new labels with its snippets in a new order.
"""

import csv
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.harness import (
    data_option,
)
from benchmarks.term_sets import TermSet
from classifier.core.entities import DomainBrief, Entity
from classifier.core.methods import METHODS
from classifier.core.model import Model
from classifier.core.options import Options
from classifier.core.pool import Pool
from classifier.core.training import train
from thesaurus.core.chunks import chunks


@contextmanager
def timed(name: str) -> Iterator[None]:
    start, used = time.perf_counter(), sum(os.times()[:4])
    yield
    elapsed, used = time.perf_counter() - start, sum(os.times()[:4]) - used
    print(f"{name}: {elapsed:.2f} s, {used:.2f} s of processor time", flush=True)


def repeated(terms: TermSet, count: int) -> Iterator[Entity]:
    chance = random.Random(0)
    for number, entity in enumerate(islice(cycle(terms.entities), count)):
        snippets = chance.sample(entity.snippets, len(entity.snippets))
        yield Entity(f"{entity.label} {number // len(terms.entities)}", snippets)


def command(terms: TermSet, count: int = 16_000) -> None:
    entities = list(repeated(terms, count))
    examples = [(entities[key].label, terms.truth[key]) for key in terms.split(20, 0)[0]]
    with TemporaryDirectory() as folder:
        paths = {name: Path(folder, name) for name in ("terms.csv", "examples.csv", "s.jsonl")}
        for name, rows in (
            ("terms.csv", [["term"], *([entity.label] for entity in entities)]),
            ("examples.csv", [("term", "domain"), *examples]),
        ):
            with paths[name].open("w", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows(rows)
        lines = ({"term": e.label, "snippets": [s.text for s in e.snippets]} for e in entities)
        paths["s.jsonl"].write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
        arguments = [sys.executable, "-m", "termsmith", "categorize", paths["terms.csv"]]
        arguments += ["--examples", paths["examples.csv"], "--snippets", paths["s.jsonl"]]
        for method in METHODS:
            with timed(f"categorize {count:,} terms, {method}"):
                subprocess.run([*arguments, "--method", method], check=True, capture_output=True)


def training(terms: TermSet, method: str, count: int = 100_000) -> None:
    pool = Pool(Options(method))
    with timed(f"{method}: read {count:,} terms and find their neighbours"):
        for batch in chunks(enumerate(repeated(terms, count))):
            pool.put(dict(batch))
        pool.links(list(pool))
    keys = random.Random(0).sample(range(count), count)
    truth = [terms.domains.index(name) for name in terms.truth]
    for size, parts in ((200, 1), (5000, 1), (5000, 75)):  # parts that each domain is split into
        domains = [DomainBrief(f"{name} {n}") for name in terms.domains for n in range(parts)]
        places = {key: key % len(truth) for key in keys[:size]}
        examples = {key: [truth[place] * parts + place % parts] for key, place in places.items()}
        pool.describe(domains)
        with timed(f"{method}: train on {size:,} examples of {len(domains)} domains"):
            model, _ = train(pool, domains=domains, examples=examples, waiting=keys[size:])
        stored = model.to_bytes()
        with timed(f"  load the model ({len(stored) // 1000} kB) and explain 100 terms"):
            model = Model.from_bytes(stored)
            for entity in terms.entities[:100]:
                model.explain(entity, 0)


@click.command()
@data_option
@click.argument("parts", nargs=-1, type=click.Choice(["command", "training"]))
@click.option(
    "--method", default="hybrid-fast", type=click.Choice(list(METHODS)), help="To train with."
)
def main(data: Path, parts: Sequence[str], method: str) -> None:
    terms = TermSet.read(data, "terms8")
    if not parts or "command" in parts:
        command(terms)
    if not parts or "training" in parts:
        training(terms, method)


if __name__ == "__main__":
    main()
