"""One installation of one size, and the figures that are taken on it."""

import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import click
import httpx2

from benchmarks.harness import wall_seconds
from benchmarks.sites import Site
from benchmarks.speed.inputs import terms_known

REPEATS = 7


class Trial:
    def __init__(self, site: Site, data: Path, size: int, method: str) -> None:
        self.site, self.data, self.method = site, data, method
        self.terms = terms_known(data)[:size]
        self.browser = site.browser(*site.prepare(method))
        self.figures: dict[str, str] = {}

    def note(self, name: str, seconds: float, megabytes: float | None = None) -> None:
        figure = f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.0f} ms"
        self.figures[name] = f"{figure}, {megabytes:,.0f} MB" if megabytes else figure
        click.echo(f"{len(self.terms):,} terms. {name}: {self.figures[name]}", err=True)

    @contextmanager
    def timed(self, name: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.note(name, time.perf_counter() - start)

    def repeat(
        self, name: str, action: Callable[[], object], before: Callable[[], object] = lambda: None
    ) -> None:
        """The median of a few times. `before` is not timed."""
        times = []
        for _ in range(REPEATS):
            before()
            times.append(wall_seconds(action))
        self.note(name, median(times))

    def pages(self, addresses: Mapping[str, str]) -> None:
        for name, address in addresses.items():
            self.repeat(name, partial(self.browser.get, address))

    def post(self, address: str, **fields: Any) -> httpx2.Response:
        return self.browser.post(address, data={"token": str(uuid.uuid4()), **fields})

    def upload(self, address: str, file: Path) -> str:
        """Returns the address that it leads to."""
        response = self.browser.post(address, files={"file": (file.name, file.read_bytes())})
        return self.site.url + response.headers["Location"]

    def command(self, name: str, *arguments: object) -> None:
        cost = self.site.cost(*arguments)
        self.note(name, cost.seconds, cost.megabytes)

    def memory_note(self) -> None:
        server, worker = self.site.megabytes()
        self.figures["Peak memory: server; worker"] = f"{server:,.0f}; {worker:,.0f} MB"
