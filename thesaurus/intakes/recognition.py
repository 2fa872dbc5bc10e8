"""Tells which rows of a table name a term that is already there."""

from collections import defaultdict, deque
from collections.abc import Sequence

from thesaurus.core.chunks import chunks
from thesaurus.core.language import fold
from thesaurus.core.tables.columns import Entry
from thesaurus.models import Term, Thesaurus


class Recogniser:
    """Matches by IRI, or else by label in any letter case.

    Accents count, since “pâte” is not “pâté”; such pairs reach review as possible synonyms.
    Rows that give one label different ids or IRIs are different terms.
    """

    def __init__(self, thesaurus: Thesaurus, entries: Sequence[Entry]) -> None:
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
        self._unclaimed: dict[str, deque[Term]] = defaultdict(deque)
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
            waiting = self._unclaimed[key]
            while waiting and waiting[0].iri in self._claims:
                waiting.popleft()
            if not waiting:
                return []
            term = waiting[0]
        self._claim(term, key, identity)
        return [term]

    def remember(self, term: Term, entry: Entry) -> None:
        """Note a term that this row adds, so that later rows find it."""
        self._by_iri[term.iri] = term
        self._by_label[key := term.label.casefold()].append(term)
        self._by_spelling[term.label].append(term)
        if identity := entry.iri or entry.identifier:
            self._claim(term, key, identity)
        else:
            self._unclaimed[key].append(term)

    def _claim(self, term: Term, key: str, identity: str) -> None:
        self._claims[term.iri] = identity
        self._by_identity[key, identity] = term
