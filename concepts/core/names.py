"""Names a block as a person would: by the one or two words that best stand for the rest."""

import numpy as np

from classifier.core.static_vectors import unit
from concepts.core.vocabulary import Vocabulary

_CANDIDATES = 40  # of a block's most important words
_SECOND_WORD_GAIN = 0.07  # how much nearer to the block's centre a second word must bring a name
_STEM = 5  # letters


def block_name(vocabulary: Vocabulary, rows: list[int]) -> tuple[str, int]:
    """The name of the block that has these rows, in order; and the row that it is named after."""
    centre = unit((np.sqrt(vocabulary.importance[rows]) + 0.1) @ vocabulary.vectors[rows])
    rows = rows[:_CANDIDATES]
    vectors, merits = vocabulary.vectors[rows], vocabulary.merits[rows]
    fits = vectors @ centre
    first = int(np.argmax(fits + merits))
    name = vocabulary.labels[rows[first]]

    pair_fits = (fits + fits[first]) / np.sqrt(2 + 2 * vectors @ vectors[first])
    for second in np.argsort(-pair_fits - merits / 2).tolist():
        other = vocabulary.labels[rows[second]]
        if not _overlap(name.lower(), other.lower()):
            if pair_fits[second] - fits[first] >= _SECOND_WORD_GAIN and merits[second] > 0:
                name = f"{name} and {other}"
            break
    return name[0].upper() + name[1:], rows[first]


def _overlap(one: str, other: str) -> bool:
    """`reform` and `reformer` say the same thing twice."""
    return any(w[:_STEM] in other for w in one.split()) or any(
        w[:_STEM] in one for w in other.split()
    )
