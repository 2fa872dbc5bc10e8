"""Names a block as a person would: by the one or two words that best stand for the rest."""

from functools import lru_cache

import numpy as np

from classifier.core.static_vectors import unit
from classifier.core.wordnet import Link
from concepts.core.building.paths import links_of
from concepts.core.building.vocabulary import Vocabulary

_COVERING = 0.6  # the merit of a word that is broader than all the others
_SECOND_WORD_GAIN = 0.08  # how much nearer to the block's centre a second word must bring a name
_STEM = 4  # letters


def block_name(vocabulary: Vocabulary, rows: list[int]) -> tuple[str, int]:
    """The name of the block that has these rows; and the row that it is named after."""
    weights = np.sqrt(vocabulary.importance[rows]) + 0.1
    vectors, merits = vocabulary.vectors[rows], vocabulary.merits[rows]
    fits = vectors @ unit(weights @ vectors)
    covered = _covered(vocabulary.synsets[rows].tolist(), (weights / weights.sum()).tolist())
    first = int(np.argmax(fits * (1 + _COVERING * covered) + merits))
    name = vocabulary.labels[rows[first]]

    gains = (fits + fits[first]) / np.sqrt(2 + 2 * vectors @ vectors[first]) - fits[first]
    for second in np.argsort(-gains - merits / 2).tolist():
        other = vocabulary.labels[rows[second]]
        if not _overlap(name.lower(), other.lower()):
            if gains[second] >= _SECOND_WORD_GAIN and merits[second] > 0 and covered[first] < 0.5:
                name = f"{name} and {other}"
            break
    return name[0].upper() + name[1:], rows[first]


def _covered(synsets: list[int], shares: list[float]) -> np.ndarray:
    """For each synset, the share of the block that is narrower: `fruit` covers apple and pear."""
    below: dict[int, float] = dict.fromkeys(synsets, 0)
    for synset, share in zip(synsets, shares, strict=True):
        for broader in _broader(synset, 3) & below.keys():
            below[broader] += share
    return np.array(list(below.values()))


@lru_cache(maxsize=50_000)
def _broader(synset: int, steps: int) -> frozenset[int]:
    above = [target for target, kind in links_of(synset).items() if kind == Link.BROADER]
    return frozenset(above).union(*(_broader(s, steps - 1) for s in above if steps > 1))


def _overlap(one: str, other: str) -> bool:
    """`reform` and `reformer` say the same thing twice."""
    pairs = ((one, other), (other, one))
    return any(word[:_STEM] in second for first, second in pairs for word in first.split())
