"""What is kept of a training: enough to say what was learnt, and why a domain was suggested."""

import json
from collections import Counter
from dataclasses import asdict, dataclass, fields
from io import BytesIO
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from classifier.core import static_vectors
from classifier.core.arrays import Floats, Indices
from classifier.core.encoders import BYTE_SCALE, static_embed
from classifier.core.entities import Entity
from classifier.core.lexicons import texts_of, words_of
from classifier.core.static_vectors import unit
from thesaurus.core.errors import TermsmithError
from thesaurus.core.language import stop_words

VERSION = 1
_REASON_WORDS = 6
_NEAREST_EXAMPLES = 3


class ModelVersionError(TermsmithError):
    """The model was stored by another version of Termsmith, and has to be trained again."""


@dataclass(frozen=True)
class Acceptance:
    active: bool
    expected_precision: float | None
    """Of the accepted terms; None if there are none."""
    note: str
    """For curators: what holds acceptance back, if anything does."""


@dataclass(frozen=True)
class Reasons:
    words: list[str]
    snippet_order: list[int]
    """Every place in the entity's snippets, the most telling first."""
    nearest_examples: list[int]


@dataclass(frozen=True, eq=False)
class Model:
    acceptance: Acceptance
    languages: list[str]
    words: list[dict[str, float]]
    """Each domain's weightiest words, the first at 1 and the rest falling from there."""
    directions: Floats
    """(domains, static dimensions); zeros for a method that reads no meaning."""
    example_keys: Indices
    example_domains: Indices
    example_vectors: NDArray[np.int8]

    def top_words(self, domain: int, count: int) -> list[tuple[str, float]]:
        return list(self.words[domain].items())[:count]

    def explain(self, entity: Entity, domain: int) -> Reasons:
        ignored = stop_words(*self.languages)
        texts = [set(words_of(text)) - ignored for text in texts_of(entity)]
        counts = Counter(word for words in texts for word in sorted(words))
        meanings = static_vectors.embed(list(counts)) @ self.directions[domain]
        weights = {
            word: self.words[domain].get(word, 0) + max(2 * float(meaning) - 0.2, 0)
            for word, meaning in zip(counts, meanings, strict=True)
        }
        telling = sorted(counts, key=lambda word: -weights[word] * (1 + np.log(counts[word])))
        strengths = [sum(weights[word] ** 2 for word in sorted(words)) for words in texts[1:]]
        return Reasons(
            words=[word for word in telling if weights[word] > 0][:_REASON_WORDS],
            snippet_order=sorted(range(len(strengths)), key=lambda place: -strengths[place]),
            nearest_examples=self._nearest(entity, domain),
        )

    def _nearest(self, entity: Entity, domain: int) -> list[int]:
        own = self.example_domains == domain
        if not own.any():
            return []
        centre = self.example_vectors.mean(axis=0, dtype=np.float32) / 2
        term = static_embed([entity])[0] * BYTE_SCALE - centre
        likeness = unit(self.example_vectors[own] - centre) @ term
        return self.example_keys[own][np.argsort(-likeness)[:_NEAREST_EXAMPLES]].tolist()

    def to_bytes(self) -> bytes:
        parts = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays = {name: part for name, part in parts.items() if isinstance(part, np.ndarray)}
        header = {name: part for name, part in parts.items() if name not in arrays}
        header |= {"version": VERSION, "acceptance": asdict(self.acceptance)}
        file = BytesIO()
        text = np.frombuffer(json.dumps(header, ensure_ascii=False).encode(), np.uint8)
        np.savez_compressed(file, allow_pickle=False, header=text, **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with np.load(BytesIO(data), allow_pickle=False) as stored:
            parts: dict[str, Any] = dict(stored)
        parts |= json.loads(parts.pop("header").tobytes())
        if parts.pop("version") != VERSION:
            raise ModelVersionError("The model is from another version, and must be trained again.")
        return cls(acceptance=Acceptance(**parts.pop("acceptance")), **parts)
