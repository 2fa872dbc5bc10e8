"""Accuracy of reconciliation on labels with typos, and its speed, through a real server.

python -m benchmarks.reconcile --data FOLDER
"""

import json
import os
import random
import string
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from urllib.request import urlopen

import click
from pyoxigraph import RdfFormat

from benchmarks.harness import (
    data_file,
    data_option,
    labels_listed,
)
from benchmarks.synonyms import labels_read
from tests.processes import Installation
from thesaurus.core.chunks import chunks
from thesaurus.core.language import fold

SAMPLE = 2000
chance = random.Random(0)


def typo(text: str) -> str:
    """One letter lost, added, replaced, or swapped with the next, anywhere."""
    at = chance.choice([at for at, letter in enumerate(text) if letter.isalpha()] or [0])
    before, here, after = text[:at], text[at], text[at + 1 :]
    other = chance.choice(string.ascii_lowercase.replace(here.lower(), ""))
    swapped = after[:1] + here + after[1:]
    changed = before + chance.choice([after, other + here + after, other + after, swapped])
    return changed if changed != text else typo(text)


CHANGES: dict[str, Callable[[str], str]] = {
    "as published": str,
    "capitals, no accents": lambda text: fold(text).upper(),
    "one typo": typo,
    "two typos": lambda text: typo(typo(text)),
}


def ask(url: str, texts: Sequence[str], size: int = 100) -> list[list[dict[str, Any]]]:
    results = []
    for batch in chunks(texts, size):
        queries = {f"q{n}": {"query": text, "limit": 3} for n, text in enumerate(batch)}
        with urlopen(url, urlencode({"queries": json.dumps(queries)}).encode()) as reply:
            results += [answer["result"] for answer in json.load(reply).values()]
    return results


def accuracy(url: str, data: Path) -> None:
    english, _ = labels_read(data_file(data, "unesco.ttl.gz"), RdfFormat.TURTLE, "en")
    names = dict(english)
    for language in "en", "fr":
        preferred, _ = labels_read(data_file(data, "unesco.ttl.gz"), RdfFormat.TURTLE, language)
        for title, change in CHANGES.items():
            tally: Counter[str] = Counter()
            results = ask(url, [change(text) for _, text in preferred])
            for (key, _), result in zip(preferred, results, strict=True):
                is_right = bool(result) and result[0]["name"] == names.get(key)
                tally["first"] += is_right
                if result and result[0]["match"]:
                    tally["matched" if is_right else "matched wrongly"] += 1
            print(
                f"UNESCO ({language}), {len(preferred):,} labels, {title}: "
                f"right first {tally['first'] / len(preferred):.1%}, "
                f"matched {tally['matched'] / len(preferred):.1%}, "
                f"matched wrongly {tally['matched wrongly']}"
            )


def timed(server: int, url: str, texts: Sequence[str], size: int) -> tuple[float, float]:
    """Seconds by the clock, and of the server's processor time, which other work does not sway."""

    def clocks() -> tuple[float, float]:
        user, system = Path(f"/proc/{server}/stat").read_text().split()[13:15]
        return time.perf_counter(), (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    wall, used = clocks()
    ask(url, texts, size)
    return clocks()[0] - wall, clocks()[1] - used


def speed(server: int, url: str, data: Path) -> None:
    known = labels_listed(data, "wikidata-50k")
    labels = chance.sample(known, SAMPLE)
    texts = [typo(label) if n % 2 else label for n, label in enumerate(labels)]
    wall, used = timed(server, url, texts[:10], 10)
    print(f"{len(known):,} terms, first batch: {wall:.1f} s; {used:.1f} s of processor time")
    for size in 10, 100:
        wall, used = (SAMPLE / size / seconds for seconds in timed(server, url, texts, size))
        print(f"Batches of {size}: {wall:.1f} a second; {used:.1f} a second of processor time")


@click.command()
@data_option
def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as site:
        site.run("user", "add", "bench", "--role", "admin", check=True)
        urls = []
        for slug, file in ("unesco", "unesco.ttl.gz"), ("wikidata", "wikidata-50k.tsv.gz"):
            site.run("import", data_file(data, file), "--thesaurus", slug, check=True)
            token = site.run("user", "token", "bench", "--reconcile", slug, check=True).stdout
            urls.append(f"{site.url}/reconcile/{slug}/{token.strip()}/")
        site.manage("Job.objects.all().delete()")  # they would compete for the processor
        site.serve()
        speed(site.processes[0].pid, urls[1], data)
        accuracy(urls[0], data)


if __name__ == "__main__":
    main()
