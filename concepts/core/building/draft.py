"""What a graph method decides, in WordNet's own numbers."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from classifier.core.wordnet import Link

Links = dict[tuple[int, int], Link | None]
"""What the second synset is to the first; None where only their meanings are alike."""


class Draft(NamedTuple):
    senses: np.ndarray
    """For each word of the text."""
    blocks: dict[int, int]
    """Any number that tells blocks apart, for each synset that is not background."""
    links: Links
    other_senses: Mapping[int, int] = MappingProxyType({})
    """By synset: senses of the text's words that are in the graph, whether or not they won."""
