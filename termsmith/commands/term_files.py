"""Reads the files of `categorize` and `evaluate`, and finds their terms' evidence."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import click

from classifier.core.entities import DomainBrief, Entity
from classifier.core.evidence import (
    SNIPPETS_PER_TERM,
    Findings,
    Source,
    own_snippets,
    snippets_blend,
)
from thesaurus.core.errors import InputError
from thesaurus.core.language import fold
from thesaurus.core.limits import DOMAIN_LIMIT, size_check
from thesaurus.core.progress import Progress
from thesaurus.core.tables.columns import Entry, Role, columns_guess, entries
from thesaurus.core.tables.reader import table_read

FETCH_FAILED = 3  # the exit status


class Term(NamedTuple):
    """Rows that agree in all of this are one term."""

    label: str
    description: str
    other_labels: tuple[str, ...]

    @classmethod
    def of(cls, entry: Entry) -> "Term":
        return cls(entry.term, entry.description, tuple(entry.other_labels))

    def entity(self, findings: Findings) -> Entity:
        own = own_snippets([self.description], self.other_labels)
        return Entity(self.label, [*own, *findings.snippets], bool(findings.error))


@dataclass(frozen=True)
class Examples:
    domains: list[DomainBrief]
    terms: dict[Term, list[int]]
    """Each example's places in `domains`."""


def terms_read(path: Path) -> list[Term]:
    return [Term.of(entry) for entry in _entries(path) if entry.term]


def examples_read(path: Path) -> Examples:
    """A row without a term declares a domain. So does a domain that the model guessed."""
    briefs: dict[str, DomainBrief] = {}
    chosen: dict[Term, list[str]] = {}
    for entry in _entries(path, Role.DOMAIN):
        for name in (*entry.domains, *entry.guessed):
            brief = briefs.setdefault(fold(name), DomainBrief(name))
            if entry.description and not entry.term:
                briefs[fold(name)] = DomainBrief(brief.name, entry.description)
        if entry.term and entry.domains:
            chosen.setdefault(Term.of(entry), []).extend(map(fold, entry.domains))
    if not briefs:
        raise InputError(f"{path.name} names no domain. Fill in its “domain” column.")
    if len(briefs) > DOMAIN_LIMIT:
        raise InputError(f"{path.name} has more than {DOMAIN_LIMIT:,} domains, which is the limit.")
    places = {name: place for place, name in enumerate(briefs)}
    terms = {term: [places[n] for n in dict.fromkeys(names)] for term, names in chosen.items()}
    return Examples(list(briefs.values()), terms)


def evidence_find(
    terms: Sequence[Term], sources: Sequence[Source], progress: Progress
) -> list[Findings]:
    """Each term's snippets, taken from the sources in turn."""
    found = dict.fromkeys((term.label for term in terms), Findings())
    _cost_confirm(sum(source.paid_queries(found) for source in sources))
    for done, label in enumerate(found, 1):
        answers = [source.fetch(label) for source in sources]
        in_turn = snippets_blend(answer.snippets for answer in answers)
        error = next((answer.error for answer in answers if answer.error), "")
        found[label] = Findings(in_turn[:SNIPPETS_PER_TERM], error)
        progress("Finding snippets", done, len(found))
    return [found[term.label] for term in terms]


def failures_report(findings: Sequence[Findings]) -> None:
    """Ends the command with its own exit status if any fetch failed."""
    if errors := [found.error for found in findings if found.error]:
        click.echo(
            f"No snippets could be fetched for {len(errors)} of the terms: {errors[0]}", err=True
        )
        raise SystemExit(FETCH_FAILED)


def _cost_confirm(queries: int) -> None:
    if queries:
        click.echo(f"Paid queries to send: {queries:,}.", err=True)
        if sys.stdin.isatty():
            click.confirm("Send them?", abort=True, err=True)


def _entries(path: Path, needed: Role = Role.TERM) -> list[Entry]:
    size_check(path.stat().st_size, path.name)
    table = table_read(path.read_bytes(), path.name)
    columns = columns_guess(table)
    if columns.doubt:
        raise InputError(columns.doubt)
    if needed not in columns.roles:
        raise InputError(f"{path.name} has no column called “{needed.value}”.")
    rows = list(entries(table, columns))
    if refused := next((entry for entry in rows if entry.problem), None):
        raise InputError(f"{path.name}, line {refused.line}: {refused.problem}")
    return rows
