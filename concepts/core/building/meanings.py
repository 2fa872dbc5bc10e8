"""What graphs need of WordNet beyond look-ups: a vector for each synset, and its links' weights."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, diags_array

from classifier.core.static_vectors import Vectors, embed, unit
from classifier.core.wordnet import wordnet
from classifier.core.wordnet.schema import array_open, arrays_save
from thesaurus.core.cache import cached_folder

_NO_PUNCTUATION = str.maketrans(dict.fromkeys('";:,.()`?!-', " "))


@dataclass(frozen=True)
class Meanings:
    packed: np.ndarray
    is_name: np.ndarray
    """By sense: whether it is spelled with a capital."""
    links: csr_array
    """Symmetric, by synset. A link weighs less the more links its ends have, so hubs say little."""

    def vectors(self, synsets: np.ndarray) -> Vectors:
        return unit(self.packed[synsets].astype(np.float32))


@cache
def meanings() -> Meanings:
    folder = cached_folder("meanings-v1", _compile)
    links = tuple(array_open(folder, name) for name in ("weights", "targets", "starts"))
    vectors = array_open(folder, "vectors")
    return Meanings(
        vectors, array_open(folder, "is_name"), csr_array(links, shape=(len(vectors), len(vectors)))
    )


def _compile(folder: Path) -> None:
    net = wordnet()
    size = len(net.synset_category)
    ones = np.ones(len(net.link_targets), np.float32)
    linked = csr_array((ones, net.link_targets, net.link_starts), (size, size), copy=True)
    linked = (linked + linked.T).sign()
    linked = linked - diags_array(linked.diagonal())
    damping = diags_array(np.maximum(linked.sum(axis=1), 1) ** -0.25)
    links = (damping @ linked @ damping).tocsr().astype(np.float32)

    texts = [f"{' '.join(net.words(synset))} {net.gloss(synset)}" for synset in range(size)]
    own = embed([text.translate(_NO_PUNCTUATION) for text in texts])
    vectors = unit(own + unit(links @ own))  # a gloss is short, and its neighbours fill it out
    # What all common words share is no theme.
    commonness = np.bincount(net.sense_synset, np.sqrt(net.sense_count)).astype(np.float32)
    vectors -= commonness @ vectors / commonness.sum()
    arrays_save(
        folder,
        vectors=np.rint(vectors * (127 / np.abs(vectors).max(axis=1))[:, None]).astype(np.int8),
        is_name=np.array([not net.spelling(s).islower() for s in range(len(net.sense_pos))]),
        weights=links.data,
        targets=links.indices,
        starts=links.indptr,
    )
