"""The speed of concept graphs beside a plain walk of NLTK's WordNet, and on long texts.

python -m benchmarks.graphs --data FOLDER
"""

from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.harness import command_cost, cpu_seconds, data_option, rows_read
from benchmarks.nltk_walk import reader_open, walk
from concepts.core.building import paper
from concepts.core.graph import METHODS, graph_build
from concepts.core.words import words_find
from tests.processes import COMMAND

DEPTH = METHODS["paper"]
LENGTHS = (1_000, 20_000, 200_000, 2_000_000)


def milliseconds(build: Callable[[str], object], texts: list[str]) -> float:
    """Processor time for a text."""
    return 1000 * cpu_seconds(lambda: list(map(build, texts))) / len(texts)


def commands_time(data: Path, scratch: Path) -> None:
    prose = "\n\n".join(row["text"] for row in islice(rows_read(data, "simplewiki"), 6000))
    file = scratch / "text.txt"
    print("characters  method   seconds (the whole command)")
    for length in LENGTHS:
        file.write_text(prose[:length], encoding="utf-8")
        for method in METHODS:
            cost = command_cost([*COMMAND, "graph", file, "--method", method])
            print(f"{length:10,}  {method:8} {cost.cpu_seconds:7.1f}  {cost.megabytes:5.0f} MB")


def paragraphs_time(data: Path, scratch: Path) -> None:
    texts = [part for row in rows_read(data, "mixed-topics") for part in row["parts"]]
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
@data_option
def main(data: Path) -> None:
    with TemporaryDirectory() as scratch:
        commands_time(data, Path(scratch))
        paragraphs_time(data, Path(scratch))


if __name__ == "__main__":
    main()
