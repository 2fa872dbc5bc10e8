"""Places one block's labels: networkx says roughly where, and each takes a free spot nearby."""

from collections.abc import Mapping
from typing import NamedTuple

import networkx as nx
import numpy as np

LABEL_HEIGHT = 24
_ROW = 46  # labels stand in rows, which leaves lanes for the edges
_GAP = 26  # between labels in a row: room for an arrow
_STEP = 10
_FILL = 0.55  # the share of a panel's rows that labels and their gaps may take
_CROSSING = 110  # an edge behind a label is as bad as being this far from the right spot
_LETTER_WIDTHS = dict.fromkeys("iljtfr.,' -", 5) | dict.fromkeys("mwMW…", 12)
_ALONG = np.linspace(0.1, 0.9, 13)[:, None]


class Box(NamedTuple):
    """A label's top left corner and width."""

    x: int
    y: int
    width: int

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + LABEL_HEIGHT / 2

    def rim(self, towards: "Box") -> tuple[float, float]:
        """Where the line to another box's centre leaves this one."""
        (x, y), (far_x, far_y) = self.centre, towards.centre
        share = 1 / max(abs(far_x - x) / (self.width / 2), abs(far_y - y) / (LABEL_HEIGHT / 2))
        return round(x + share * (far_x - x), 1), round(y + share * (far_y - y), 1)


def _label_width(label: str) -> int:
    """In a bold 13 px sans-serif, with padding; generous, since the browser chooses the font."""
    return 18 + sum(_LETTER_WIDTHS.get(c, 10 if c.isupper() else 8) for c in label)


def boxes_place(
    network: nx.Graph, head: int, labels: Mapping[int, str], width: int
) -> dict[int, Box]:
    """Boxes that never overlap, within `width`, from y = 0 down."""
    widths = {vertex: _label_width(label) for vertex, label in labels.items()}
    rows = round(sum(w + _GAP for w in widths.values()) / (_FILL * width)) + 1
    wishes = _wishes(network, width - np.mean(list(widths.values())), (rows - 1) * _ROW)
    boxes: dict[int, Box] = {}
    for vertex in dict.fromkeys([*nx.bfs_tree(network, head), *network]):
        boxes[vertex] = _best_box(network, vertex, widths[vertex], wishes, boxes, width, rows)
    levels = sorted({box.y for box in boxes.values()})
    left = min(box.x for box in boxes.values())
    shift = (width - max(box.x + box.width for box in boxes.values()) - left) // 2
    return {v: Box(b.x + shift, levels.index(b.y) * _ROW, b.width) for v, b in boxes.items()}


def _wishes(network: nx.Graph, width: float, height: float) -> dict[int, np.ndarray]:
    """Kamada and Kawai's layout about the origin, turned and stretched to fill the panel."""
    if len(network) == 1:
        return dict.fromkeys(network, np.zeros(2))
    points = np.array(list(nx.kamada_kawai_layout(network).values()))
    points = points @ np.linalg.svd(points, full_matrices=False)[2].T
    if 2 * height > width:  # labels are wide, so a panel has more room down than across
        points = points[:, ::-1]
    points -= (points.min(axis=0) + points.max(axis=0)) / 2
    points *= np.array([width, height]) / np.maximum(np.ptp(points, axis=0), 0.5)
    if len(network) < 4:
        points[:, 0] *= min(1, 100 * len(network) / width)
    return dict(zip(network, points, strict=True))


def _best_box(
    network: nx.Graph,
    vertex: int,
    own_width: int,
    wishes: Mapping[int, np.ndarray],
    boxes: Mapping[int, Box],
    width: int,
    rows: int,
) -> Box:
    """The free spot nearest to the vertex's wish, with few edges behind labels."""
    ys = [box.y for box in boxes.values()] + [0, (rows - 1) * _ROW]
    grid = np.mgrid[0 : width - own_width + 1 : _STEP, min(ys) - _ROW : max(ys) + _ROW + 1 : _ROW]
    corners = grid.reshape(2, -1).T
    size = np.array([own_width, LABEL_HEIGHT]) / 2
    centres = corners + size
    wish = wishes[vertex] + [width / 2, ((rows - 1) * _ROW + LABEL_HEIGHT) / 2]
    costs = np.hypot(*((centres - wish) * [1, 1.5]).T)
    if boxes:
        others = np.array([box.centre for box in boxes.values()])
        sizes = np.array([(box.width, LABEL_HEIGHT) for box in boxes.values()]) / 2
        costs[_within(centres, others, sizes + size + [_GAP, 0]).any(axis=1)] = np.inf
    nearest = np.argsort(costs, kind="stable")[:60]
    crossings = _crossings(network, vertex, centres[nearest], size, boxes)
    x, y = corners[nearest[np.argmin(costs[nearest] + _CROSSING * crossings)]].tolist()
    return Box(x, y, own_width)


def _crossings(
    network: nx.Graph, vertex: int, spots: np.ndarray, size: np.ndarray, boxes: Mapping[int, Box]
) -> np.ndarray:
    """For each spot, the edges that a label there would hide, and the labels its edges cross."""
    counts = np.zeros(len(spots))
    if drawn := [(boxes[a].centre, boxes[b].centre) for a, b in network.subgraph(boxes).edges]:
        starts, ends = np.array(drawn).transpose(1, 0, 2)
        counts += _within(_points(starts, ends), spots, size).any(axis=1).sum(axis=0)
    for neighbour in boxes.keys() & network[vertex].keys():
        if others := [box for other, box in boxes.items() if other != neighbour]:
            points = _points(spots, np.array([boxes[neighbour].centre]))
            centres = np.array([box.centre for box in others])
            sizes = np.array([(box.width, LABEL_HEIGHT) for box in others]) / 2
            counts += _within(points, centres, sizes).any(axis=1).sum(axis=1)
    return counts


def _points(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Points along each line: (lines, points, 2)."""
    return starts[:, None] + _ALONG * (ends - starts)[:, None]


def _within(points: np.ndarray, centres: np.ndarray, half_sizes: np.ndarray) -> np.ndarray:
    """Whether each point (..., 2) is in each rectangle: (..., rectangles)."""
    across = np.abs(points[..., 0, None] - centres[:, 0]) < half_sizes[..., 0]
    return across & (np.abs(points[..., 1, None] - centres[:, 1]) < half_sizes[..., 1])
