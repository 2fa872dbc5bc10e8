"""Finds a thesaurus's labels in a text, in time that does not depend on how many there are."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from classifier.core.word_forms import WORD, plain_words
from classifier.core.wordnet.function_words import FUNCTION_WORDS

_TOKEN = regex.compile(rf"(?:{WORD.pattern})(?:['’]s\b)?")
_PUNCTUATION = re.compile(r"[.,;:!?()]|\n\s*\n")
_LONGEST_ACRONYM = 4


class Mention(NamedTuple):
    start: int
    end: int
    term: int


class LabelFinder:
    """Allows for case, accents, hyphens and plurals. The longest label wins.

    >>> LabelFinder([(7, "Rye bread"), (8, "Bread")], "en").mentions("Two rye-breads")
    [Mention(start=4, end=14, term=7)]
    """

    def __init__(self, labels: Iterable[tuple[int, str]], language: str) -> None:
        self._language = language
        self._labels: dict[str, list[tuple[int, str]]] = {}
        self._beginnings: set[str] = set()
        for term, label in labels:
            words = plain_words(label, language)
            self._labels.setdefault(" ".join(words), []).append((term, label))
            self._beginnings.update(" ".join(words[:end]) for end in range(1, len(words)))

    def mentions(self, text: str) -> list[Mention]:
        tokens = list(_TOKEN.finditer(text))
        words = ["".join(plain_words(token[0], self._language)) for token in tokens]
        found: list[Mention] = []
        for first, token in enumerate(tokens):
            if found and token.start() < found[-1].end:
                continue
            fitting = [
                Mention(token.start(), tokens[last].end(), term)
                for last, run in self._runs(words, first)
                for term, label in reversed(self._labels.get(run, ()))
                if _fits(label, text[token.start() : tokens[last].end()])
            ]
            found += fitting[-1:]
        return found

    def _runs(self, words: list[str], first: int) -> Iterator[tuple[int, str]]:
        last, run = first, words[first]
        yield last, run
        while run in self._beginnings and (last := last + 1) < len(words):
            run = f"{run} {words[last]}"
            yield last, run


def _fits(label: str, written: str) -> bool:
    """An acronym needs its capitals (WHO, who), and no label spans a stop that it lacks."""
    if label.isupper() and len(label) <= _LONGEST_ACRONYM:
        return len(label) > 1 and written.startswith(label)
    if written.lower() in FUNCTION_WORDS or written.isdigit():
        return False
    return not _PUNCTUATION.search(written) or bool(_PUNCTUATION.search(label))
