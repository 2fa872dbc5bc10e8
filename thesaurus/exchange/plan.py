"""What a thesaurus file would change. The preview reports the plan, and `plan_store` stores it."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from thesaurus.core.errors import InputError
from thesaurus.core.groupings import COLUMN, NONE, domains_told_apart
from thesaurus.core.language import fold
from thesaurus.core.limits import DOMAIN_LIMIT
from thesaurus.core.merging import Aspect, Merge, editions_merge
from thesaurus.core.reading import Reading, thesaurus_read
from thesaurus.core.sheets.damage import lost_letters_check, numbers_restore
from thesaurus.core.skos.editions import document_with_absent
from thesaurus.core.skos.graph import Graph
from thesaurus.core.skos.reader import skos_read
from thesaurus.core.tables.columns import Columns
from thesaurus.core.vocabulary import Concept, Group, Vocabulary
from thesaurus.exchange.models import Edition
from thesaurus.exchange.names import known_names
from thesaurus.exchange.vocabularies import vocabulary_of
from thesaurus.models import Term, Thesaurus


class Fate(NamedTuple):
    offer: str
    outcome: str


ABSENT_FATES = {
    "keep": Fate("Keep them", "kept"),
    "deprecate": Fate("Deprecate them", "deprecated"),
    "delete": Fate("Delete them, with their history", "deleted"),
}
"""What can become of the terms that a newer edition no longer has."""


@dataclass(frozen=True)
class Options:
    """What the importer chose. The rest is worked out from the file and the thesaurus."""

    language: str | None = None
    grouping: str | None = None
    separator: str | None = None
    columns: dict[str, Any] | None = None
    overrule: bool = False
    """In a conflict, take the file's side."""
    absent: str = "keep"
    """One of ABSENT_FATES."""

    def reads_like(self, other: "Options") -> bool:
        return (self.separator, self.columns) == (other.separator, other.columns)


@dataclass(frozen=True)
class Comparison:
    local: Vocabulary
    merge: Merge
    adopted: dict[str, str]
    """Domains made here that the file has too, by name: their IRIs, and the file's."""


