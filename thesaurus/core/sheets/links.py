"""Finds the term that a cell names, by its IRI, its id or its label."""

from collections import defaultdict
from collections.abc import Mapping

from thesaurus.core.iris import iri_read
from thesaurus.core.language import fold
from thesaurus.core.vocabulary import Vocabulary

Known = Mapping[tuple[str, str], str]
"""IRIs that the thesaurus has already, by "iri", "id", "label" or "domain" and that name.

Also by "former label" and "former domain", since a file may be older than a renaming.
"""


class Directory:
    def __init__(self, vocabulary: Vocabulary, known: Known) -> None:
        self._terms, self._known = vocabulary.terms, known
        self._by_id = {term.notation: iri for iri, term in self._terms.items() if term.notation}
        self._by_label, self._by_folded = defaultdict(set), defaultdict(set)
        for iri, term in self._terms.items():
            label = term.label(vocabulary.language).text
            self._by_label[label].add(iri)
            self._by_folded[fold(label)].add(iri)

    def find(self, name: str) -> set[str]:
        """Every term that `name` could mean: in the file, or failing that in the thesaurus."""
        # A column of numbers with gaps often comes back from other programs as "2.0".
        by_id = self._by_id.get(name) or self._by_id.get(name.removesuffix(".0"))
        iri = by_id or iri_read(name) or name
        if iri in self._terms or ("iri", iri) in self._known:
            return {iri}
        if name in self._by_label:
            return self._by_label[name]
        if there := self._known.get(("id", name)) or self._known.get(("label", name)):
            return {there}
        former = self._known.get(("former label", name))
        return self._by_folded.get(fold(name), {former} if former else set())
