"""Line charts of shares, laid out for templates/quality/_chart.html."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

WIDTH, HEIGHT = 440, 200  # of the plot; the template's viewBox adds the margins
SHARE = ".0%"  # the format of an x axis that runs from 0 to 1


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
    """Shares are drawn to scale. Counts stand evenly apart, which suits those that double."""
    xs = sorted({x for points in series.values() for x, _ in points})
    lowest = min((y for points in series.values() for _, y in points), default=0)
    floor = min(math.floor(lowest * 5) * 20, 80)  # in percent
    is_share = x_format == SHARE

    def across(x: float) -> int:
        return round(WIDTH * (x if is_share else (xs.index(x) + 0.5) / len(xs)))

    def down(y: float) -> int:
        return round(HEIGHT * (1 - y) / (1 - floor / 100))

    lines = {
        name: [Dot(across(x), down(y), f"{name}: {y:.1%} at {x:{x_format}}") for x, y in points]
        for name, points in series.items()
    }
    marked = [step / 5 for step in range(6)] if is_share else xs[:: -math.ceil(len(xs) / 10) or 1]
    x_ticks = [(across(x), f"{x:{x_format}}") for x in marked]
    shares = [percent / 100 for percent in range(floor, 101, {80: 5, 60: 10}.get(floor, 20))]
    return Chart(title, x_title, lines, x_ticks, [(down(y), f"{y:.0%}") for y in shares])
