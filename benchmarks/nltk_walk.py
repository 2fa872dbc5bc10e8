"""The paper's algorithm written plainly on NLTK's WordNet: a test oracle, and the peer to beat."""

import warnings
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader import WordNetCorpusReader

from classifier.core.wordnet.compiler import shipped_folder

Synset = Any


def reader_open(scratch: Path) -> WordNetCorpusReader:
    """NLTK seeks by byte offset, so it needs a copy of the files without carriage returns."""
    folder = scratch / "corpora" / "wordnet"
    folder.mkdir(parents=True)
    for file in shipped_folder().iterdir():
        (folder / file.name).write_bytes(file.read_bytes().replace(b"\r\n", b"\n"))
    nltk.data.path.insert(0, str(scratch))
    with warnings.catch_warnings(action="ignore"):  # that there are no other languages
        return WordNetCorpusReader(str(folder), None)


def walk(
    reader: WordNetCorpusReader, forms: Iterable[str], depth: int
) -> set[tuple[Synset, Synset]]:
    """The narrower and the broader synset of each link on a path between two base words."""
    words_of = defaultdict(set)
    for form in {form.replace(" ", "_") for form in forms}:
        lemmas = reader._morphy(form, "n") + reader._morphy(form, "v")
        for synset in reader.synsets(form, "n") + reader.synsets(form, "v"):
            words_of[synset].add(min(lemmas, key=len))

    links = set()
    for start, words in words_of.items():
        paths: list[tuple[list[Synset], list[tuple[Synset, Synset]]]] = [([start], [])]
        for _ in range(depth):
            longer = []
            for path, steps in paths:
                last = path[-1]
                upward = [(s, (last, s)) for s in last.hypernyms() + last.instance_hypernyms()]
                downward = [(s, (s, last)) for s in last.hyponyms() + last.instance_hyponyms()]
                for synset, step in upward + downward:
                    if synset in path:
                        continue
                    if synset not in words_of:
                        longer.append(([*path, synset], [*steps, step]))
                    elif len(words | words_of[synset]) > 1:
                        links.update([*steps, step])
            paths = longer
    return links
