"""Figure 2 of the concept extraction paper on WebKB, and the same methods on topical texts.

python -m benchmarks.documents --data FOLDER
"""

import random
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import mean

import click

from benchmarks.harness import (
    cpu_seconds,
    data_option,
    rows_read,
)
from concepts.core.categorizing import METHODS, Document, documents_categorize
from concepts.core.categorizing.telling import telling_blocks
from concepts.core.graph import graph_build

DRAWS = 5
ByDomain = dict[str, list[Document]]


def by_domain(pairs: list[tuple[str, str]]) -> ByDomain:
    documents = defaultdict(list)
    for text, domain in pairs:
        documents[domain].append(Document(text, graph_build(text)))
    return documents


def table(documents: ByDomain, sizes: list[int], tests_each: int) -> None:
    shown = sorted(documents) if len(documents) == 2 else []
    print("method     examples", *(f"{name:>10}" for name in [*shown, "all", "confidence"]))
    for method in METHODS:
        for size in sizes:
            right, confidences = defaultdict(list), []
            for draw in range(DRAWS):
                chance = random.Random(draw)
                examples: list[tuple[Document, str]] = []
                tests: list[tuple[Document, str]] = []
                for domain, own in sorted(documents.items()):
                    drawn = [(d, domain) for d in chance.sample(own, size + tests_each)]
                    examples, tests = examples + drawn[:size], tests + drawn[size:]
                found = documents_categorize(
                    [d for d, _ in tests], examples=examples, method=method
                )
                for (_, domain), suggestion in zip(tests, found, strict=True):
                    right[domain].append(suggestion.domain == domain)
                    confidences.append(suggestion.confidence)
            shares = [mean(right[domain]) for domain in shown]
            shares += [mean(map(mean, right.values())), mean(confidences)]
            print(f"{method:10} {size:8}", *(f"{100 * share:10.1f}" for share in shares))


@click.command()
@data_option
def main(data: Path) -> None:
    pages = [(row["text"], row["domain"]) for row in rows_read(data, "webkb")]
    webkb = by_domain(pages)
    table(webkb, [50, 100, 200, 400], tests_each=250)

    graphs = [(d.graph, domain) for domain, own in webkb.items() for d in own if d.graph]
    for domain, blocks in telling_blocks(graphs).items():
        for name, words, inside, outside in blocks:
            print(f"{domain}: {name} ({inside:.0%}, {outside:.0%}): {', '.join(words[:6])}")

    random.Random(0).shuffle(pages)
    examples = [(Document(text), domain) for text, domain in pages[:800]]
    for method in METHODS:
        unknown = [Document(text) for text, _ in pages[800:1300]]
        seconds = cpu_seconds(
            partial(documents_categorize, unknown, examples=examples, method=method)
        )
        print(f"{method}: {seconds:.1f} s for 800 examples and 500 documents")

    terms = rows_read(data, "terms8")
    topical = by_domain([(" ".join(row["snippets"][:3]), row["domain"]) for row in terms])
    table(topical, [5, 50], tests_each=50)


if __name__ == "__main__":
    main()
