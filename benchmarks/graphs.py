"""The speed of concept graphs beside a plain walk of NLTK's WordNet, and on long texts.

python -m benchmarks.graphs --data FOLDER
"""

import gzip
import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from benchmarks.nltk_walk import reader_open, walk
from concepts.core import paper
from concepts.core.graph import METHODS, graph_build
from concepts.core.words import words_find

DEPTH = METHODS["paper"]
LENGTHS = (1_000, 20_000, 200_000, 2_000_000)


def rows(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path) as file:
        yield from map(json.loads, file)


def milliseconds(build: Callable[[str], object], texts: list[str]) -> float:
    """Processor time for a text."""
    start = time.process_time()
    for text in texts:
        build(text)
    return 1000 * (time.process_time() - start) / len(texts)


def commands_time(data: Path, scratch: Path) -> None:
    prose = "\n\n".join(row["text"] for row in islice(rows(data / "simplewiki.jsonl.gz"), 6000))
    file = scratch / "text.txt"
    print("characters  method   seconds (the whole command)")
    for length in LENGTHS:
        file.write_text(prose[:length], encoding="utf-8")
        for method in METHODS:
            before = resource.getrusage(resource.RUSAGE_CHILDREN)
            command = [sys.executable, "-m", "termsmith", "graph", str(file), "--method", method]
            subprocess.run(command, check=True, capture_output=True)
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
            print(f"{length:10,}  {method:8} {seconds:7.1f}")
    print(f"Most memory: {after.ru_maxrss // 1024} MB")


def paragraphs_time(data: Path, scratch: Path) -> None:
    texts = [part for row in rows(data / "mixed-topics.jsonl.gz") for part in row["parts"]]
    reader = reader_open(scratch)
    builders: dict[str, Callable[[str], object]] = {
        "NLTK walk": lambda text: walk(reader, (word.form for word in words_find(text)), DEPTH),
        "paper, the walk's graph": lambda text: paper.vertices(words_find(text), DEPTH),
        "paper, with named blocks": partial(graph_build, method="paper"),
        "refined, with named blocks": graph_build,
    }
    print(f"\nms a paragraph ({len(texts)}), and times the walk's speed: first pass, then again")
    times = {}
    for name, build in builders.items():
        build("The bishop and the priest met the clergy.")
        times[name] = [milliseconds(build, texts), milliseconds(build, texts)]
        pairs = zip(times[name], times["NLTK walk"], strict=True)
        print(f"{name:28}", *(f"{own:7.2f} {peer / own:5.1f}×" for own, peer in pairs))


@click.command()
@click.option("--data", type=click.Path(exists=True, path_type=Path), required=True)
def main(data: Path) -> None:
    with TemporaryDirectory() as scratch:
        commands_time(data, Path(scratch))
        paragraphs_time(data, Path(scratch))


if __name__ == "__main__":
    main()
