"""Where everything goes in the drawing of a graph, in pixels.

Each block gets a panel of its own. A drawing that showed all of a book would show nothing, so the
overview has the main vertices of the main blocks, and any one block can be drawn in more detail.
"""

from typing import NamedTuple

import networkx as nx

from concepts.core.drawing.boxes import LABEL_HEIGHT, Box, boxes_place
from concepts.core.graph import EdgeKind, Graph

WIDTH = 740
OVERVIEW_BLOCKS = 12
_OVERVIEW_VERTICES = 13  # of each block
_DETAIL_VERTICES = 50
_CROWDED = 1.2  # edges a vertex
_GUTTER = 12
_PADDING = 14
_TITLE_HEIGHT = 36
_LONGEST_LABEL = 26
_LONGEST_TITLE = 30


class Node(NamedTuple):
    vertex: int
    label: str
    box: Box


class Line(NamedTuple):
    """From the rim of one node to that of another."""

    source: int
    target: int
    kind: EdgeKind
    is_main: bool  # in a crowded panel, only the edges that tie a vertex in are
    start: tuple[float, float]
    end: tuple[float, float]


class Panel(NamedTuple):
    """One block. Its nodes and lines are placed from its own corner."""

    block: int
    title: str
    x: int
    y: int
    width: int
    height: int
    nodes: list[Node]
    lines: list[Line]
    left_out: int  # vertices of the block that are not drawn


class Layout(NamedTuple):
    width: int
    height: int
    panels: list[Panel]


def overview_layout(graph: Graph) -> Layout:
    """The main blocks in two columns, the heaviest at the top."""
    if len(graph.blocks) == 1:
        return block_layout(graph, 0)
    width = (WIDTH - _GUTTER) // 2
    bottoms, panels = [0, 0], []
    for block in range(min(len(graph.blocks), OVERVIEW_BLOCKS)):
        column = bottoms.index(min(bottoms))
        panel = _panel(graph, block, _main_vertices(graph, block, _OVERVIEW_VERTICES), width)
        panels.append(panel._replace(x=column * (width + _GUTTER), y=bottoms[column]))
        bottoms[column] += panel.height + _GUTTER
    return Layout(WIDTH, max(*bottoms, _GUTTER) - _GUTTER, panels)


def block_layout(graph: Graph, block: int, *, including: int | None = None) -> Layout:
    """One block across the whole width, sure to have the vertex `including`."""
    vertices = _main_vertices(graph, block, _DETAIL_VERTICES)
    if including is not None:
        vertices.update(graph.path(including))
    panel = _panel(graph, block, vertices, WIDTH)
    return Layout(WIDTH, panel.height, [panel])


def is_in_overview(graph: Graph, block: int, vertex: int | None) -> bool:
    limit = _OVERVIEW_VERTICES if len(graph.blocks) > 1 else _DETAIL_VERTICES
    return block < OVERVIEW_BLOCKS and vertex in {None, *_main_vertices(graph, block, limit)}


def _main_vertices(graph: Graph, block: int, limit: int) -> set[int]:
    """The most important ones, each with the path that ties it in."""
    chosen = {graph.blocks[block].head}
    for vertex in graph.blocks[block].vertices:
        if len(more := chosen.union(graph.path(vertex))) <= limit:
            chosen = more
    return chosen


def _panel(graph: Graph, block: int, vertices: set[int], width: int) -> Panel:
    name, _, head, members = graph.blocks[block]
    edges = [edge for edge in graph.edges if edge.source in vertices and edge.target in vertices]
    is_crowded = len(edges) > _CROWDED * len(vertices)
    main = [
        (a, b)
        for a, b, _ in edges
        if not is_crowded or graph.vertices[a].tie == b or graph.vertices[b].tie == a
    ]
    network = nx.Graph()
    network.add_nodes_from(sorted(vertices))
    network.add_edges_from(main)
    labels = {v: _shortened(graph.vertices[v].label, _LONGEST_LABEL) for v in network}
    boxes = boxes_place(network, head, labels, width - 2 * _PADDING)
    boxes = {v: Box(b.x + _PADDING, b.y + _TITLE_HEIGHT, b.width) for v, b in boxes.items()}
    return Panel(
        block,
        _shortened(name, _LONGEST_TITLE),
        x=0,
        y=0,
        width=width,
        height=max(box.y for box in boxes.values()) + LABEL_HEIGHT + _PADDING,
        nodes=[Node(v, labels[v], boxes[v]) for v in members if v in vertices],
        lines=[
            Line(a, b, kind, (a, b) in main, boxes[a].rim(boxes[b]), boxes[b].rim(boxes[a]))
            for a, b, kind in edges
        ],
        left_out=len(members) - len(vertices),
    )


def _shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1].rstrip()}…"
