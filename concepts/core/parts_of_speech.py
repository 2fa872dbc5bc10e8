"""Whether a word is used as a noun, a verb or neither, from its frequencies and its neighbours."""

from functools import lru_cache

from classifier.core.wordnet import Pos, wordnet
from classifier.core.wordnet.function_words import (
    AUXILIARIES,
    BEFORE_VERBS,
    DETERMINERS,
    LIGHT_VERBS,
    PREPOSITIONS,
)
from concepts.core.words import Word

Odds = tuple[float, float, float, float]  # by part of speech
Lemmas = tuple[str, ...]

_EVEN: Odds = (1, 1, 1, 1)
_PRIOR: Odds = (3, 1, 1, 1)  # themes are mostly nouns
_AFTER_WORD: dict[str, Odds] = {
    **dict.fromkeys(PREPOSITIONS, (1, 0.1, 0.7, 0.3)),
    **dict.fromkeys(DETERMINERS, (1, 0.02, 1, 0.1)),
    **dict.fromkeys(BEFORE_VERBS, (0.03, 1, 0.2, 1)),
    **dict.fromkeys(AUXILIARIES, (0.2, 1, 1, 1)),
    "to": (0.2, 1, 0.2, 0.2),
}
_BEFORE_WORD: dict[str, Odds] = {
    **dict.fromkeys(DETERMINERS, (0.15, 1, 0.1, 1)),
    **dict.fromkeys(AUXILIARIES, (1, 0.1, 0.1, 0.5)),
    "of": (1, 0.1, 0.2, 0.1),
}


def readings(words: list[Word]) -> list[tuple[Lemmas, Pos]]:
    """For each word, the lemmas that it may be in its part of speech: none but nouns and verbs."""
    found = []
    adjective = None
    for word in words:
        reading = _reading(
            word.form,
            _AFTER_WORD.get(word.before)
            or (_AFTER_WORD["the"] if word.before == adjective else _EVEN),
            _BEFORE_WORD.get(word.after) or _before_other(word.after),
        )
        found.append(reading)
        adjective = word.form if reading[1] == Pos.ADJECTIVE else None
    return found


@lru_cache(maxsize=100_000)
def lemmas_of(form: str, pos: Pos) -> Lemmas:
    return tuple(wordnet().base_forms(form, pos))


@lru_cache(maxsize=100_000)
def _before_other(token: str) -> Odds:
    noun, verb, *_ = _frequencies(token)
    modifies = noun > verb and token not in _AFTER_WORD
    return (1, 0.5, 3, 0.5) if modifies else (1, 1, 0.5, 1)


@lru_cache(maxsize=200_000)
def _reading(form: str, left: Odds, right: Odds) -> tuple[Lemmas, Pos]:
    odds = [
        a * b * c * d for a, b, c, d in zip(_frequencies(form), left, right, _PRIOR, strict=True)
    ]
    pos = Pos(odds.index(max(odds)))
    lemmas = lemmas_of(form, pos)
    if pos > Pos.VERB or (pos == Pos.VERB and not LIGHT_VERBS.isdisjoint(lemmas)):
        return (), pos
    return lemmas, pos


@lru_cache(maxsize=100_000)
def _frequencies(form: str) -> tuple[float, ...]:
    net = wordnet()

    def uses(lemma: str, pos: Pos) -> float:
        senses = net.senses(lemma, pos)
        # WordNet counts a verb's forms together, and any one of them is a part of that.
        share = 0.3 if pos == Pos.VERB or lemma != form else 1
        return share * (int(net.sense_count[senses.start : senses.stop].sum()) + 0.5 * len(senses))

    return tuple(sum(uses(lemma, pos) for lemma in lemmas_of(form, pos)) for pos in Pos)
