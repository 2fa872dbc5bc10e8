"""The labelled sets that the term categorization benchmarks share."""

import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Self

from benchmarks.harness import rows_read
from classifier.core.entities import DomainBrief, Entity
from classifier.core.evidence import Snippet
from classifier.core.options import Options
from classifier.core.pool import Pool
from classifier.core.sources import source_open
from classifier.core.training import Suggestions, train


class MemoryStore:
    def __init__(self) -> None:
        self._vectors: dict[str, dict[int, bytes]] = defaultdict(dict)

    def load(self, encoder: str, keys: Sequence[int]) -> dict[int, bytes]:
        return {key: self._vectors[encoder][key] for key in keys if key in self._vectors[encoder]}

    def save(self, encoder: str, vectors: Mapping[int, bytes]) -> None:
        self._vectors[encoder].update(vectors)


@dataclass
class TermSet:
    """Terms go by their places in the file."""

    entities: list[Entity]
    truth: list[str]
    splits: list[str]
    language: str
    store: MemoryStore = field(default_factory=MemoryStore)

    @classmethod
    @cache
    def read(cls, data: Path, name: str, *, wordnet: bool = False) -> Self:
        rows = list(rows_read(data, name))
        if wordnet:
            source = source_open("wordnet", language="en")
            snippets = [source.fetch(row["term"]).snippets for row in rows]
        else:
            snippets = [[*map(Snippet, row["snippets"])] for row in rows]
        return cls(
            entities=[Entity(row["term"], own) for row, own in zip(rows, snippets, strict=True)],
            truth=[row["domain"] for row in rows],
            splits=[row.get("split", "") for row in rows],
            language="fr" if name == "french" else "en",
        )

    @property
    def domains(self) -> list[str]:
        return sorted(set(self.truth))

    def pool(self, method: str, keys: Iterable[int] | None = None) -> Pool:
        pool = Pool(Options(method, (self.language,)), self.store)
        pool.put(
            dict(enumerate(self.entities)) if keys is None else {k: self.entities[k] for k in keys}
        )
        return pool

    def split(self, size: float, draw: int) -> tuple[list[int], list[int]]:
        """`size` examples of each domain (a share, if below 1), and the terms to test on."""
        chance, examples = random.Random(draw), []
        for domain in self.domains:
            own = [
                k
                for k, name in enumerate(self.truth)
                if name == domain and self.splits[k] != "test"
            ]
            examples += chance.sample(own, round(size * len(own)) if size < 1 else int(size))
        taken = set(examples)
        tests = [k for k, split in enumerate(self.splits) if split != "learn" and k not in taken]
        chance.shuffle(tests)
        return examples, tests

    def suggest(
        self, pool: Pool, domains: list[str], examples: Iterable[int], waiting: Sequence[int]
    ) -> Suggestions:
        labels = {key: [domains.index(self.truth[key])] for key in examples}
        briefs = [DomainBrief(name) for name in domains]
        return train(pool, domains=briefs, examples=labels, waiting=waiting)[1]
