"""Other ways of saying an English label: WordNet proposes them, and word vectors confirm them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from classifier.core.static_vectors import embed
from classifier.core.synonyms.keys import wording
from classifier.core.wordnet import Link, Pos, wordnet

_LEAST_COSINE = 0.45
_LEAST_COSINE_IF_UNAMBIGUOUS = 0.25
_SENSES_IN_CONTEXT = 3
_LONGEST_PHRASE = 3  # words


class Paraphrase(NamedTuple):
    words: list[str]
    old: str
    new: str
    unambiguous: bool

    def closeness(self) -> float:
        """From 0 to 1. It is 0 where people use the two phrases too differently."""
        cosine = _cosine(self.old, self.new)
        least = _LEAST_COSINE_IF_UNAMBIGUOUS if self.unambiguous else _LEAST_COSINE
        return (1 + cosine) / 2 if cosine >= least else 0


def paraphrases(words: list[str]) -> Iterator[Paraphrase]:
    """The label with one word or phrase replaced."""
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
            old = " ".join(words[start:end])
            if old not in wordnet():
                continue
            options = _synonyms(old, 1 if end - start == len(words) else _SENSES_IN_CONTEXT)
            if end < len(words) and words[end] != "and":
                options += _modifiers(old)
            for new, unambiguous in options:
                reworded = [*words[:start], *new.split(), *words[end:]]
                yield Paraphrase(reworded, old, new, unambiguous)


@lru_cache(maxsize=100_000)
def _synonyms(lemma: str, depth: int) -> tuple[tuple[str, bool], ...]:
    """Nouns that share one of their first `depth` senses, and whether neither has another."""
    net = wordnet()
    senses = net.senses(lemma, Pos.NOUN)
    found = []
    for synset in net.sense_synset[senses[:depth]].tolist() if _is_word(lemma) else ():
        for spelling in net.words(synset):
            others = net.senses(word := spelling.lower(), Pos.NOUN)
            if (
                word == lemma
                or not _is_word(word)
                or synset not in net.sense_synset[others[:depth]]
            ):
                continue
            unambiguous = len(senses) == len(others) == 1
            # WordNet lists "plant" beside "industrial plant", and "Columbia" beside its river.
            shortened = set(word.split()) < set(lemma.split()) or set(lemma.split()) < set(
                word.split()
            )
            if unambiguous or not (shortened or spelling != word):
                found.append((" ".join(wording(word, "en")), unambiguous))
    return tuple(found)


@lru_cache(maxsize=100_000)
def _modifiers(lemma: str) -> tuple[tuple[str, bool], ...]:
    """Before a noun, an adjective and the noun that it comes from: educational and education."""
    net = wordnet()
    related: set[str] = set()
    for pos, other_pos in (Pos.ADJECTIVE, Pos.NOUN), (Pos.NOUN, Pos.ADJECTIVE):
        for sense in net.senses(lemma, pos)[:2]:
            for synset in net.linked(net.sense_synset[sense], Link.RELATED):
                words = map(str.lower, net.words(synset))
                related.update(w for w in words if w[:4] == lemma[:4] and net.senses(w, other_pos))
    return tuple((word, False) for word in sorted(related - {lemma}))


def _is_word(lemma: str) -> bool:
    """Letters, numerals and symbols have synonyms that no label means: Type C is not Type 100."""
    return len(lemma) > 2 and not any(map(str.isdigit, lemma))


@lru_cache(maxsize=100_000)
def _cosine(one: str, other: str) -> float:
    first, second = embed([one, other])
    return float(first @ second)
