"""Text as the direction of the sum of its tokens' vectors, from the table that wordllama ships.

The package's two files are read directly: importing it is slow, and changes the root logger.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.metadata import distribution
from itertools import count

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from classifier.core.arrays import tally

DIMENSIONS = 256
SPECIFIC = 15  # the length of the `token_sums` of `cancer` or `music`; that of `thing` is 5
_BATCH = 20_000  # texts whose words are in memory at once

Vectors = NDArray[np.float32]


def embed(texts: Sequence[str]) -> Vectors:
    """A unit vector of `DIMENSIONS` for each text, or zeros for a blank one. Case matters.

    >>> cat, kitten, tax = embed(["cat", "kitten", "tax"])
    >>> bool(cat @ kitten > cat @ tax)
    True
    """
    vectors = np.empty((len(texts), DIMENSIONS), np.float32)
    for start in range(0, len(texts), _BATCH):
        vectors[start : start + _BATCH] = unit(token_sums(texts[start : start + _BATCH]))
    return vectors


def token_sums(texts: Sequence[str]) -> Vectors:
    """`embed` before scaling: words that say more have longer vectors."""
    # No token spans a space, so each distinct word is tokenized only once.
    numbers: dict[str, int] = defaultdict(count().__next__)
    words = [list(map(numbers.__getitem__, text.split())) for text in texts]
    table = _table()
    word_vectors = tally(list(map(_tokens, numbers)), len(table)) @ table
    return tally(words, len(numbers)) @ word_vectors


def unit(vectors: Vectors) -> Vectors:
    """Each row scaled to length 1; a row of zeros stays so."""
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))
    return vectors / np.maximum(lengths, 1e-12)[..., None]


@lru_cache(maxsize=200_000)
def _tokens(word: str) -> tuple[int, ...]:
    # The bare model starts no threads, so a process may fork after using it.
    return tuple(token.id for token in _tokenizer().model.tokenize("▁" + word))


@cache
def _tokenizer() -> Tokenizer:
    return Tokenizer.from_file(_shipped("tokenizers/l2_supercat_tokenizer_config.json"))


@cache
def _table() -> Vectors:
    weights = load_file(_shipped("weights/l2_supercat_256.safetensors"))
    return weights["embedding.weight"].astype(np.float32)


def _shipped(name: str) -> str:
    return str(distribution("wordllama").locate_file(f"wordllama/{name}"))
