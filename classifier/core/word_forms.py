"""Words reduced to the form in which case, accents, hyphens and plurals make no difference."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import chain

import regex
import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from thesaurus.core.language import fold, primary_language

# Scripts written without spaces go a character at a time. The signs keep C, C++ and C# apart.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
WORD = regex.compile(rf"(?V1)[{_UNSPACED}]|[[\p{{L}}\p{{M}}\p{{N}}]--[{_UNSPACED}]]+[+#]*")
_POSSESSIVE = re.compile(r"(?<=\w)['’]s\b")

# Where plurals have telltale endings, other words stay as they are: a building is not a build.
_PLURAL_ENDINGS = {
    "en": ("s", "men", "children", "feet", "teeth", "geese", "mice", "ae", "i", "ia", "ra", "na"),
    "fr": ("s", "x"),
    "es": ("s",),
    "pt": ("s",),
    "ca": ("s",),
}
_NOUNS_TAKEN_FOR_VERBS = {"leaves": "leaf", "lives": "life", "halves": "half", "shelves": "shelf"}


def plain_words(text: str, language: str) -> list[str]:
    """
    >>> plain_words("Children's CAFÉ-bars", "en")
    ['child', 'cafe', 'bar']
    """
    return list(chain.from_iterable(map(_reducer(language), text.split())))


@cache
def _reducer(language: str) -> Callable[[str], tuple[str, ...]]:
    primary = primary_language(language)

    @lru_cache(maxsize=200_000)
    def reduce(chunk: str) -> tuple[str, ...]:
        words = WORD.findall(_POSSESSIVE.sub("", chunk.lower()))
        return tuple(filter(None, (fold(_singular(word, primary)) for word in words)))

    return reduce


def _singular(word: str, language: str) -> str:
    if len(word) < 4 or language not in SUPPORTED_LANGUAGES:
        return word
    if language not in _PLURAL_ENDINGS:
        # A German noun is known by its capital.
        return simplemma.lemmatize(word.title() if language == "de" else word, language)
    if not word.endswith(_PLURAL_ENDINGS[language]):
        return word
    if language == "en" and word in _NOUNS_TAKEN_FOR_VERBS:
        return _NOUNS_TAKEN_FOR_VERBS[word]
    if simplemma.is_known(word, language):
        return simplemma.lemmatize(word, language)
    return word if word.endswith(("ss", "us", "is")) else word.removesuffix("s")
