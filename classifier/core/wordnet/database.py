"""Look-ups in compiled WordNet."""

import json
from functools import cache
from pathlib import Path

from classifier.core.wordnet.compiler import wordnet_compile
from classifier.core.wordnet.schema import Lines, Link, Pos, array_open
from thesaurus.core.cache import cached_folder

# The rules of detachment of WordNet's morphy: an ending, and what replaces it.
_ENDINGS = {
    Pos.NOUN: "s: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y",
    Pos.VERB: "s: ies:y es:e es: ed:e ed: ing:e ing:",
    Pos.ADJECTIVE: "er: est: er:e est:e",
    Pos.ADVERB: "",
}
_RULES = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _ENDINGS.items()}


class WordNet:
    """Lemmas, their senses, and the synsets that senses belong to.

    A lemma is a lower-case word or phrase. Senses and synsets are numbers, which index the
    arrays named after them. Only a sense's key may be stored.

    >>> net = wordnet()
    >>> goose = net.senses("goose", Pos.NOUN)[0]
    >>> net.key(goose), net.words(net.linked(net.sense_synset[goose], Link.BROADER)[0])
    ('goose%1:05:00::', ['anseriform bird'])
    """

    def __init__(self, folder: Path) -> None:
        self.sense_synset = array_open(folder, "sense_synset")
        self.sense_pos = array_open(folder, "sense_pos")
        self.sense_rank = array_open(folder, "sense_rank")  # 0 for a lemma's commonest
        self.sense_count = array_open(folder, "sense_count")  # uses in a sense-tagged corpus
        self.sense_lemma = array_open(folder, "sense_lemma")  # an index into `lemmas`
        self.synset_category = array_open(folder, "synset_category")  # lexicographer's file
        self.link_starts = array_open(folder, "link_starts")  # by synset, into the next two
        self.link_targets = array_open(folder, "link_targets")
        self.link_kinds = array_open(folder, "link_kinds")
        self.lemmas = Lines(folder, "lemmas").all()
        self._lemma_numbers = dict(zip(self.lemmas, range(len(self.lemmas)), strict=True))
        self._sense_starts = array_open(folder, "sense_starts").data
        self._keys = Lines(folder, "keys")
        self._spellings = Lines(folder, "spellings")
        self._glosses = Lines(folder, "glosses")
        self._irregular = json.loads((folder / "irregular.json").read_bytes())

    def __contains__(self, lemma: str) -> bool:
        return lemma in self._lemma_numbers

    def senses(self, lemma: str, pos: Pos) -> range:
        """The senses of exactly this lemma, commonest first."""
        if (number := self._lemma_numbers.get(lemma)) is None:
            return range(0)
        return range(self._sense_starts[4 * number + pos], self._sense_starts[4 * number + pos + 1])

    def base_forms(self, form: str, pos: Pos) -> list[str]:
        """The lemmas that a lower-case form may be, itself first: `glasses` and `glass`."""
        bases = [base for of, base in self._irregular.get(form, ()) if of == pos] or [
            form.removesuffix(ending) + stem
            for ending, stem in _RULES[pos]
            if form.endswith(ending)
        ]
        return [lemma for lemma in dict.fromkeys([form, *bases]) if self.senses(lemma, pos)]

    def key(self, sense: int) -> str:
        return self._keys[sense]

    def sense_by_key(self, key: str) -> int | None:
        lemma = key.partition("%")[0].replace("_", " ")
        return next((s for pos in Pos for s in self.senses(lemma, pos) if self.key(s) == key), None)

    def lemma(self, sense: int) -> str:
        return self.lemmas[self.sense_lemma[sense]]

    def spelling(self, sense: int) -> str:
        """The lemma with the capitals that it has in this sense: `Turkey` or `turkey`."""
        lemma = self.lemma(sense)
        return next(word for word in self.words(self.sense_synset[sense]) if word.lower() == lemma)

    def words(self, synset: int) -> list[str]:
        return self._spellings[synset].split("|")

    def gloss(self, synset: int) -> str:
        """The definition, then any examples in quotation marks."""
        return self._glosses[synset]

    def definition(self, synset: int) -> str:
        return self.gloss(synset).partition('; "')[0].partition(': "')[0].rstrip("; ")

    def linked(self, synset: int, kind: Link) -> list[int]:
        links = slice(self.link_starts[synset], self.link_starts[synset + 1])
        return self.link_targets[links][self.link_kinds[links] == kind].tolist()


@cache
def wordnet() -> WordNet:
    return WordNet(cached_folder("wordnet-3.0-v1", wordnet_compile))
