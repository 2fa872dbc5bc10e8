"""Tells which rows of a table name a term that is already there."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from thesaurus.core.chunks import chunks
from thesaurus.core.language import fold
from thesaurus.core.tables.columns import Entry
from thesaurus.models import Term, Thesaurus

_MINTED = re.compile(r"[0-9a-f]{16}\Z")  # an IRI that Termsmith made up, and no file gave


class Recogniser:
    """Matches by IRI, or else by label in any letter case.

    Accents count, since “pâte” is not “pâté”; such pairs reach review as possible synonyms.
    Rows that give one label different ids or IRIs are different terms, also in different files,
    unless the ids only number the rows.
    """

    def __init__(self, thesaurus: Thesaurus, entries: Sequence[Entry]) -> None:
        self._has_row_numbers = _are_row_numbers(thesaurus, entries)
        self._by_iri: dict[str, Term] = {}
        self._by_label: dict[str, list[Term]] = defaultdict(list)
        self._by_spelling: dict[str, list[Term]] = defaultdict(list)
        self._by_other_label: dict[str, list[Term]] = defaultdict(list)

        for iris in chunks({entry.iri for entry in entries if entry.iri}):
            self._by_iri |= {term.iri: term for term in thesaurus.terms.filter(iri__in=iris)}
        # By a term's IRI, the id or IRI under which this table lists it.
        self._claims = {iri: iri for iri in self._by_iri}
        listed = set()
        for folded in chunks({fold(entry.term) for entry in entries}):
            for label in thesaurus.labels.filter(folded__in=folded).select_related("term"):
                term = self._by_iri.setdefault(label.term.iri, label.term)
                is_shown, key = label.text == term.label, label.text.casefold()
                if (is_shown, key, term.iri) not in listed:
                    listed.add((is_shown, key, term.iri))
                    (self._by_label if is_shown else self._by_other_label)[key].append(term)
        # One label may have thousands of terms, so no row looks through them all.
        self._by_identity: dict[tuple[str, str], Term] = {}
        self._unclaimed: dict[str, list[Term]] = defaultdict(list)
        self._passed: Counter[tuple[str, bool]] = Counter()
        for key, terms in self._by_label.items():
            self._unclaimed[key].extend(terms)
            for term in terms:
                self._by_spelling[term.label].append(term)
                self._by_identity.setdefault((key, term.notation), term)
        # A merged duplicate keeps its label, which means the term that took its place.
        for index in (self._by_label, self._by_spelling, self._by_other_label):
            for key, terms in index.items():
                index[key] = [term for term in terms if term.is_in_use] or terms

    def find(self, entry: Entry) -> list[Term]:
        """The terms that the row could mean."""
        if entry.iri in self._by_iri:
            return [self._by_iri[entry.iri]]
        key, identity = entry.term.casefold(), entry.iri or entry.identifier
        if not identity:
            spelt_alike = self._by_spelling.get(entry.term)
            return spelt_alike or self._by_label.get(key) or self._by_other_label.get(key, [])
        term = self._by_identity.get((key, identity))
        if not term or self._claims.get(term.iri, identity) != identity:
            term = self._next_unclaimed(key, by_iri=bool(entry.iri))
        if not term:
            return []
        self._claim(term, key, identity)
        return [term]

    def namesake(self, entry: Entry) -> Term | None:
        """A term with the row's label."""
        return next(iter(self._by_label.get(entry.term.casefold(), ())), None)

    def remember(self, term: Term, entry: Entry) -> None:
        """Note a term that this row adds, so that later rows find it."""
        self._by_iri[term.iri] = term
        self._by_label[key := term.label.casefold()].append(term)
        self._by_spelling[term.label].append(term)
        if identity := entry.iri or entry.identifier:
            self._claim(term, key, identity)
        else:
            self._unclaimed[key].append(term)

    def _next_unclaimed(self, key: str, *, by_iri: bool) -> Term | None:
        """The first term of this label that has no other IRI, or no other id, than the row's."""
        terms = self._unclaimed[key]
        while (place := self._passed[key, by_iri]) < len(terms):
            term = terms[place]
            if by_iri:
                is_other = not _MINTED.search(term.iri)
            else:
                is_other = bool(term.notation) and not self._has_row_numbers
            if not is_other and term.iri not in self._claims:
                return term
            self._passed[key, by_iri] += 1
        return None

    def _claim(self, term: Term, key: str, identity: str) -> None:
        self._claims[term.iri] = identity
        self._by_identity[key, identity] = term


def _are_row_numbers(thesaurus: Thesaurus, entries: Sequence[Entry]) -> bool:
    """Whether the ids are 1, 2, 3 and so on, or any is here the id of another label only."""
    labels = {entry.identifier: entry.term for entry in entries if entry.identifier}
    numbers = {identifier.lstrip("0") or "0" for identifier in labels}
    counted = ({str(n) for n in range(first, first + len(labels))} for first in (0, 1))
    if len(labels) > 1 and numbers in counted:
        return True
    if not labels:
        return False
    taken, agreed = set(), set()
    for notation, label in thesaurus.terms.exclude(notation="").values_list("notation", "label"):
        if notation in labels:
            taken.add(notation)
            if label.casefold() == labels[notation].casefold():
                agreed.add(notation)
    return taken != agreed
