"""Matches labels by rewriting them and looking the result up, never by comparing all pairs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from classifier.core.synonyms.keys import shuffle_key, variant_key, wording, words_key
from classifier.core.synonyms.misspellings import Misspellings
from thesaurus.core.language import primary_language

_SAME_LABEL = 1.0
_SAME_WORDING = 0.95
_SAME_WORDS = _ONE_LETTER_APART = 0.9
_SAME_MEANING = 0.85
_LONGEST_REWRITTEN = 8  # words

_Owners = dict[str, list[tuple[int, str]]]


@dataclass(frozen=True, slots=True)
class Match:
    key: int
    label: str
    likeness: float
    """From 0 to 1. It orders matches, and is no probability."""


def matches_find(
    new: Mapping[int, str], labels: Sequence[tuple[int, str]], *, language: str
) -> dict[int, Match]:
    """The best near match of each new term among the other terms, where there is one.

    `labels` holds every label of every term, with the term's key. Of two new terms that match
    each other, only the one with the higher key is in the result.
    """
    if not new:
        return {}
    index = _Index(new, labels, language)
    matches = {key: match for key, label in new.items() if (match := index.best(key, label))}
    return {
        key: match
        for key, match in matches.items()
        if not (match.key > key and match.key in matches and matches[match.key].key == key)
    }


class _Index:
    def __init__(
        self, new: Mapping[int, str], labels: Sequence[tuple[int, str]], language: str
    ) -> None:
        self._new = new
        self._language = language
        self._variants: _Owners = {}
        self._wordings: _Owners = {}
        self._shuffles: _Owners = {}
        vocabulary: set[str] = set()
        for owner in sorted(labels, key=lambda owner: (owner[0] in new, owner[0])):
            words = wording(owner[1], language)
            vocabulary.update(words)
            _owner_add(self._variants, variant_key(owner[1], language), owner)
            _owner_add(self._wordings, words_key(words), owner)
            _owner_add(self._shuffles, shuffle_key(words), owner)
        self._misspellings = Misspellings(vocabulary, primary_language(language))

    def best(self, key: int, label: str) -> Match | None:
        matches = (
            Match(other, other_label, likeness)
            for owners, likeness in self._candidates(label)
            for other, other_label in owners
            # A later new term finds this one by itself, unless by a label that is not its first.
            if other < key or (other > key and self._new.get(other) != other_label)
        )
        return max(matches, key=lambda match: match.likeness, default=None)

    def _candidates(self, label: str) -> Iterator[tuple[Sequence[tuple[int, str]], float]]:
        yield self._variants.get(variant_key(label, self._language), ()), _SAME_LABEL
        words = wording(label, self._language)
        yield self._owners(words), _SAME_WORDING
        yield self._shuffles.get(shuffle_key(words), ()), _SAME_WORDS
        if len(words) > _LONGEST_REWRITTEN:
            return
        for at, word in enumerate(words):
            for other in self._misspellings.neighbours(word):
                yield self._owners([*words[:at], other, *words[at + 1 :]]), _ONE_LETTER_APART
        if primary_language(self._language) == "en":
            # Slow to import, and most callers of this package want only `variant_key`.
            from classifier.core.synonyms import paraphrases

            for paraphrase in paraphrases.paraphrases(words):
                if (owners := self._owners(paraphrase.words)) and (close := paraphrase.closeness()):
                    yield owners, _SAME_MEANING * close

    def _owners(self, words: Sequence[str]) -> Sequence[tuple[int, str]]:
        return self._wordings.get(words_key(words), ())


def _owner_add(index: _Owners, key: str, owner: tuple[int, str]) -> None:
    """Two owners are enough, since at most one of them is the term that asks."""
    if key:
        owners = index.setdefault(key, [])
        if not owners or (len(owners) == 1 and owners[0][0] != owner[0]):
            owners.append(owner)
