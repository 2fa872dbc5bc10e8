"""Finds a thesaurus's labels in a text, in time that does not depend on how many there are."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from classifier.core.synonyms.keys import words_key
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
        self.variant_keys: set[str] = set()
        for term, label in labels:
            words = plain_words(label, language)
            self.variant_keys.add(words_key(words))
            self._labels.setdefault(" ".join(words), []).append((term, label))
            self._beginnings.update(" ".join(words[:end]) for end in range(1, len(words)))

    def mentions(self, text: str) -> list[Mention]:
        tokens = list(_TOKEN.finditer(text))
        plain = {w: "".join(plain_words(w, self._language)) for w in {t[0] for t in tokens}}
        words = [plain[token[0]] for token in tokens]
        found: list[Mention] = []
        for first, token in enumerate(tokens):
            may_open = words[first] in self._labels or words[first] in self._beginnings
            if not may_open or (found and token.start() < found[-1].end):
                continue
            fitting = [
                Mention(token.start(), tokens[last].end(), term)
                for last, run in self._runs(words, first)
                for term, label in reversed(self._labels.get(run, ()))
                if _fits(label, text[token.start() : tokens[last].end()])
            ]
            found += fitting[-1:]
        return found

    def terms_in(self, text: str) -> set[int]:
        """Every term whose words stand together in the text, as a corpus search would find it."""
        words = plain_words(text, self._language)
        runs = {run for first in range(len(words)) for _, run in self._runs(words, first)}
        return {term for run in runs for term, _ in self._labels.get(run, ())}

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
