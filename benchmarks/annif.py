"""`termsmith categorize` against Annif's `svc` backend, as whole commands on the same text.

python -m venv ENV && ENV/bin/pip install annif==1.5.0
python -m benchmarks.annif --data FOLDER --annif ENV/bin/annif
"""

import csv
import json
import os
import random
import sys
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from benchmarks.harness import Cost, command_cost, data_option, machine_described, rows_read
from benchmarks.speed.inputs import list_write

Row = dict[str, Any]
SNIPPETS = 10
PROJECT = """[bench]
name=Bench
language=en
backend=svc
analyzer=snowball(english)
vocab=bench
"""
# Empty tables let NLTK split sentences without its download.
PUNKT = ("collocations.tab", "sent_starters.txt", "abbrev_types.txt", "ortho_context.tab")


def terms_repeat(data: Path, count: int) -> list[Row]:
    """Terms of the examples' own domains, again and again under new labels."""
    rows, chance = list(rows_read(data, "terms8")), random.Random(0)
    return [
        {
            "term": f"{row['term']} {number // len(rows)}",
            "snippets": chance.sample(row["snippets"], len(row["snippets"])),
        }
        for number, row in enumerate(islice(cycle(rows), count))
    ]


def terms_of_articles(data: Path, count: int) -> list[Row]:
    """Titles, each with ten passages of its article. All differ, and most are out of topic."""
    terms: list[Row] = []
    for article in rows_read(data, "simplewiki"):
        words = article["text"].split()
        if len(words) >= 10 * SNIPPETS:
            starts = random.Random(len(terms)).sample(range(len(words) - 25), SNIPPETS)
            snippets = [" ".join(words[start : start + 25]) for start in starts]
            terms.append({"term": article["title"], "snippets": snippets})
        if len(terms) == count:
            return terms
    raise click.ClickException(f"There is text for only {len(terms):,} terms.")


TEXTS = {"terms8": terms_repeat, "articles": terms_of_articles}


def termsmith_cost(folder: Path, examples: list[Row], terms: list[Row], method: str) -> Cost:
    snippets = folder / "snippets.jsonl"
    snippets.write_text("".join(f"{json.dumps(row)}\n" for row in examples + terms))
    listed = list_write(folder / "terms.csv", [(row["term"], "") for row in terms])
    known = list_write(folder / "examples.csv", [(row["term"], row["domain"]) for row in examples])
    options = ["--examples", known, "--snippets", snippets, "--method", method]
    return command_cost([sys.executable, "-m", "termsmith", "categorize", listed, *options])


def annif_costs(folder: Path, examples: list[Row], terms: list[Row], annif: Path) -> list[Cost]:
    """Of training, and of suggesting in its quickest way: `eval`, with a process for each core.

    Loading the vocabulary is left out.
    """
    (punkt := folder / "nltk/tokenizers/punkt_tab/english").mkdir(parents=True, exist_ok=True)
    for name in PUNKT:
        (punkt / name).touch()
    (folder / "projects.cfg").write_text(PROJECT)
    domains = sorted({row["domain"] for row in examples})
    iris = {domain: f"<https://example.org/{number}>" for number, domain in enumerate(domains)}
    _tsv_write(folder / "domains.tsv", [(iri, domain) for domain, iri in iris.items()])
    for name, rows in ("examples.tsv", examples), ("terms.tsv", terms):
        texts = (" ".join(" ".join([row["term"], *row["snippets"]]).split()) for row in rows)
        subjects = (iris[row.get("domain", domains[0])] for row in rows)
        _tsv_write(folder / name, list(zip(texts, subjects, strict=True)))

    def cost(*arguments: object) -> Cost:
        environment = os.environ | {"NLTK_DATA": str(folder / "nltk")}
        return command_cost([annif, *arguments], cwd=folder, env=environment)

    cost("load-vocab", "bench", "domains.tsv", "--language", "en", "--force")
    return [
        cost("train", "bench", "examples.tsv"),
        cost("eval", "bench", "terms.tsv", "--metric", "Precision@1", "--jobs", os.cpu_count()),
    ]


def _tsv_write(path: Path, rows: Sequence[tuple[str, str]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter="\t", quoting=csv.QUOTE_NONE, quotechar=None).writerows(rows)


@click.command()
@data_option
@click.option("--annif", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--text", type=click.Choice(list(TEXTS)), default="terms8", show_default=True)
@click.option("--terms", "count", default=16_000, show_default=True)
@click.option("--method", "methods", multiple=True, default=["hybrid-fast", "hybrid"])
def main(data: Path, annif: Path, text: str, count: int, methods: list[str]) -> None:
    examples = [row for row in rows_read(data, "terms8") if row["split"] == "learn"]
    terms = TEXTS[text](data, count)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        seconds, cpu, peaks = zip(
            *annif_costs(folder, examples, terms, annif.absolute()), strict=True
        )
        costs = {"Annif svc": (peer := Cost(sum(seconds), sum(cpu), max(peaks)))}
        for method in methods:
            termsmith_cost(folder, examples[::20], terms[:10], method)  # fills the model cache
            costs[method] = termsmith_cost(folder, examples, terms, method)
    click.echo(f"{count:,} terms, {len(examples)} examples. {machine_described()}")
    for name, cost in costs.items():
        click.echo(
            f"{name}: {cost.seconds:.1f} s ({cost.cpu_seconds:.1f} s of CPU), "
            f"{cost.megabytes:,.0f} MB, {peer.seconds / cost.seconds:.1f} times Annif's speed"
        )


if __name__ == "__main__":
    main()
