"""Turns a term and its snippets into vectors of meaning, a byte for each dimension."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from classifier.core import minilm, static_vectors
from classifier.core.arrays import run_sums
from classifier.core.entities import Entity
from classifier.core.lexicons import texts_of
from classifier.core.static_vectors import Vectors, unit
from thesaurus.core.progress import Progress, no_progress

BYTE_SCALE = 320  # hardly any component of these unit vectors lies beyond 127 / 320


@dataclass(frozen=True, slots=True)
class Encoder:
    name: str
    """What stored vectors are filed under. A new recipe needs a new name."""
    dimensions: int
    embed: Callable[[Sequence[Entity], Progress], Vectors]


def quantized(vectors: Vectors) -> NDArray[np.int8]:
    return np.clip(np.rint(vectors * BYTE_SCALE), -127, 127).astype(np.int8)


def static_embed(entities: Sequence[Entity], progress: Progress = no_progress) -> Vectors:
    """The direction of the label and the snippets together.

    The label is cut out of its snippets: the pieces of an unknown name, ten times over, would
    outweigh what is said about it.
    """
    texts = []
    for entity in entities:
        label, *snippets = texts_of(entity)
        spellings = {label, label.lower(), label.capitalize()} if len(label) > 2 else set()
        for spelling in sorted(spellings):
            snippets = [snippet.replace(spelling, " ") for snippet in snippets]
        texts += [label.lower(), *snippets]
    owners = run_sums([1 + len(entity.snippets) for entity in entities])
    return unit(owners @ static_vectors.embed(texts))


def _minilm_embed(entities: Sequence[Entity], progress: Progress) -> Vectors:
    """The label alone, and the label in its context. A pass for each snippet is no better."""
    pairs = [(entity.label, _in_context(entity)) for entity in entities]
    rows = {text: row for row, text in enumerate({text: 0 for pair in pairs for text in pair})}
    vectors = minilm.embed(list(rows), progress)
    return vectors[[rows[text] for pair in pairs for text in pair]].reshape(len(entities), -1)


def _in_context(entity: Entity) -> str:
    context = " ".join(snippet.text for snippet in entity.snippets[:2])
    return f"{entity.label}: {context[: 10 * minilm.MAX_TOKENS]}" if context else entity.label


STATIC = Encoder("static-1", static_vectors.DIMENSIONS, static_embed)
MINILM = Encoder("minilm-1", 2 * minilm.DIMENSIONS, _minilm_embed)
