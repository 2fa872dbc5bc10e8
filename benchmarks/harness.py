"""What every benchmark shares. Each is run as `python -m benchmarks.NAME --data FOLDER`."""

import gzip
import json
import os
import platform
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

data_option = click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    required=True,
    help="Holds the evaluation sets and published thesauri, at any depth.",
)


def data_file(data: Path, name: str) -> Path:
    if not (found := min(data.rglob(name), key=lambda path: len(path.parts), default=None)):
        raise click.ClickException(f"There is no {name} in {data}.")
    return found


def rows_read(data: Path, name: str) -> Iterator[dict[str, Any]]:
    """The rows of an evaluation set."""
    with gzip.open(data_file(data, f"{name}.jsonl.gz")) as lines:
        yield from map(json.loads, lines)


def labels_listed(data: Path, name: str) -> list[str]:
    """The labels of a vocabulary that has an IRI and a label on each line."""
    with gzip.open(data_file(data, f"{name}.tsv.gz"), "rt", encoding="utf-8") as lines:
        return [line.rstrip("\n").split("\t")[1] for line in lines]


def cpu_seconds(action: Callable[[], object]) -> float:
    start = time.process_time()
    action()
    return time.process_time() - start


def wall_seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # at its peak


def command_cost(command: Sequence[object], output: Path | None = None, **options: Any) -> Cost:
    """Of a whole command, its start-up included."""
    with tempfile.TemporaryFile() as errors, Path(output or os.devnull).open("w") as results:
        streams = {"stdin": subprocess.DEVNULL, "stdout": results, "stderr": errors}
        start = time.perf_counter()
        process = subprocess.Popen([*map(str, command)], **streams | options)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if process.returncode:
            errors.seek(0)
            raise click.ClickException(errors.read().decode())
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def machine_described() -> str:
    loads = ", ".join(f"{load:.1f}" for load in os.getloadavg())
    cores = f"{os.cpu_count()} {platform.machine()} cores"
    return f"{cores}, Python {platform.python_version()}; load over 1, 5 and 15 minutes: {loads}"