class Plan:
    """Reads the file, which is slow and needs no lock. `compare` then looks at the terms."""

    def __init__(self, thesaurus: Thesaurus, content: bytes, name: str, options: Options) -> None:
        self.thesaurus, self.name, self.options = thesaurus, name, options
        self.editions = {edition.is_rdf: edition for edition in thesaurus.editions.all()}
        self.reading = self._read(content)

    @property
    def _previous(self) -> Edition | None:
        """The edition that this file follows. One of our own spreadsheets follows none."""
        is_rdf = self.reading.document is not None
        return None if self.reading.is_export else self.editions.get(is_rdf)

    def compare(self) -> Comparison:
        new, is_sheet = self.reading.vocabulary, self.reading.document is None
        local = vocabulary_of(self.thesaurus, self.thesaurus.terms.all())
        base = self._base(local)
        adopted = _domains_adopt(base, local, new)
        if is_sheet:
            lost_letters_check(new, local, self.name)
            if self.reading.is_export:
                numbers_restore(new, local)
            self._identity_check(local)
        merge = editions_merge(
            base,
            local,
            new,
            prefer_new=self.options.overrule,
            partial=is_sheet,
            revised=self._revised(local),
        )
        earlier = self._previous.vocabulary.terms if self._previous else {}
        merge.absent = [iri for iri in merge.absent if iri in earlier]

        others = {iri: group for iri, group in local.domains.items() if iri not in merge.domains}
        named = domains_told_apart(others | merge.domains)
        merge.domains = {iri: named[iri] for iri in merge.domains}
        if len(named) > DOMAIN_LIMIT:
            raise InputError(f"That makes {len(named):,} domains; the limit is {DOMAIN_LIMIT:,}.")
        return Comparison(local, merge, adopted)

    def edition(self) -> Edition | None:
        """What later imports and exports will start from. It remembers the absent terms too."""
        vocabulary, document = self.reading.vocabulary, self.reading.document
        if self.reading.is_export:
            return None
        if self._previous and self.options.absent != "delete":
            before = self._previous.vocabulary
            absent = {iri: t for iri, t in before.terms.items() if iri not in vocabulary.terms}
            if absent and document:
                document = document_with_absent(document, self._previous.document, absent)
                read = partial(skos_read, Graph.from_bytes(document.ntriples), self.name)
                vocabulary = read(language=vocabulary.language, grouping=vocabulary.grouping)
            elif absent:
                vocabulary = replace(vocabulary, terms=vocabulary.terms | absent)
        return Edition.of(self.thesaurus, vocabulary, document)

    def domains_dropped(self) -> list[str]:
        """The previous edition's domains that this one no longer has."""
        before = self._previous.vocabulary.domains if self._previous else {}
        return [iri for iri in before if iri not in self.reading.vocabulary.domains]

    def _read(self, content: bytes) -> Reading:
        thesaurus, options = self.thesaurus, self.options
        language = options.language or (thesaurus.language if thesaurus.language != "en" else None)
        if thesaurus.terms.exists():
            language = thesaurus.language
        read = partial(
            thesaurus_read,
            content,
            self.name,
            namespace=thesaurus.namespace,
            language=language and language.lower(),
            columns=Columns.from_json(options.columns) if options.columns else None,
            separator=options.separator,
            known=known_names(thesaurus),
            owner=thesaurus.identity,
        )
        reading = read(grouping=options.grouping)
        if options.grouping or not self.editions:
            return reading
        # A newer edition keeps the earlier choice, and a spreadsheet does not regroup RDF.
        usual = [self.editions[max(self.editions)].grouping]
        if reading.document is None:
            usual = [COLUMN, *usual, NONE]
        offered = [choice.key for choice in reading.vocabulary.choices]
        grouping = next((key for key in usual if key in offered), offered[0])
        return reading if grouping == reading.vocabulary.grouping else read(grouping=grouping)

    def _base(self, local: Vocabulary) -> Vocabulary:
        if self.reading.document:
            earlier = self._previous.vocabulary if self._previous else Vocabulary()
            return replace(earlier, domains=dict(earlier.domains))
        base = Vocabulary()
        for is_rdf in sorted(self.editions, reverse=True):
            base.terms |= self.editions[is_rdf].vocabulary.terms
            base.domains |= self.editions[is_rdf].vocabulary.domains
        # A spreadsheet knows its domains by name only, and so can neither rename nor describe one.
        domains = self.reading.vocabulary.domains
        domains |= {iri: local.domains[iri] for iri in domains.keys() & local.domains.keys()}
        # What was only approved in bulk gives way to a person's choice in the file.
        approved = self.thesaurus.terms.filter(state=Term.State.APPROVED)
        for iri in approved.values_list("iri", flat=True):
            if (new := self.reading.vocabulary.terms.get(iri)) and new.domains:
                before = base.terms.get(iri, Concept(iri))
                base.terms[iri] = replace(before, domains=local.terms[iri].domains)
        return base

    def _revised(self, local: Vocabulary) -> dict[str, dict[Aspect, bool]]:
        new, returned = self.reading.vocabulary, self.reading.returned
        states = dict(self.thesaurus.terms.values_list("iri", "state")) if returned else {}
        return {
            iri: row.revisions(
                new.terms[iri], local.terms.get(iri), states.get(iri, ""), new.language
            )
            for iri, row in returned.items()
        }

    def _identity_check(self, local: Vocabulary) -> None:
        """Ids such as 1, 2 and 3 are in many files, and must not turn one term into another."""
        new = self.reading.vocabulary
        alike = [
            fold(term.label(new.language).text) in {fold(x.text) for x in local.terms[iri].labels}
            for iri, term in new.terms.items()
            if term.notation and iri in local.terms and term.notation == local.terms[iri].notation
            if iri not in self.reading.returned
        ]
        if len(alike) >= 3 and 2 * sum(alike) < len(alike) and not self.options.overrule:
            raise InputError(
                f"Most ids of {self.name} belong to other terms in {self.thesaurus}. Import it "
                "into a new thesaurus, or give its terms ids of their own."
            )


def _domains_adopt(base: Vocabulary, local: Vocabulary, new: Vocabulary) -> dict[str, str]:
    """Give local domains the IRIs of the file's new domains of the same name."""
    fresh = {
        fold(group.name): iri for iri, group in new.domains.items() if iri not in local.domains
    }
    adopted = {
        iri: fresh[fold(group.name)]
        for iri, group in local.domains.items()
        if fold(group.name) in fresh and iri not in new.domains and iri not in base.domains
    }
    if adopted:
        local.domains = {adopted.get(iri, iri): group for iri, group in local.domains.items()}
        for iri in adopted.values():  # so that another letter case is no conflict
            base.domains[iri] = Group(local.domains[iri].name)
        for term in local.terms.values():
            term.domains = tuple(adopted.get(iri, iri) for iri in term.domains)
    return adopted
