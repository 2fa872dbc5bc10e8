"""Pairs the words of a vocabulary that are one slip of the pen apart."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from simplemma import is_known
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

_SHORTEST = 7  # shorter words have too many honest neighbours
_DOUBLED = re.compile(r"(.)\1")


class Misspellings:
    """Only a word that the dictionary lacks can be a slip, and only for one that it has.

    So "desert" is not "dessert", and two unfamiliar names are never each other.
    """

    def __init__(self, vocabulary: Iterable[str], language: str) -> None:
        self._neighbours: dict[str, list[str]] = defaultdict(list)
        if language not in SUPPORTED_LANGUAGES:
            return
        words = sorted(word for word in vocabulary if len(word) >= _SHORTEST - 1 and word.isalpha())
        known = {word for word in words if is_known(word, language)}
        by_skeleton = {_DOUBLED.sub(r"\1", word): word for word in words if word in known}
        for word in words:
            if word not in known and len(word) >= _SHORTEST:
                meant = known.intersection(
                    [*_slips(word), by_skeleton.get(_DOUBLED.sub(r"\1", word))]
                )
                for other in sorted(meant):
                    self._neighbours[word].append(other)
                    self._neighbours[other].append(word)

    def neighbours(self, word: str) -> list[str]:
        return self._neighbours.get(word, [])


def _slips(word: str) -> Iterator[str]:
    """Two letters swapped; in a long word, a letter lost or a wrong vowel. The ends stay put."""
    for at in range(2, len(word) - 2):
        yield word[:at] + word[at + 1] + word[at] + word[at + 2 :]
        if _SHORTEST < len(word) < 30:
            yield from (word[:at] + letter + word[at:] for letter in "aeiouhnrc")
            if word[at] in "aeiouy":
                yield from (word[:at] + vowel + word[at + 1 :] for vowel in "aeiouy")
