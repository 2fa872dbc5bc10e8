"""Evidence without a network: WordNet's definitions of a term, or else of its words."""

import re
from collections.abc import Iterator
from itertools import chain, zip_longest

from classifier.core.evidence import Snippet, Source
from classifier.core.static_vectors import embed
from classifier.core.wordnet import Link, Pos, wordnet
from classifier.core.wordnet.function_words import FUNCTION_WORDS
from thesaurus.core.language import fold

_QUALIFIED = re.compile(r"([^(\[]+)[(\[]([^)\]]+)[)\]]")
_WORD = re.compile(r"\w+(?:['.]\w+)*")
_LONGEST_PHRASE = 4  # words, when looking inside a term
_SENSES_PER_WORD = 3  # of a partial match: rarer senses mislead more than they tell
_QUALIFIER_FIT = 0.15  # the cosine under which a sense is not the one that a qualifier means


class WordNetSource(Source):
    def search(self, term: str, limit: int) -> list[Snippet]:
        term = fold(term).replace("’", "'")
        if qualified := _QUALIFIED.fullmatch(term):
            return _qualified_snippets(qualified[1].strip(), qualified[2])[:limit]
        return ([*map(_snippet, _synsets(term))] or _partial_snippets(term))[:limit]


def _qualified_snippets(name: str, qualifier: str) -> list[Snippet]:
    """For `Mercury (planet)`: the one sense that fits, then what the qualifier means."""
    snippets = [*map(_snippet, _synsets(name))]
    if not snippets:
        return _partial_snippets(f"{name}, {qualifier}")
    fits = embed([f"{s.title} {s.text}".lower() for s in snippets]) @ embed([qualifier])[0]
    fitting = [snippets[fits.argmax()]] if fits.max() >= _QUALIFIER_FIT else []
    return fitting + _partial_snippets(qualifier) or snippets


def _partial_snippets(term: str) -> list[Snippet]:
    """Every part's commonest sense, then every part's second, and so on."""
    parts = [synsets[:_SENSES_PER_WORD] for synsets in _parts(_WORD.findall(term))]
    in_turn = dict.fromkeys(chain.from_iterable(zip_longest(*parts)))
    return [_snippet(synset, partial=True) for synset in in_turn if synset is not None]


def _parts(words: list[str]) -> Iterator[list[int]]:
    """The synsets of each longest run of words that WordNet knows."""
    start = 0
    while start < len(words):
        for end in range(min(start + _LONGEST_PHRASE, len(words)), start, -1):
            phrase = " ".join(words[start:end]).removesuffix("'s")
            if len(phrase) > 2 and phrase not in FUNCTION_WORDS and (synsets := _synsets(phrase)):
                yield synsets
                break
        start = end


def _synsets(phrase: str) -> list[int]:
    """A term names a thing, so nouns come first, unless the word is mostly an adjective."""
    net = wordnet()
    spaced = phrase.replace("-", " ")
    for form in dict.fromkeys([phrase, spaced, spaced.replace(" ", "-"), spaced.replace(" ", "")]):
        nouns, verbs, adjectives = (
            [sense for lemma in net.base_forms(form, pos) for sense in net.senses(lemma, pos)]
            for pos in (Pos.NOUN, Pos.VERB, Pos.ADJECTIVE)
        )
        if nouns and adjectives and net.sense_count[adjectives[0]] > net.sense_count[nouns].sum():
            nouns = adjectives + nouns
        if senses := nouns or adjectives or verbs:
            return list(dict.fromkeys(net.sense_synset[senses].tolist()))
    return []


def _snippet(synset: int, *, partial: bool = False) -> Snippet:
    net = wordnet()
    broader = net.linked(synset, Link.BROADER) + net.linked(synset, Link.TOPIC)
    words = ", ".join(dict.fromkeys(word for above in broader for word in net.words(above)))
    definition = net.definition(synset)
    return Snippet(
        text=f"{definition} ({words})" if words else definition,
        title=", ".join(net.words(synset)),
        partial=partial,
    )
