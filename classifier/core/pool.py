"""Every term's features, kept in memory from one training to the next."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np
from scipy.sparse import csr_array

from classifier.core.arrays import Floats, Indices, sample
from classifier.core.encoders import BYTE_SCALE, MINILM, STATIC, Encoder, quantized
from classifier.core.entities import DomainBrief, Entity
from classifier.core.evidence import Snippet
from classifier.core.features import Features
from classifier.core.lexicons import Vocabulary, texts_of
from classifier.core.methods import METHODS
from classifier.core.neighbours import LANDMARKS, LINK, NEIGHBOURS, Landmarks
from classifier.core.options import Options
from thesaurus.core.chunks import chunks
from thesaurus.core.progress import Progress, no_progress

_BATCH = 2000
_STAGE = "Reading terms"
_CELL = np.dtype([("column", np.int32), ("words", np.uint16), ("snippets", np.uint16)])


class VectorStore(Protocol):
    """Where vectors outlive the process. The bytes mean nothing to the store."""

    def load(self, encoder: str, keys: Sequence[int]) -> dict[int, bytes]: ...

    def save(self, encoder: str, vectors: Mapping[int, bytes]) -> None: ...


class _Record(NamedTuple):
    """One term, packed: about 2 kB, and quick to join with others."""

    cells: bytes
    vector: bytes
    snippets: int
    partial: bool
    failed: bool


class Pool:
    def __init__(self, options: Options, store: VectorStore | None = None) -> None:
        self.options = options
        self.vocabulary = Vocabulary(options.languages)
        self._store = store
        self._encoders = (STATIC, MINILM) if METHODS[options.method].needs_minilm else (STATIC,)
        self._records: dict[int, _Record] = {}
        self._briefs: dict[DomainBrief, _Record] = {}
        self._landmarks: Landmarks | None = None
        self._links: dict[int, bytes] = {}
        self._changes = 0  # terms put or dropped since the landmarks were chosen

    def __len__(self) -> int:
        return len(self._records)

    def __iter__(self) -> Iterator[int]:
        return iter(self._records)

    def put(self, entities: Mapping[int, Entity], progress: Progress = no_progress) -> None:
        """Add terms, or replace those whose key is already here."""
        keys = list(entities)
        for start in range(0, len(keys), _BATCH):
            progress(_STAGE, start, len(keys))
            batch = {key: entities[key] for key in keys[start : start + _BATCH]}
            self._records.update(zip(batch, self._read(batch, self._store, progress), strict=True))
            self._links_forget(batch)
        progress(_STAGE, len(keys), len(keys))

    def drop(self, keys: Iterable[int]) -> None:
        self._links_forget([key for key in keys if self._records.pop(key, None)])

    def features(self, keys: Sequence[int]) -> Features:
        records = [self._records[key] for key in keys]
        return self._unpack(records, np.array(keys, int), self.links(keys))

    def links(self, keys: Sequence[int]) -> np.ndarray:
        """(terms, `NEIGHBOURS`) of `LINK`."""
        for chunk in chunks([key for key in keys if key not in self._links], 500):
            if not self._landmarks:
                chosen = sample(list(self), LANDMARKS)
                self._landmarks, self._changes = Landmarks(chosen, self._vectors_of(chosen)), 0
            links = self._landmarks.nearest(chunk, self._vectors_of(chunk))
            self._links.update(zip(chunk, map(np.ndarray.tobytes, links), strict=True))
        packed = b"".join([self._links[key] for key in keys])
        return np.frombuffer(packed, LINK).reshape(-1, NEIGHBOURS)

    def describe(
        self, domains: Sequence[DomainBrief], progress: Progress = no_progress
    ) -> Features:
        """Domains as if they were terms. New words widen all features that are read afterwards."""
        if new := [domain for domain in domains if domain not in self._briefs]:
            entities = [
                Entity(domain.name, [Snippet(domain.description)] if domain.description else [])
                for domain in new
            ]
            records = self._read(dict(enumerate(entities)), None, progress)
            self._briefs.update(zip(new, records, strict=True))
        records = [self._briefs[domain] for domain in domains]
        no_links = np.zeros((len(records), NEIGHBOURS), LINK)
        return self._unpack(records, np.full(len(records), -1), no_links)

    def _links_forget(self, keys: Collection[int]) -> None:
        """All links are found again once a tenth of the terms has changed: amortised linear."""
        self._changes += len(keys)
        for key in keys:
            self._links.pop(key, None)
        if self._changes > len(self) / 10:
            self._landmarks, self._links = None, {}

    def _vectors_of(self, keys: Sequence[int]) -> Floats:
        return self._vectors([self._records[key] for key in keys])

    def _vectors(self, records: Iterable[_Record]) -> Floats:
        vectors = np.frombuffer(b"".join([record.vector for record in records]), np.int8)
        width = sum(encoder.dimensions for encoder in self._encoders)
        return vectors.reshape(-1, width) * np.float32(1 / BYTE_SCALE)

    def _read(
        self, batch: Mapping[int, Entity], store: VectorStore | None, progress: Progress
    ) -> list[_Record]:
        vectors = [_encoded(encoder, batch, store, progress) for encoder in self._encoders]
        word_counts, snippet_counts = self.vocabulary.lexicons(list(batch.values()))
        cells = np.empty(word_counts.nnz, _CELL)
        cells["column"] = word_counts.indices
        cells["words"], cells["snippets"] = word_counts.data, snippet_counts.data
        return [
            _Record(
                cells=cells[start:end].tobytes(),
                vector=b"".join(encoded[key] for encoded in vectors),
                snippets=1 + len(entity.snippets),
                partial=bool(entity.snippets) and all(s.partial for s in entity.snippets),
                failed=entity.fetch_failed,
            )
            for (key, entity), (start, end) in zip(
                batch.items(), pairwise(word_counts.indptr), strict=True
            )
        ]

    def _unpack(self, records: Sequence[_Record], keys: Indices, links: np.ndarray) -> Features:
        cells = np.frombuffer(b"".join([record.cells for record in records]), _CELL)
        bounds = np.cumsum([0, *(len(record.cells) for record in records)]) // _CELL.itemsize
        layout = cells["column"].copy(), bounds.astype(np.int32)
        shape = len(records), len(self.vocabulary.words)
        return Features(
            keys=keys,
            word_counts=csr_array((cells["words"].astype(np.float32), *layout), shape),
            snippet_counts=csr_array((cells["snippets"].astype(np.float32), *layout), shape),
            snippets=np.array([record.snippets for record in records], int),
            vectors=self._vectors(records),
            links=links,
            partial=np.array([record.partial for record in records], bool),
            failed=np.array([record.failed for record in records], bool),
        )


def _encoded(
    encoder: Encoder, batch: Mapping[int, Entity], store: VectorStore | None, progress: Progress
) -> dict[int, bytes]:
    """Stored vectors where they were made from the same texts, and new ones for the rest."""
    prints = {key: _fingerprint(entity) for key, entity in batch.items()}
    stored = store.load(encoder.name, list(batch)) if store else {}
    vectors = {
        key: blob.removeprefix(prints[key])
        for key, blob in stored.items()
        if blob.startswith(prints[key])
    }
    if missing := [key for key in batch if key not in vectors]:
        fresh = quantized(encoder.embed([batch[key] for key in missing], progress))
        vectors.update(zip(missing, map(np.ndarray.tobytes, fresh), strict=True))
        if store:
            store.save(encoder.name, {key: prints[key] + vectors[key] for key in missing})
    return vectors


def _fingerprint(entity: Entity) -> bytes:
    return blake2b("\0".join(texts_of(entity)).encode(), digest_size=8).digest()
