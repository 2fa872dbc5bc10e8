"""The distinct meanings of a text, with how much each matters."""

from typing import NamedTuple

import numpy as np

from classifier.core.static_vectors import SPECIFIC, Vectors, token_sums, unit
from classifier.core.wordnet import Pos, wordnet
from concepts.core.arrays import best_of_each
from concepts.core.building.meanings import meanings

_SPELLING = 0.7  # the weight of a word's own vector, beside that of its sense
_PEOPLE = 18  # WordNet's file noun.person


class Vocabulary(NamedTuple):
    """A row for each synset, the most important first."""

    synsets: np.ndarray
    senses: np.ndarray  # the sense by which the text most often means the synset
    labels: list[str]
    counts: np.ndarray
    importance: np.ndarray
    merits: np.ndarray  # as a block's name, to be added to a cosine
    vectors: Vectors
    row_of_use: np.ndarray


def vocabulary_build(uses: np.ndarray, unused: np.ndarray) -> Vocabulary:
    """From the sense of each word in a text, and any senses that the text does not use."""
    net = wordnet()
    distinct, sense_of_use = np.unique(np.append(uses, unused), return_inverse=True)
    sense_counts = np.bincount(sense_of_use[: len(uses)], minlength=len(distinct))
    synsets, synset_of_sense = np.unique(net.sense_synset[distinct], return_inverse=True)
    senses = distinct[best_of_each(synset_of_sense, sense_counts)]
    counts = np.bincount(synset_of_sense, sense_counts).astype(int)
    labels = [net.spelling(sense) for sense in senses.tolist()]

    spelled = token_sums(labels)
    vectors = unit(meanings().vectors(synsets) + _SPELLING * unit(spelled))
    specificity = np.minimum(np.linalg.norm(spelled, axis=1) / SPECIFIC, 1) ** 2
    is_noun = net.sense_pos[senses] == Pos.NOUN
    importance = counts * specificity * np.where(is_noun, 1, 0.4)
    # People name a theme by a familiar noun that the text dwells on, and seldom by a person.
    merits = (
        0.12 * np.log1p(importance)
        + 0.03 * np.log1p(np.minimum(net.sense_count[senses], 10))
        - 0.05 * (net.synset_category[synsets] == _PEOPLE)
        - 0.3 * ~is_noun
    )
    order = np.argsort(-importance, kind="stable")
    return Vocabulary(
        synsets[order],
        senses[order],
        [labels[row] for row in order],
        counts[order],
        importance[order],
        merits[order],
        vectors[order],
        np.argsort(order)[synset_of_sense[sense_of_use[: len(uses)]]],
    )
