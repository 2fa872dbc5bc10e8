"""How right a graph's senses are, and how well its blocks keep unrelated subjects apart.

python -m benchmarks.themes --data FOLDER
"""

import random
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

import click

from benchmarks.harness import (
    data_option,
    rows_read,
)
from concepts.core.graph import METHODS, graph_build

Pieces = list[tuple[str, int]]  # of a text, each with the number of the article that it is from


def senses_report(data: Path, method: str) -> None:
    found, right, first = [], [], []
    for row in rows_read(data, "senses"):
        keys = {
            (o.start, o.end): o.sense for o in graph_build(row["text"], method=method).occurrences
        }
        for noun in row["nouns"]:
            key = keys.get((noun["start"], noun["end"]), "")
            found.append("%1:" in key)
            if found[-1]:
                right.append(key in noun["keys"])
                first.append(noun["first"])
    print(
        f"  nouns found {mean(found):.1%}, right {mean(right):.1%}, first sense {mean(first):.1%}"
    )


def blocks_report(name: str, texts: list[Pieces], method: str) -> None:
    tallies: list[Counter[int]] = []
    background = 0
    for pieces in texts:
        article_at = [article for piece, article in pieces for _ in piece]
        graph = graph_build("".join(piece for piece, _ in pieces), method=method)
        articles = {o.vertex: article_at[o.start] for o in graph.occurrences}
        by_block: dict[int | None, Counter[int]] = defaultdict(Counter)
        for vertex, article in articles.items():
            by_block[graph.vertices[vertex].block][article] += 1
        background += by_block.pop(None, Counter()).total()
        tallies += by_block.values()
    placed = sum(tally.total() for tally in tallies)
    purity = sum(max(tally.values()) for tally in tallies) / placed
    print(
        f"  {name}: in blocks {placed / (placed + background):.1%}, purity {purity:.1%}, "
        f"{placed / len(tallies):.1f} a block"
    )


@click.command()
@data_option
def main(data: Path) -> None:
    chance = random.Random(0)
    mixes = [list(enumerate(row["parts"])) for row in rows_read(data, "mixed-topics")]
    bags = [[(f"{word} ", n) for n, part in mix for word in part.split()] for mix in mixes]
    words = sorted({w for bag in bags for w, _ in bag if w.strip().isalpha() and w.islower()})
    samples = {
        "three articles": [[(f"{part}\n\n", n) for n, part in mix] for mix in mixes],
        "shuffled": [chance.sample(bag, len(bag)) for bag in bags],
        "60 random words": [[(word, 0) for word in chance.sample(words, 60)] for _ in range(100)],
    }
    for method in METHODS:
        print(method)
        senses_report(data, method)
        for name, texts in samples.items():
            blocks_report(name, texts, method)


if __name__ == "__main__":
    main()
