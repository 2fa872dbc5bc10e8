"""Chooses one sense for each word of a text, by how common it is and how well it fits."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from classifier.core.static_vectors import Vectors, token_sums, unit
from classifier.core.wordnet import Pos, wordnet
from concepts.core.arrays import best_of_each, incidence, numbered
from concepts.core.building.meanings import meanings
from concepts.core.parts_of_speech import Lemmas, lemmas_of, readings
from concepts.core.words import Word
from thesaurus.core.errors import InputError
from thesaurus.core.language import fold

NO_SENSE = -1
_FIT = 14  # what a cosine of 1 between a sense and its context is worth, in log frequency
_CAPITALS = 3  # in log frequency
_WINDOW = 3  # words on each side


class SenseChoice(NamedTuple):
    key: str
    part_of_speech: str
    words: list[str]
    definition: str


def sense_choices(word: str) -> list[SenseChoice]:
    """What a curator may say that a word means: its noun senses, then its verb senses."""
    net = wordnet()
    return [
        SenseChoice(net.key(sense), pos.name.lower(), net.words(synset), net.definition(synset))
        for pos in (Pos.NOUN, Pos.VERB)
        for sense in senses_of(lemmas_of(fold(word), pos), pos)
        for synset in [net.sense_synset[sense]]
    ]


@lru_cache(maxsize=100_000)
def sense_of_key(key: str) -> int:
    if (sense := wordnet().sense_by_key(key)) is None:
        raise InputError(f"WordNet 3.0 has no sense “{key}”.")
    return sense


def senses_of(lemmas: Lemmas, pos: Pos) -> list[int]:
    net = wordnet()
    return [sense for lemma in lemmas for sense in net.senses(lemma, pos)]


def corrected_forms(words: Sequence[Word], corrections: Mapping[str, str]) -> dict[str, int]:
    """The sense of each form whose lemma a curator has corrected."""
    if not corrections:
        return {}
    senses = {fold(lemma): sense_of_key(key) for lemma, key in corrections.items()}
    return {
        form: senses[lemma]
        for form in {word.form for word in words}
        for lemma in (*lemmas_of(form, Pos.VERB), *lemmas_of(form, Pos.NOUN), form)
        if lemma in senses
    }


def senses_choose(words: list[Word], corrected: Mapping[str, int]) -> np.ndarray:
    """A sense for each word, the same wherever a noun or verb recurs; else `NO_SENSE`."""
    distinct, reading_of = numbered(readings(words))
    candidates = [senses_of(*reading) for reading in distinct]
    senses = np.array([sense for own in candidates for sense in own], int)
    owners = np.repeat(np.arange(len(distinct)), [len(own) for own in candidates])

    contexts = _contexts(words, reading_of)
    vectors = meanings().vectors(wordnet().sense_synset[senses])
    scores = _priors(words, reading_of, senses, owners)
    scores += _FIT * np.einsum("ij,ij->i", vectors, contexts[owners])

    chosen = np.full(len(distinct), NO_SENSE)
    best = best_of_each(owners, scores)
    chosen[owners[best]] = senses[best]
    pairs = zip(words, chosen[reading_of].tolist(), strict=True)
    return np.array([corrected.get(word.form, sense) for word, sense in pairs])


def _priors(
    words: list[Word], reading_of: np.ndarray, senses: np.ndarray, owners: np.ndarray
) -> np.ndarray:
    """Log frequency, and whether the text's capitals agree: `china` is not a country."""
    net = wordnet()
    capitals = np.bincount(reading_of, [word.capital is True for word in words])
    small = np.bincount(reading_of, [word.capital is False for word in words])
    for_names = np.where(small > 0, -_CAPITALS, np.sign(capitals) * _CAPITALS / 2)
    return (
        np.log(net.sense_count[senses] + 2)
        - np.log1p(net.sense_rank[senses]) / 2
        + meanings().is_name[senses] * for_names[owners]
    )


def _contexts(words: list[Word], reading_of: np.ndarray) -> Vectors:
    """For each reading, the words next to it plus the whole text, leaving the word itself out."""
    forms, form_of = numbered(word.form for word in words)
    vectors = token_sums(forms)
    places = np.arange(len(words))[:, None] + np.arange(-_WINDOW, _WINDOW + 1)
    neighbours = form_of[places.clip(0, len(words) - 1)]
    others = reading_of[places.clip(0, len(words) - 1)] != reading_of[:, None]
    shape = (reading_of.max() + 1, len(forms))
    near = incidence(reading_of[others.nonzero()[0]], neighbours[others], shape).sqrt()
    weighted = np.sqrt(np.bincount(form_of), dtype=np.float32)[:, None] * vectors
    whole = weighted.sum(axis=0) - incidence(reading_of, form_of, shape).sign() @ weighted
    return unit(unit(near @ vectors) + unit(whole))
