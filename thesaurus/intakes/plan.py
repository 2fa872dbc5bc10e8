"""What a table would add to a thesaurus. The preview shows the plan; `intake_add` stores it."""

from collections import Counter
from dataclasses import dataclass

from thesaurus.core.language import fold
from thesaurus.core.sheets.returns import entries_changed
from thesaurus.core.tables.columns import Columns, Entry
from thesaurus.core.tables.reader import Table
from thesaurus.domains import domains_by_name
from thesaurus.intakes.recognition import Recogniser
from thesaurus.models import IntakeRow, Term, Thesaurus

Outcome = IntakeRow.Outcome


@dataclass(slots=True)
class Step:
    entry: Entry
    outcome: Outcome
    term: Term | None = None  # unsaved, if the table adds it
    reason: str = ""

    def remark(self, sentence: str) -> None:
        self.reason = f"{self.reason} {sentence}".lstrip()


class Plan:
    def __init__(
        self, thesaurus: Thesaurus, table: Table, columns: Columns, *, may_add_domains: bool
    ) -> None:
        entries = list(entries_changed(table, columns, thesaurus.identity))
        self.thesaurus = thesaurus
        self.steps: list[Step] = []
        self.new_domains: dict[str, str] = {}  # names, by folded name
        self.descriptions: dict[str, str] = {}  # by the domain's folded name
        self._domains = domains_by_name(thesaurus)
        self._may_add_domains = may_add_domains
        self._recogniser = Recogniser(thesaurus, entries)
        self._first_lines: dict[str, int] = {}
        for entry in entries:
            if step := self._step(entry):
                self.steps.append(step)

    @property
    def tally(self) -> dict[str, int]:
        return dict(Counter(step.outcome.value for step in self.steps))

    @property
    def example_count(self) -> int:
        return len({step.term.iri for step in self.steps if step.term and step.entry.domains})

    @property
    def refused(self) -> list[Step]:
        return [step for step in self.steps if step.outcome == Outcome.REFUSED]

    @property
    def homonyms(self) -> list[Step]:
        """Added, although another term has their label."""
        return [step for step in self.steps if step.outcome == Outcome.ADDED and step.reason]

    def _step(self, entry: Entry) -> Step | None:
        """None for a row that only declares domains."""
        unknown = [
            name for name in entry.domains + entry.guessed if fold(name) not in self._domains
        ]
        if entry.problem:
            return Step(entry, Outcome.REFUSED, reason=entry.problem)
        if unknown and not self._may_add_domains:
            reason = f"There is no domain called “{unknown[0]}”. An admin can add it."
            return Step(entry, Outcome.REFUSED, reason=reason)
        for name in unknown:
            self.new_domains.setdefault(fold(name), name)
        if not entry.term:
            self.descriptions |= {fold(name): entry.description for name in entry.domains}
            return None

        match self._recogniser.find(entry):
            case [] if entry.is_unchanged:
                return Step(entry, Outcome.REFUSED, reason="It was removed after this export.")
            case []:
                reason = self._why_added(entry)
                return Step(entry, Outcome.ADDED, self._term_new(entry), reason)
            case [_, _, *_] as terms if entry.domains:
                reason = f"{len(terms)} terms are called “{entry.term}”. Name one by its IRI."
                return Step(entry, Outcome.REFUSED, reason=reason)
            case terms:
                return Step(entry, Outcome.KNOWN, terms[0], self._why_known(terms[0], entry))

    def _term_new(self, entry: Entry) -> Term:
        term = Term.named(
            entry.term,
            thesaurus_id=self.thesaurus.pk,
            iri=entry.iri or self.thesaurus.iri_mint(),
            notation=entry.identifier,
            label_language=self.thesaurus.language,
        )
        self._recogniser.remember(term, entry)
        self._first_lines[term.iri] = entry.line
        return term

    def _why_added(self, entry: Entry) -> str:
        if not (other := self._recogniser.namesake(entry)):
            return ""
        kind, name = (
            ("IRI", other.iri) if entry.iri or not other.notation else ("id", other.notation)
        )
        return f"A different term from the “{other}” with the {kind} {name}."

    def _why_known(self, term: Term, entry: Entry) -> str:
        if term.iri in self._first_lines:
            return f"Repeats line {self._first_lines[term.iri]}."
        if term.state in Term.SET_ASIDE and term.decision:
            return f"Seen before. {term.decision.summary}"
        if term.label.casefold() != entry.term.casefold():
            return f"“{entry.term}” is another of its labels."
        if entry.identifier and not entry.iri and term.notation not in ("", entry.identifier):
            return f"Known with the id {term.notation}. This file's ids seem to number its rows."
        return ""
