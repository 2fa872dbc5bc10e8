import random

import numpy as np
import pytest

from benchmarks.nltk_walk import reader_open, walk
from classifier.core.wordnet import wordnet
from concepts.core.building import paper
from concepts.core.graph import DEPTHS, graph_build
from concepts.core.words import words_find

PROSE = (
    "The kings and their bishops governed the churches, while merchants sold wool, cloth and wine "
    "in towns. Cars and automobiles came later; a ruler or monarch then drove past the public "
    "servants in Paris and London."
)


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    return reader_open(tmp_path_factory.mktemp("nltk"))


def edges(graph):
    return {(graph.vertices[e.source].label, graph.vertices[e.target].label) for e in graph.edges}


@pytest.mark.parametrize("depth", DEPTHS)
@pytest.mark.parametrize("seed", [None, 0])
def test_the_graph_is_that_of_a_plain_walk(reader, depth, seed):
    text = PROSE if seed is None else ", ".join(random.Random(seed).sample(wordnet().lemmas, 60))
    graph = graph_build(text, method="paper", depth=depth)
    synsets = [reader.lemma_from_key(vertex.sense).synset() for vertex in graph.vertices]
    expected = walk(reader, [word.form for word in words_find(text)], depth)
    assert {(synsets[edge.source], synsets[edge.target]) for edge in graph.edges} == expected
    assert len(paper.vertices(words_find(text), depth)) == len({s for e in expected for s in e})


def test_club_and_diamond_meet_in_an_augmenting_word_and_tuxedo_is_background():
    graph = graph_build("club diamond tuxedo", method="paper")
    # In WordNet 3.0 their broader word is no longer `suit`.
    assert edges(graph) == {("club", "playing card"), ("diamond", "playing card")}
    assert [v.label for v in graph.vertices if v.added] == ["playing card"]
    assert [v.label for v in graph.vertices if v.block is None] == ["tuxedo"]


@pytest.mark.parametrize("depth", DEPTHS)
def test_no_path_changes_sense_at_suit(depth):
    graph = graph_build("club diamond suit tuxedo", method="paper", depth=depth)
    cards = {v.block for v in graph.vertices if "playing card" in v.definition} - {None}
    (tuxedo,) = [v for v in graph.vertices if v.label == "tuxedo"]
    assert tuxedo.block not in cards
    assert cards or depth == 1


def test_depth_is_the_length_of_the_longest_path():
    assert not graph_build("club diamond", method="paper", depth=1).edges
    assert edges(graph_build("oak tree", method="paper", depth=1)) == set()  # one phrase
    assert edges(graph_build("oak, tree", method="paper", depth=1)) == {("oak", "tree")}


def test_a_words_own_senses_do_not_link_it():
    assert not graph_build("church churches", method="paper", depth=4).edges


def test_redundant_paths_make_blocks_that_a_single_link_does_not_join():
    squares = [(0, 1), (1, 2), (2, 3), (3, 0), (10, 11), (11, 12), (12, 13), (13, 10)]
    blocks = paper._blocks(*np.array([*squares, (3, 4), (4, 5), (5, 10), (20, 21)]).T)
    groups = {frozenset(s for s in blocks if blocks[s] == block) for block in blocks.values()}
    assert groups == set(map(frozenset, [{0, 1, 2, 3, 4}, {5, 10, 11, 12, 13}, {20, 21}]))
