"""How often a held-out term's true parent is suggested, against a search for the nearest label.

python -m benchmarks.placement --data FOLDER
"""

import random
import time
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import click
import numpy as np

from benchmarks.harness import (
    data_file,
    data_option,
)
from classifier.core.arrays import top_columns
from classifier.core.entities import Entity
from classifier.core.evidence import Snippet
from classifier.core.parents.hierarchy import Hierarchy, Node, Question
from classifier.core.parents.ranker import Ranker, lesson_keys
from classifier.core.sources import source_open
from classifier.core.static_vectors import embed
from thesaurus.core.language import is_foreign
from thesaurus.core.reading import thesaurus_read
from thesaurus.core.vocabulary import NOTE_KINDS, Concept, Vocabulary

THESAURI = [
    ("unesco.ttl.gz", "en"),
    ("uat.rdf.gz", "en"),
    ("plos.xlsx", "en"),
    ("physh.json.gz", "en"),
    ("unesco.ttl.gz", "fr"),
]
HELD_OUT = 0.1  # of the leaves, in each draw
DRAWS = 3


@cache
def vocabulary_read(path: Path) -> Vocabulary:
    return thesaurus_read(path.read_bytes(), path.name, namespace="urn:term:").vocabulary


def concepts_read(path: Path) -> list[Concept]:
    live = (term for term in vocabulary_read(path).terms.values() if not term.deprecated)
    return sorted(live, key=lambda term: (term.label("en").text, term.iri))


def notes_of(concept: Concept, language: str) -> list[str]:
    notes = [note for note in concept.notes if note.kind in NOTE_KINDS[:4]]
    return [note.text for note in notes if not is_foreign(note.language, language)]


@cache
def entity_of(label: str, language: str, *notes: str) -> Entity:
    found = source_open("wordnet", language="en").fetch(label).snippets if language == "en" else []
    return Entity(label, [*map(Snippet, notes), *found])


def nodes_of(concepts: Sequence[Concept], language: str) -> dict[int, Node]:
    keys = {concept.iri: key for key, concept in enumerate(concepts)}
    domains = sorted({domain for concept in concepts for domain in concept.domains})
    nodes = {}
    for key, concept in enumerate(concepts):
        label = concept.label(language).text
        others = [x.text for x in concept.labels if not is_foreign(x.language, language)]
        nodes[key] = Node(
            label,
            " ".join([*(text for text in others if text != label), *notes_of(concept, language)]),
            parents=[keys[iri] for iri in concept.broader if iri in keys],
            domains=[n for n, iri in enumerate(domains) if iri in (concept.iri, *concept.domains)],
        )
    return nodes


def nearest_labels(
    nodes: dict[int, Node], questions: Sequence[Question], *, in_domain: bool
) -> Iterable[list[int]]:
    labels = embed([node.label.lower() for node in nodes.values()])
    likeness = embed([question.entity.label.lower() for question in questions]) @ labels.T
    if in_domain:
        for row, question in zip(likeness, questions, strict=True):
            wanted = set(question.domains)
            row -= 2 * np.array([wanted.isdisjoint(node.domains) for node in nodes.values()])
    return np.array(list(nodes))[top_columns(likeness, 5)].tolist()


def draw_measure(concepts: Sequence[Concept], language: str, draw: int) -> dict[str, list[float]]:
    """A held-out term arrives as a bare label, and a curator gives it one of its domains."""
    dice, whole = random.Random(draw), nodes_of(concepts, language)
    inner = {parent for node in whole.values() for parent in node.parents}
    leaves = [key for key, node in whole.items() if node.parents and key not in inner]
    held = {key: whole[key] for key in dice.sample(leaves, round(HELD_OUT * len(leaves)))}
    nodes = {key: node for key, node in whole.items() if key not in held}
    questions = [
        Question(entity_of(n.label, language), dice.sample(list(n.domains), min(len(n.domains), 1)))
        for n in held.values()
    ]
    hierarchy = Hierarchy(nodes, language)
    lessons = {
        key: entity_of(nodes[key].label, language, *notes_of(concepts[key], language))
        for key in lesson_keys(hierarchy)
    }
    unfitted = list(Ranker(hierarchy).suggest(questions, 5))
    fitted = list(Ranker(hierarchy).fit(lessons).suggest(questions, 5))
    answers = {
        "nearest label": nearest_labels(nodes, questions, in_domain=False),
        "nearest label in the domain": nearest_labels(nodes, questions, in_domain=True),
        "ranker, not fitted": [[parent.key for parent in five] for five in unfitted],
        "ranker": [[parent.key for parent in five] for five in fitted],
    }
    figures = {}
    for name, fives in answers.items():
        pairs = zip(fives, held.values(), strict=True)
        right = np.array([[key in node.parents for key in five] for five, node in pairs])
        figures[name] = [right[:, 0].mean(), right.any(axis=1).mean()]
    chances = np.array([[parent.chance for parent in five] for five in fitted])
    figures["chance shown"] = [chances[:, 0].mean(), chances.sum(axis=1).mean()]
    return figures


@click.command()
@data_option
def main(data: Path) -> None:
    for name, language in THESAURI:
        start, concepts = time.process_time(), concepts_read(data_file(data, name))
        draws = [draw_measure(concepts, language, draw) for draw in range(DRAWS)]
        print(f"{name} ({language}), {len(concepts):,} terms, {time.process_time() - start:.0f} s")
        for method in draws[0]:
            first, five = np.mean([draw[method] for draw in draws], axis=0)
            print(f"  {method:28} first {first:.1%}, among five {five:.1%}")


if __name__ == "__main__":
    main()
