"""Keys that are equal for labels which differ only in form."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from simplemma import is_known

from classifier.core.word_forms import plain_words
from thesaurus.core.language import fold, primary_language

# British to American. The lengths spare four, poet, prise and their like.
_SPELLINGS = [
    (re.compile(british), replacement)
    for british, replacement in [
        (r"(?<=\w{3})our(?=$|al|is|iz|ite|ed|ing|ful|hood|er|able)", "or"),
        (r"(?<=\w{3})([iy])s(?=(?:e|ed|er|ing|ation|ational)$)", r"\1z"),
        (r"(?<=\w\w[tb])re$", "er"),
        (r"(?<=\w{3})ogue$", "og"),
        (r"(?<=gram)me$", ""),
        (r"(?<=\w\wen)ce$", "se"),
        (r"(?<=\w{3}e)ll(?=(?:ed|er|or|ing)$)", "l"),
        (r"[ao]e(?=[a-qs-z]\w{2})", "e"),
        ("sulph", "sulf"),
    ]
]
_INVERTED = re.compile(r"([^,(]+)(?:, ([^,]+)| \(([^()]+)\))")  # "Bread, rye" and "Bread (rye)"
_OF = re.compile(" of (?:the )?", re.IGNORECASE)
# "The Wall" is no wall, so an article counts where it opens a label.
_FILLER = re.compile(r" the |-type ", re.IGNORECASE)
_CONJUNCTION = re.compile(r" (?:and|&) ", re.IGNORECASE)
_GAP_OUTSIDE_NUMBERS = re.compile(r"(?<!\d) | (?!\d)")


def variant_key(label: str, language: str) -> str:
    """Equal for labels that differ in case, accents, hyphens, spaces or number.

    >>> {variant_key(label, "en") for label in ["Rye bread", "Rye breads", "rye-bread"]}
    {'ryebread'}
    """
    return words_key(plain_words(label, language)) or fold(label)


def words_key(words: Iterable[str]) -> str:
    """A data base is a database, but 1.5 is not 15."""
    return _GAP_OUTSIDE_NUMBERS.sub("", " ".join(words))


def shuffle_key(words: list[str]) -> str:
    """Equal for wordings with one last word and the others in any order; empty if order counts."""
    if len(words) < 3 or "to" in words or not "".join(words).isalpha():
        return ""
    return " ".join([*sorted(words[:-1]), words[-1]])


def wording(label: str, language: str) -> list[str]:
    """A label's words in one spelling and one order.

    The order changes only where the label says how: a school library is no library school.

    >>> wording("Theatre, History of", "en"), wording("History of the theater", "en")
    (['theater', 'history'], ['theater', 'history'])
    """
    if (inverted := _INVERTED.fullmatch(label)) and not _CONJUNCTION.search(label):
        label = f"{inverted[2] or inverted[3]} {inverted[1]}"
    if primary_language(language) != "en":
        return plain_words(label, language)
    if len(members := _CONJUNCTION.split(label)) > 1:
        return [*chain.from_iterable(sorted([*_english_words(m), "and"] for m in members))]
    return [word for part in reversed(_OF.split(label)) for word in _english_words(part)]


@lru_cache(maxsize=200_000)
def _american(word: str) -> str:
    respelled = word
    for british, replacement in _SPELLINGS:
        respelled = british.sub(replacement, respelled)
    if respelled != word and is_known(word, "en") and not is_known(respelled, "en"):
        return word  # science, exercise
    return respelled


def _english_words(text: str) -> list[str]:
    words = plain_words(_FILLER.sub(" ", text), "en")
    return list(map(_american, words))
