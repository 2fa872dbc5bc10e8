"""Tells English from other languages, which is all that WordNet needs to know."""

import re

from simplemma import is_known

_WORD = re.compile(r"[^\W\d_]{2,}")
_SAMPLE_SIZE = 1000
_FEWEST_LETTERS = 20
# Prose full of names and jargon still has these; a list of plain words has none, but is known.
_GRAMMAR = frozenset({"the", "and", "of", "to", "that", "with", "for", "from", "this", "are", "by"})


def looks_english(text: str) -> bool:
    words = _WORD.findall(text)
    if sum(map(len, words)) < _FEWEST_LETTERS:
        return True
    sample = [word.lower() for word in words[:: len(words) // _SAMPLE_SIZE + 1]]
    if sum(word in _GRAMMAR for word in sample) >= 0.07 * len(sample):
        return True
    long_words = [word for word in sample if len(word) > 3]
    return sum(is_known(word, "en") for word in long_words) > 0.65 * len(long_words)
