"""What the methods see of a set of terms."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from scipy.sparse import csr_array, issparse, vstack

from classifier.core.arrays import Flags, Floats, Indices


@dataclass(frozen=True)
class Features:
    """A row for each term."""

    keys: Indices
    word_counts: csr_array
    snippet_counts: csr_array
    """For each word, how many of the term's snippets hold it."""
    snippets: Indices
    """How many snippets each term has, its label included."""
    vectors: Floats
    """Each encoder's unit vectors side by side, the static ones first."""
    links: np.ndarray
    """To each term's nearest neighbours."""
    partial: Flags
    """The snippets are only about the term's separate words."""
    failed: Flags

    def __len__(self) -> int:
        return len(self.snippets)

    def __getitem__(self, rows: Indices | Flags) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        columns = ([getattr(part, field.name) for part in parts] for field in fields(cls))
        return cls(*(vstack(c, "csr") if issparse(c[0]) else np.concatenate(c) for c in columns))
