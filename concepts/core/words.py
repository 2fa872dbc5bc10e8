"""Finds the words and phrases of a text: the paper's base words, with where they stand."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from classifier.core.wordnet import Pos, wordnet
from classifier.core.wordnet.function_words import FUNCTION_WORDS
from thesaurus.core.language import fold

# A word (with any combining accents), a blank line, or any other mark.
_TOKEN = re.compile(r"\w[\w\u0300-\u036f]*(?:['’]\w+)?|(?>\r\n?|\n)[^\S\r\n]*[\r\n]|\S")
_SENTENCE_ENDS = frozenset(".!?")
_OPENERS = _SENTENCE_ENDS | frozenset(["", *"\n:\"“‘`'(•*#-–—"])
_LONGEST_WORD = 40


class Word(NamedTuple):
    """One use of a word or phrase that is not a function word."""

    start: int
    end: int
    form: str  # lower case, as WordNet would spell it
    capital: bool | None  # None where a capital says nothing, as at the start of a sentence
    before: str  # the neighbouring tokens
    after: str
    sentence: int
    paragraph: int


def words_find(text: str) -> list[Word]:
    """In order. The longest phrase that WordNet knows wins over its parts.

    >>> [word.form for word in words_find("The king's public servants")]
    ['king', 'public servants']
    """
    matches = list(_TOKEN.finditer(text))
    tokens = [*(_normal(match[0]) for match in matches), ""]
    beginnings, _ = _phrases()
    words: list[Word] = []
    sentence = paragraph = resume = 0
    for at, match in enumerate(matches):
        form, last = tokens[at], at
        if at < resume:
            continue
        if form in beginnings:
            form, last = _longest_phrase(tokens, at)
        if last == at and tokens[at + 1] == "-" and _join(matches[at : at + 3]):
            form, last = form + tokens[at + 2], at + 2
        if form == "\n":
            sentence, paragraph = sentence + 1, paragraph + 1
        elif form in _SENTENCE_ENDS:
            sentence += 1
        elif form := _content(form):
            resume = last + 1
            start, end = match.start(), matches[last].end()
            end -= 2 * (tokens[last].endswith("'s") and not form.endswith("'s"))
            before = tokens[at - 1]
            capital = text[start].isupper()
            says = None if capital and before in _OPENERS else capital
            words.append(Word(start, end, form, says, before, tokens[resume], sentence, paragraph))
    return words


@lru_cache(maxsize=100_000)
def _normal(token: str) -> str:
    return "\n" if token.isspace() else fold(token[:_LONGEST_WORD]).replace("’", "'")


@lru_cache(maxsize=100_000)
def _content(form: str) -> str:
    """The form without a possessive ending, or nothing if it can carry no meaning."""
    form = form.removesuffix("'s")
    is_word = len(form) > 1 and form[0].isalpha() and not form.endswith("n't")
    return form if is_word and form not in FUNCTION_WORDS else ""


def _join(parts: list[re.Match[str]]) -> bool:
    """Whether WordNet writes a hyphenated word as one: `church-goers`, `co-operated`."""
    if len(parts) < 3 or parts[0].end() + 1 != parts[2].start():
        return False
    form = _normal(parts[0][0] + parts[2][0])
    return _content(form) == form and any(wordnet().base_forms(form, pos) for pos in Pos)


def _longest_phrase(tokens: list[str], first: int) -> tuple[str, int]:
    """The longest phrase that starts at this token, else the token itself; and its last token."""
    beginnings, _ = _phrases()
    found = run, at = tokens[first], first
    while run in beginnings:
        at += 2 if tokens[at + 1] == "-" else 1
        if not tokens[at][:1].isalnum():
            break
        run = f"{run} {tokens[at]}"
        if form := _phrase_form(run):
            found = form, at
    return found


@lru_cache(maxsize=100_000)
def _phrase_form(run: str) -> str:
    net = wordnet()
    _, hyphenated = _phrases()
    run = run.removesuffix("'s")
    singular = run.removesuffix("s")
    form = hyphenated[singular] + "s" if singular != run and singular in hyphenated else run
    form = hyphenated.get(run, form)
    if net.senses(form, Pos.ADVERB):  # `of course` and `for example` are not about their nouns
        return form
    first, *_, last = run.split()
    # WordNet's `the city`, `a level` and `set up` are seldom the nouns that a text means.
    if first in FUNCTION_WORDS or first.endswith("n't") or last in FUNCTION_WORDS:
        return ""
    return form if net.base_forms(form, Pos.NOUN) else ""


@cache
def _phrases() -> tuple[set[str], dict[str, str]]:
    """Every run of words that begins a phrase; and hyphenated lemmas by their spaced spelling."""
    net = wordnet()
    spaced = ((lemma.replace("-", " "), lemma) for lemma in net.lemmas if "-" in lemma)
    hyphenated = {run: lemma for run, lemma in spaced if run not in net}
    runs = {run for run in (*net.lemmas, *hyphenated) if " " in run}
    beginnings: set[str] = set()
    while runs := {run.rpartition(" ")[0] for run in runs if " " in run}:
        beginnings |= runs
    return beginnings, hyphenated
