"""Files of any size, made of real labels."""

import csv
import json
import random
from collections import Counter
from functools import cache
from itertools import chain
from pathlib import Path

from benchmarks.harness import labels_listed, rows_read

EXAMPLES_PER_DOMAIN = 20
TOP_CONCEPTS = 10
PLACED = 0.8  # the share of a tree's terms that are below a top concept, and so are examples


@cache
def terms_known(data: Path) -> list[tuple[str, str]]:
    """Distinct labels, each with its domain or with none; the examples first."""
    unesco = list(rows_read(data, "unesco"))
    random.Random(0).shuffle(unesco)
    examples, sizes = [], Counter[str]()
    for row in unesco:
        sizes[row["domain"]] += 1
        if sizes[row["domain"]] <= EXAMPLES_PER_DOMAIN:
            examples.append((row["term"], row["domain"]))
    labels = chain(
        (row["term"] for row in unesco),
        labels_listed(data, "yso-en"),
        labels_listed(data, "wikidata-50k"),
        (row["title"] for row in rows_read(data, "simplewiki")),
    )
    terms = {label.casefold(): (label, domain) for label, domain in examples}
    for label in labels:
        terms.setdefault(label.casefold(), (label, ""))
    return list(terms.values())


def list_write(path: Path, rows: list[tuple[str, str]]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("term", "domain"), *rows])
    return path


def tree_write(path: Path, rows: list[tuple[str, str]]) -> Path:
    """SKOS in a made-up hierarchy, with three labels and a definition for each term."""
    with path.open("w", encoding="utf-8") as file:
        file.write("@prefix : <https://example.org/> .\n")
        file.write("@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n")
        for n, (label, _) in enumerate(rows):
            shapes = ("{}", "{} (fr)", "{}, of any kind", "What is called {}.")
            own, french, other, meaning = (json.dumps(s.format(label)) for s in shapes)
            place = ""
            if n < TOP_CONCEPTS:
                place = "skos:topConceptOf :scheme;"
            elif n < PLACED * len(rows):
                place = f"skos:broader :t{n // TOP_CONCEPTS - 1};"
            file.write(
                f":t{n} a skos:Concept; skos:prefLabel {own}@en, {french}@fr; {place}"
                f" skos:altLabel {other}@en; skos:definition {meaning}@en .\n"
            )
    return path
