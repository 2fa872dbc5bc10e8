"""Recall and false alarms of the synonym matcher on published thesauri, and its speed.

python -m benchmarks.synonyms --data FOLDER [--show]
"""

import gzip
from functools import partial
from pathlib import Path

import click
from pyoxigraph import RdfFormat, parse

from benchmarks.harness import (
    cpu_seconds,
    data_file,
    data_option,
    labels_listed,
)
from classifier.core.synonyms import matches_find

SKOS = "http://www.w3.org/2004/02/skos/core#"
THESAURI = [
    ("unesco.ttl.gz", RdfFormat.TURTLE, "en"),
    ("unesco.ttl.gz", RdfFormat.TURTLE, "fr"),
    ("uat.rdf.gz", RdfFormat.RDF_XML, "en"),
]
LABEL_LISTS = ["yso-en", "wikidata-50k"]

Labels = list[tuple[int, str]]


def labels_read(path: Path, format: RdfFormat, language: str) -> tuple[Labels, Labels]:
    """The preferred and the alternative labels of the concepts."""
    triples = list(parse(gzip.decompress(path.read_bytes()), format))
    concepts = {t.subject for t in triples if getattr(t.object, "value", "") == f"{SKOS}Concept"}
    keys = {concept: key for key, concept in enumerate(sorted(concepts, key=str))}

    def labels(kind: str) -> Labels:
        found = {
            (keys[t.subject], t.object.value)
            for t in triples
            if t.predicate.value == SKOS + kind
            and t.subject in keys
            and t.object.language == language
        }
        return sorted(found)

    return labels("prefLabel"), labels("altLabel")


def quality(name: str, preferred: Labels, alternative: Labels, language: str, show: bool) -> None:
    """Alternative labels arrive as new terms. Preferred labels are all different concepts."""
    alarms = matches_find(dict(preferred), preferred, language=language)
    first = max(key for key, _ in preferred) + 1
    new = {first + n: label for n, (_, label) in enumerate(alternative)}
    matches = matches_find(new, preferred, language=language)
    right = sum(match.key == alternative[key - first][0] for key, match in matches.items())
    print(
        f"{name} ({language}): found {right / len(new):.1%} of {len(new):,} alternative labels, "
        f"{right / len(matches):.1%} of matches right; "
        f"{len(alarms)} false alarms among {len(preferred):,} preferred labels"
    )
    if show:
        for key, match in alarms.items():
            print(f"  {dict(preferred)[key]} ~ {match.label} ({match.likeness:.2f})")


def speed(data: Path) -> None:
    texts = [label for name in LABEL_LISTS for label in labels_listed(data, name)]
    texts += [f"{one} {other}" for one, other in zip(texts, reversed(texts), strict=True)]
    labels = list(enumerate(texts[:100_000]))
    for count in 10, len(labels):
        seconds = cpu_seconds(partial(matches_find, dict(labels[-count:]), labels, language="en"))
        print(f"{count:,} new terms, {len(labels):,} labels: {seconds:.1f} s")


@click.command()
@data_option
@click.option("--show", is_flag=True, help="List the false alarms.")
def main(data: Path, show: bool) -> None:
    speed(data)
    for name, format, language in THESAURI:
        quality(name, *labels_read(data_file(data, name), format, language), language, show)


if __name__ == "__main__":
    main()
