import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from concepts.core.building import clustering
from concepts.core.graph import DEPTHS, METHODS, EdgeKind, Graph, graph_build
from thesaurus.core.errors import InputError

MUSIC = "The orchestra had violins, cellos, a flute and a trumpet, and played a symphony."
ILLNESS = "Malaria gave him a fever and a headache, until a doctor at the hospital found a drug."
FRUIT = "We picked apples, pears, plums and cherries."
TEXT = f"{MUSIC} {ILLNESS} {FRUIT} There was a mortgage. The violin needs an orchestra."


def block_of(graph, label):
    return next(vertex.block for vertex in graph.vertices if vertex.label == label)


def assert_sound(graph):
    joined = {frozenset(edge[:2]) for edge in graph.edges}
    assert len(joined) == len(graph.edges)
    assert all(graph.vertices[end].block is not None for pair in joined for end in pair)
    for number, block in enumerate(graph.blocks):
        assert block.vertices == [n for n, v in enumerate(graph.vertices) if v.block == number]
        for vertex in block.vertices:
            path = graph.path(vertex)
            assert path[-1] == block.head
            assert all(frozenset(step) in joined for step in pairwise(path))
    weights = [block.weight for block in graph.blocks]
    assert weights == sorted(weights, reverse=True)
    assert sum(weights) <= 1.001
    assert sum(vertex.uses for vertex in graph.vertices) == len(graph.occurrences)


def test_themes_become_blocks_and_a_stray_word_is_background():
    graph = graph_build(TEXT)
    themes = [("violin", "flute", "symphony"), ("malaria", "fever"), ("apple", "plum")]
    blocks = [{block_of(graph, word) for word in theme} for theme in themes]
    assert blocks[0] == {0}  # the heaviest
    assert sorted(block for own in blocks for block in own) == [0, 1, 2]
    assert block_of(graph, "mortgage") is None


def test_a_block_may_be_named_by_a_broader_word_that_the_text_lacks():
    graph = graph_build(FRUIT)
    (block,) = graph.blocks
    assert block.name == "Edible fruit"
    assert graph.vertices[block.head].added
    apple = next(n for n, vertex in enumerate(graph.vertices) if vertex.label == "apple")
    assert (apple, block.head, EdgeKind.BROADER) in graph.edges


def test_depth_1_adds_no_words():
    assert not any(vertex.added for vertex in graph_build(TEXT, depth=1).vertices)


def test_synonyms_share_a_vertex():
    graph = graph_build("The car, the cars and the automobile")
    assert [(v.label, v.lemmas, v.uses) for v in graph.vertices] == [
        ("car", ["car", "automobile"], 3)
    ]


@pytest.mark.parametrize("depth", DEPTHS)
@pytest.mark.parametrize("method", METHODS)
def test_every_vertex_of_a_block_is_tied_to_its_head(method, depth):
    graph = graph_build(TEXT, method=method, depth=depth)
    assert graph.blocks
    assert_sound(graph)
    assert Graph.from_json(json.loads(json.dumps(graph.to_json()))) == graph


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    words=st.lists(st.sampled_from([*TEXT.split(), "İ", "ß", "e\u0301", "🎻", "\n\n"]), min_size=5),
    method=st.sampled_from(list(METHODS)),
    depth=st.sampled_from(DEPTHS),
)
def test_any_text_gives_a_sound_graph(words, method, depth):
    text = " ".join(words)
    graph = graph_build(text, method=method, depth=depth)
    assert_sound(graph)
    for word in graph.occurrences:
        assert text[word.start].isalpha()
        assert text[word.end - 1].isalpha()
    assert all(first.end <= second.start for first, second in pairwise(graph.occurrences))


def test_words_beyond_the_clustered_ones_join_their_blocks(monkeypatch):
    monkeypatch.setattr(clustering, "CORE", 7)
    graph = graph_build(f"{MUSIC} {MUSIC} The piano and the clarinet. {FRUIT}")
    assert block_of(graph, "clarinet") == block_of(graph, "piano") == block_of(graph, "violin") == 0
    assert block_of(graph, "plum") is None
    assert_sound(graph)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("text", ["", " \n", "of the", "quickly", "qzx", "猫", "cat", "cat, tax"])
def test_a_text_with_no_theme_has_no_blocks(method, text):
    graph = graph_build(text, method=method)
    assert graph.blocks == graph.edges == []


def test_progress_runs_to_its_end():
    calls = []
    graph_build(TEXT, progress=lambda stage, done, total: calls.append(done / total))
    assert calls == sorted(calls)
    assert (calls[0], calls[-1]) == (0, 1)


@pytest.mark.parametrize("options", [{"method": "words"}, {"depth": 0}, {"depth": 5}])
def test_bad_settings_are_refused(options):
    with pytest.raises(InputError):
        graph_build(TEXT, **options)
