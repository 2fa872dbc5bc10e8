"""Line charts of shares, laid out for templates/quality/_chart.html."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

WIDTH, HEIGHT = 440, 200  # of the plot; the template's viewBox adds the margins


@dataclass(frozen=True)
class Dot:
    x: int
    y: int
    caption: str


@dataclass(frozen=True)
class Chart:
    title: str
    x_title: str
    lines: dict[str, list[Dot]]
    x_ticks: list[tuple[int, str]]
    y_ticks: list[tuple[int, str]]


def chart_of(
    title: str, x_title: str, series: Mapping[str, Sequence[tuple[float, float]]], *, x_format: str
) -> Chart:
    """The x values stand evenly apart, which suits counts that double."""
    xs = sorted({x for points in series.values() for x, _ in points})
    lowest = min((y for points in series.values() for _, y in points), default=0)
    floor = min(math.floor(lowest * 5) / 5, 0.8)

    def across(x: float) -> int:
        return round(WIDTH * (xs.index(x) + 0.5) / len(xs))

    def down(y: float) -> int:
        return round(HEIGHT * (1 - y) / (1 - floor))

    lines = {
        name: [Dot(across(x), down(y), f"{name}: {y:.1%} at {x:{x_format}}") for x, y in points]
        for name, points in series.items()
    }
    x_ticks = [(across(x), f"{x:{x_format}}") for x in xs[:: -math.ceil(len(xs) / 10) or 1]]
    shares = [floor + (1 - floor) * step / 4 for step in range(5)]
    return Chart(title, x_title, lines, x_ticks, [(down(y), f"{y:.0%}") for y in shares])
