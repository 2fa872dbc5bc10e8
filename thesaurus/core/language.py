"""How labels are compared, and which words carry no meaning."""

import re
import unicodedata
from functools import cache

import stopwordsiso

from thesaurus.core.errors import InputError

# Only the accents of Latin, Greek and Cyrillic letters: in other scripts a mark makes a new word.
_ACCENTS = re.compile("[\u0300-\u036f]")
_LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8}){0,3}(?<!-.)")


def tidy(text: str) -> str:
    """One line of text, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def fold(text: str) -> str:
    """The form in which labels are searched and compared.

    >>> fold("  Crème  BRÛLÉE")
    'creme brulee'
    """
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return " ".join(text.casefold().split())


def language_check(tag: str) -> None:
    if not _LANGUAGE_TAG.fullmatch(tag):
        raise InputError(f"“{tag}” is not a language tag, such as en, fr or pt-BR.")


def primary_language(tag: str) -> str:
    """`en` for `EN-GB`."""
    return tag.partition("-")[0].lower()


def is_foreign(tag: str, language: str) -> bool:
    """Untagged text, and a variety of the language, are not."""
    return primary_language(tag) not in ("", primary_language(language))


@cache
def stop_words(*languages: str) -> frozenset[str]:
    return frozenset(stopwordsiso.stopwords([primary_language(tag) for tag in languages]))
