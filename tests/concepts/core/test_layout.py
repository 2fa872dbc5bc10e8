import random
from itertools import combinations

import pytest

from concepts.core.drawing.boxes import LABEL_HEIGHT
from concepts.core.drawing.layout import OVERVIEW_BLOCKS, block_layout, overview_layout
from concepts.core.graph import Block, Edge, EdgeKind, Graph, Vertex


def graph_of(sizes, seed=0):
    """Blocks that are random trees, with labels of every length."""
    chance = random.Random(seed)
    vertices, edges, blocks = [], [], []
    for block, size in enumerate(sizes):
        members = range(len(vertices), len(vertices) + size)
        for vertex in members:
            tie = chance.randrange(members[0], vertex) if vertex > members[0] else None
            vertices.append(Vertex("mi" * chance.randint(1, 20), "", "", ["x"], 1, block, tie))
            edges += [] if tie is None else [Edge(vertex, tie, EdgeKind.BROADER)]
        blocks.append(Block(f"Block {block}", 0.1, members[0], list(members)))
    return Graph("refined", 3, [], vertices, edges, blocks)


@pytest.mark.parametrize("sizes", [[1, 2, 3], [7, 9, 5, 7], [300], [80] * 20])
def test_labels_stay_in_their_panels_and_never_overlap(sizes):
    layout = overview_layout(graph_of(sizes))
    boxes = []
    for panel in layout.panels:
        assert panel.x + panel.width <= layout.width
        assert panel.y + panel.height <= layout.height
        for _, _, (x, y, width) in panel.nodes:
            assert 0 <= x <= panel.width - width
            assert 0 <= y <= panel.height - LABEL_HEIGHT
            boxes.append((panel.x + x, panel.y + y, width))
    for (x, y, width), (other_x, other_y, other_width) in combinations(boxes, 2):
        assert abs(y - other_y) > LABEL_HEIGHT or x + width < other_x or other_x + other_width < x


def test_a_large_graph_shows_its_main_blocks_first_and_counts_the_rest():
    panels = overview_layout(graph_of([80] * 20)).panels
    assert [panel.block for panel in panels] == list(range(OVERVIEW_BLOCKS))
    assert all(0 < panel.left_out == 80 - len(panel.nodes) for panel in panels)


def test_any_vertex_can_be_drawn_with_its_path():
    graph = graph_of([5, 300])
    [panel] = block_layout(graph, 1, including=304).panels
    assert set(graph.path(304)) <= {node.vertex for node in panel.nodes}


def test_a_graph_without_blocks_is_an_empty_drawing():
    assert overview_layout(graph_of([])).panels == []
