"""Looks up the labels that a typed text may mean. See docs/reconciliation.md.

`matches_find` keeps quiet unless it is nearly sure. Here someone has asked, so near misses are
offered too, with a lower score.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from rapidfuzz import process
from rapidfuzz.distance import OSA

from classifier.core.synonyms.keys import shuffle_key, variant_key, wording, words_key
from thesaurus.core.language import fold, primary_language, tidy

_NEAR_MISSES = 100  # labels kept of each inexact kind
_COMMON = 1000  # a word in more labels than this says too little
_ACRONYM_LENGTH = 5


class Likeness(IntEnum):
    """How a text resembles a label. The values are the highest scores of each kind."""

    SAME = 100  # but for case and accents
    VARIANT = 95  # but for plurals, hyphens and spaces
    REWORDED = 90
    TYPO = 85
    PART = 60

    @property
    def is_sure(self) -> bool:
        """One letter tells Iran from Iraq, so a typo is never taken for granted."""
        return self >= Likeness.REWORDED


@dataclass(frozen=True, slots=True)
class Hit:
    likeness: Likeness
    score: float


class LabelIndex:
    """Labels by their keys. It only ever grows: callers drop the hits that have since gone.

    Plurals are known in `languages` alone, since each language's dictionary takes much memory.

    >>> index = LabelIndex(["en"])
    >>> index.add(7, "Public libraries", "en")
    >>> [index.find(text)[7].likeness.name for text in ("public library", "Pubilc libraries")]
    ['VARIANT', 'TYPO']
    """

    def __init__(self, languages: Sequence[str]) -> None:
        self._languages = list(dict.fromkeys(map(primary_language, languages)))
        self._in_use: set[str] = set()
        self._texts: dict[int, str] = {}
        self._sizes: dict[int, int] = {}
        self._spellings: dict[str, list[int]] = {}
        self._by_length: dict[int, list[str]] = defaultdict(list)
        self._wordings: dict[str, list[int]] = defaultdict(list)
        self._words: dict[str, list[int]] = defaultdict(list)

    def add(self, key: int, text: str, language: str) -> None:
        language = primary_language(language) or self._languages[0]
        language = language if language in self._languages else ""
        self._in_use.add(language)
        self._texts[key] = text
        for spelling in _spellings(text, language):
            if spelling not in self._spellings:
                self._by_length[len(spelling)].append(spelling)
            self._spellings.setdefault(spelling, []).append(key)
        words = wording(text, language)
        for phrase in _phrases(words):
            self._wordings[phrase].append(key)
        self._sizes[key] = len(set(words))
        for word in set(words):
            self._words[word].append(key)

    def find(self, text: str) -> dict[int, Hit]:
        """The labels that resemble the text, each with its best hit."""
        hits: dict[int, Hit] = {}
        if text := tidy(text):
            for key, likeness, share in self._candidates(text):
                if key not in hits or likeness * share > hits[key].score:
                    hits[key] = Hit(likeness, likeness * share)
        return hits

    def _candidates(self, text: str) -> Iterator[tuple[int, Likeness, float]]:
        folded = fold(text)
        for spelling in {s for language in self._in_use for s in _spellings(text, language)}:
            for key in self._spellings.get(spelling, ()):
                if fold(self._texts[key]) == folded:
                    yield key, Likeness.SAME, 1 if self._texts[key] == text else 0.99
                else:
                    yield key, self._unless_acronym(Likeness.VARIANT, key, text), 1
            yield from self._typos(spelling)
        for words in {tuple(wording(text, language)) for language in self._in_use}:
            for phrase in _phrases(list(words)):
                for key in self._wordings.get(phrase, ()):
                    yield key, self._unless_acronym(Likeness.REWORDED, key, text), 1
            yield from self._parts(set(words))

    def _unless_acronym(self, likeness: Likeness, key: int, text: str) -> Likeness:
        """AIDS is not the plural of aid."""
        pair = (text, self._texts[key])
        is_acronym = any(one.isupper() and len(one) <= _ACRONYM_LENGTH for one in pair)
        return Likeness.TYPO if is_acronym else likeness

    def _typos(self, spelling: str) -> Iterator[tuple[int, Likeness, float]]:
        """A letter wrong, lost, added or swapped; two in a longer text, and three in a long one."""
        size = len(spelling)
        if not (edits := (size >= 3) + (size >= 7) + (size >= 16)):
            return
        near = [
            (distance, other)
            for length in range(size - edits, size + edits + 1)
            for other, distance, _ in process.extract(
                spelling,
                self._by_length.get(length, ()),
                scorer=OSA.distance,
                score_cutoff=edits,
                limit=_NEAR_MISSES,
            )
        ]
        for distance, other in sorted(near)[:_NEAR_MISSES]:
            for key in self._spellings[other]:
                yield key, Likeness.TYPO, 1 - distance / max(size, len(other))

    def _parts(self, words: set[str]) -> Iterator[tuple[int, Likeness, float]]:
        """Labels that share at least half of the words of both (Dice's coefficient)."""
        holders = (self._words.get(word, ()) for word in words)
        shared = Counter(key for keys in holders if len(keys) <= _COMMON for key in keys)
        shares = [(2 * n / (len(words) + self._sizes[key]), key) for key, n in shared.items()]
        for share, key in sorted(shares, reverse=True)[:_NEAR_MISSES]:
            if share >= 0.5:
                yield key, Likeness.PART, share


def _spellings(text: str, language: str) -> set[str]:
    """Both, since a typo in a plural hides that it is one."""
    return {words_key(fold(text).split()), variant_key(text, language)}


def _phrases(words: list[str]) -> set[str]:
    return {words_key(words), shuffle_key(words)} - {""}
