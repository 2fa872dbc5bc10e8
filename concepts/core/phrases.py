"""The words and noun phrases of a text that could be terms, whether WordNet has them or not."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from classifier.core.static_vectors import SPECIFIC, token_sums
from classifier.core.synonyms import variant_key
from classifier.core.wordnet import Pos, wordnet
from concepts.core.parts_of_speech import lemmas_of, readings
from concepts.core.words import Word, words_find
from thesaurus.core.language import stop_words, tidy

PHRASES_KEPT = 2000
SENTENCES_KEPT = 3
_LONGEST_PHRASE = 4  # words
_LONGEST_LABEL = 80
_SENTENCE_REACH = 250  # characters on each side of a phrase
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)[\"”’)]?\s+|\n\s*\n")
_JOINT = re.compile(r"-|[^\S\n]*\n?[^\S\n]*")
_CODE = re.compile(r"(?<!\S)(?=\S*?(?:://|[_@=\\]|[a-z]\.[a-z]{2}))\S+")  # addresses, identifiers

Run = list[Word]


class Phrase(NamedTuple):
    key: str  # its `variant_key`
    label: str
    uses: int
    weight: float  # how good a term it is; weights add up over documents
    stands_alone: bool  # a word or a known phrase; any other is a term only if it recurs
    sentences: list[str]


def phrases_find(text: str, *, language: str) -> list[Phrase]:
    """Best first. A phrase that is only ever part of a longer, recurring one is left out.

    >>> text = "Sourdough starters need care. Feed a sourdough starter daily."
    >>> phrases_find(text, language="en")[0][:3]
    ('sourdoughstarter', 'sourdough starter', 2)
    """
    uses: dict[str, list[Run]] = defaultdict(list)
    for run in _noun_phrases(text, language):
        uses[variant_key(_written(text, run), language)].append(run)
    free = _free_uses(uses)
    labels = {key: _label(text, uses[key]) for key in free}
    lengths = np.linalg.norm(token_sums([label.lower() for label in labels.values()]), axis=1)
    weights = {
        key: _weight(uses[key], free[key], length)
        for key, length in zip(labels, lengths.tolist(), strict=True)
    }
    return [
        Phrase(
            key,
            labels[key],
            len(uses[key]),
            weights[key],
            any(len(run) == 1 for run in uses[key]),
            _sentences(text, uses[key]),
        )
        for key in sorted(weights, key=lambda key: -weights[key])[:PHRASES_KEPT]
    ]


def _noun_phrases(text: str, language: str) -> Iterator[Run]:
    """Every run of adjectives and nouns that ends in a noun. A word unknown counts as a noun."""
    words = words_find(_CODE.sub(lambda code: "," * len(code[0]), text))
    run: Run = []
    for word, (lemmas, pos) in zip(words, readings(words), strict=True):
        is_noun = bool(lemmas) and pos == Pos.NOUN
        if pos == Pos.NOUN and not lemmas:
            is_noun = _could_be_noun(word, language)
        if run and not _JOINT.fullmatch(text, run[-1].end, word.start):
            run = []
        run = [*run[1 - _LONGEST_PHRASE :], word] if is_noun or pos == Pos.ADJECTIVE else []
        if is_noun and word.after != "-":
            for first, opener in enumerate(run):
                is_whole = text[opener.start - 1 : opener.start] != "-"
                if is_whole and 2 < len(_written(text, run[first:])) <= _LONGEST_LABEL:
                    yield run[first:]


def _could_be_noun(word: Word, language: str) -> bool:
    is_grammar = word.form in stop_words(language, "en") or "'" in word.form
    return not (is_grammar or (not word.capital and word.form.endswith(("ly", "ed"))))


def _free_uses(uses: dict[str, list[Run]]) -> dict[str, int]:
    """How often each phrase is used outside any longer phrase that recurs."""
    inside = {
        (run[first].start, run[last].end)
        for runs in uses.values()
        if len(runs) > 1
        for run in runs
        for first in range(len(run))
        for last in range(first, len(run))
        if last - first + 1 < len(run)
    }
    free = Counter(
        key
        for key, runs in uses.items()
        for run in runs
        if (run[0].start, run[-1].end) not in inside
    )
    return dict(free)


def _weight(runs: list[Run], free_uses: int, vector_length: float) -> float:
    """High for what is frequent here, specific in meaning and rare in English at large."""
    run = runs[0]
    words = sum(len(word.form.split()) for word in run)
    specificity = min(vector_length / math.sqrt(words) / SPECIFIC, 1) ** 2
    rarity = 1 / (1 + math.log1p(min(_everyday_uses(word) for word in run)) / 2)
    is_guess = len(runs) == 1 and len(run) > 1
    shape = 0.5 if is_guess else 1.5 if words > 1 else 1
    return round(math.log1p(free_uses) ** 1.5 * specificity * rarity * shape, 4)


def _everyday_uses(word: Word) -> int:
    net = wordnet()
    senses = (net.senses(lemma, pos) for pos in Pos for lemma in lemmas_of(word.form, pos))
    return sum(int(net.sense_count[own.start : own.stop].sum()) for own in senses)


def _label(text: str, runs: list[Run]) -> str:
    """The text's commonest spelling, without a capital that only opens a sentence."""
    telling = [run for run in runs if run[0].capital is not None]
    spellings = Counter(_written(text, run) for run in telling or runs)
    label = min(spellings, key=lambda s: (-spellings[s], sum(map(str.isupper, s)), len(s)))
    if not telling and label[1:].islower() and _is_common_word(runs[0][0].form):
        return label.lower()
    return label


def _is_common_word(form: str) -> bool:
    net = wordnet()
    senses = (net.senses(lemma, pos) for pos in Pos for lemma in lemmas_of(form, pos))
    return any(net.spelling(own[0]).islower() for own in senses)


def _written(text: str, run: Run) -> str:
    return tidy(text[run[0].start : run[-1].end])


def _sentences(text: str, runs: list[Run]) -> list[str]:
    """From all over the text, and those of a readable length first."""
    spread = runs[:: len(runs) // (2 * SENTENCES_KEPT) + 1]
    found = dict.fromkeys(_sentence(text, run[0].start, run[-1].end) for run in spread)
    return sorted(found, key=lambda sentence: not 6 <= len(sentence.split()) <= 35)[:SENTENCES_KEPT]


def _sentence(text: str, start: int, end: int) -> str:
    left, right = max(start - _SENTENCE_REACH, 0), end + _SENTENCE_REACH
    *earlier, before = _SENTENCE_BREAK.split(text[left:start])
    after, *later = _SENTENCE_BREAK.split(text[end - 1 : right])
    if left and not earlier:
        before = "… " + before.partition(" ")[2]
    if right < len(text) and not later:
        after = (after.rpartition(" ")[0] or after) + " …"
    return tidy(before + text[start : end - 1] + after)
