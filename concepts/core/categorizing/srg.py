"""A better use of concept graphs than the overlay: a learner weighs their vertices."""

from collections.abc import Hashable, Sequence

import numpy as np

from classifier.core.static_vectors import unit
from classifier.core.wordnet import Link, wordnet
from concepts.core.building.meanings import meanings
from concepts.core.building.paths import links_of
from concepts.core.building.senses import sense_of_key
from concepts.core.categorizing.document import Document, View, feature_counts, reading
from concepts.core.categorizing.learners import features_view, vectors_view
from concepts.core.graph import graph_build
from thesaurus.core.progress import Progress

_OPENING = 15  # words: a document tends to open by saying what it is


def views(documents: Sequence[Document], progress: Progress) -> list[View]:
    features: list[list[Hashable]] = []
    vectors = []
    for document in reading(documents, progress):
        graph = document.graph or graph_build(document.text)
        vertices = graph.vertices
        synsets = wordnet().sense_synset[[sense_of_key(vertex.sense) for vertex in vertices]]
        # A vertex's words make up for a wrong sense, and its broader words for a rare one.
        words = [lemma for vertex in vertices for lemma in vertex.lemmas]
        links = (link for synset in synsets.tolist() for link in links_of(synset).items())
        broader = [target for target, kind in links if kind == Link.BROADER]
        opening = [occurrence.sense for occurrence in graph.occurrences[:_OPENING]]
        features.append([*synsets.tolist(), *words, *broader, *opening])
        vectors.append(meanings().vectors(synsets).sum(axis=0))
    return [features_view(feature_counts(features).sign()), vectors_view(unit(np.array(vectors)))]
