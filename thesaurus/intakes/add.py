"""Stores a table as an intake: all of it, or nothing."""

import uuid
from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.contrib.auth.models import User
from django.db import transaction

from thesaurus.bulk import rows_insert, statistics_refresh
from thesaurus.core.chunks import chunks
from thesaurus.core.errors import InputError
from thesaurus.core.language import fold, tidy
from thesaurus.core.tables.columns import Columns, column_names
from thesaurus.core.tables.reader import Table
from thesaurus.decisions import Verdict, decisions_record
from thesaurus.domains import domains_by_name, domains_declare
from thesaurus.editing.facts import facts_of
from thesaurus.intakes.definitions import definitions_record, definitions_store
from thesaurus.intakes.plan import Outcome, Plan, Step
from thesaurus.models import Batch, Intake, IntakeRow, Label, Term, Thesaurus
from thesaurus.models.terms import FOLDED_LENGTH
from thesaurus.revisions import revision_raise


@transaction.atomic
def intake_add(
    *,
    thesaurus: Thesaurus,
    name: str,
    table: Table,
    columns: Columns,
    by: User | None,
    may_add_domains: bool,
    overrule: bool = False,
    token: uuid.UUID | None = None,
) -> Intake:
    """Add the table's new terms, and record the domains that it gives as decisions.

    Earlier decisions stand unless `overrule` is set, since the file may be older than they are.
    """
    revision_raise(thesaurus, wording=True)
    if token and (earlier := thesaurus.intakes.filter(token=token).first()):
        return earlier
    plan = Plan(thesaurus, table, columns, may_add_domains=may_add_domains)
    if len(plan.refused) == len(plan.steps) and not plan.descriptions:
        causes = [f" Line {step.entry.line}: {step.reason}" for step in plan.refused[:3]]
        raise InputError(f"{table.name} holds no terms that can be added.{''.join(causes)}")

    intake = thesaurus.intakes.create(
        token=token or uuid.uuid4(),
        name=tidy(name)[:200],
        by=by,
        delimiter=table.delimiter,
        header_line=columns.header_line,
        column_names=_column_names(table, columns),
    )
    if may_add_domains:
        domains_declare(thesaurus, names=plan.new_domains.values(), descriptions=plan.descriptions)
    _terms_store(intake, [step for step in plan.steps if step.outcome == Outcome.ADDED])
    definitions = definitions_store(intake, plan.steps)
    verdicts = _verdicts(thesaurus, plan.steps, overrule=overrule)
    if verdicts or definitions:
        intake.batch = decisions_record(
            thesaurus=thesaurus, verdicts=verdicts, by=by, origin=Batch.Origin.FILE
        )
        intake.save(update_fields=["batch"])
        definitions_record(intake, intake.batch, definitions)
    _unstored_remark(plan.steps)
    _rows_store(intake, table, plan.steps)
    statistics_refresh(terms=len(plan.steps))
    return intake


def _column_names(table: Table, columns: Columns) -> list[str]:
    """A table without a header is exported with one, which names the columns by their roles."""
    names = column_names(table, columns)
    if columns.header_line is None:
        for role, column in columns.roles.items():
            names[column] = role.value
    return names


def _terms_store(intake: Intake, steps: Sequence[Step]) -> None:
    thesaurus = intake.thesaurus
    added = [(step.term, step.entry) for step in steps if step.term]
    shared = (thesaurus.pk, thesaurus.language)
    rows_insert(
        Term,
        [
            "thesaurus",
            "label_language",
            "intake",
            "revision",
            "iri",
            "notation",
            "label",
            "sort_key",
        ],
        (
            (*shared, intake.pk, thesaurus.revision, t.iri, t.notation, t.label, t.sort_key)
            for t, _ in added
        ),
    )
    keys = dict(intake.terms.values_list("iri", "pk"))
    for term, _ in added:
        term.pk, term.intake_id = keys[term.iri], intake.pk
    preferred, alternative = Label.Kind.PREFERRED, Label.Kind.ALTERNATIVE
    rows_insert(
        Label,
        ["thesaurus", "language", "term", "kind", "text", "folded"],
        (
            (
                *shared,
                term.pk,
                alternative if place else preferred,
                text,
                fold(text)[:FOLDED_LENGTH],
            )
            for term, entry in added
            for place, text in enumerate(dict.fromkeys([entry.term, *entry.other_labels]))
        ),
    )


def _verdicts(thesaurus: Thesaurus, steps: Sequence[Step], *, overrule: bool) -> dict[int, Verdict]:
    domains = {name: domain.pk for name, domain in domains_by_name(thesaurus).items()}
    verdicts: dict[int, Verdict] = {}
    chosen: dict[int, set[int]] = defaultdict(set)  # a term may have a row for each domain
    for step in steps:
        term, entry = step.term, step.entry
        if term and entry.domains:
            chosen[term.pk].update(domains[fold(name)] for name in entry.domains)
        elif term and term.state == Term.State.UNDECIDED:
            # Decisions that one of our exports carries.
            if entry.state == Term.State.APPROVED and entry.guessed:
                approved = [domains[fold(name)] for name in entry.guessed]
                verdicts[term.pk] = Verdict(Term.State.APPROVED, approved)
            elif entry.state in (Term.State.REJECTED, Term.State.NO_DOMAIN):
                verdicts[term.pk] = Verdict(Term.State(entry.state), reason=entry.reason)

    standing, from_intakes = _examples_among(chosen)
    for step in steps:
        term = step.term
        if not (term and step.entry.domains):
            continue
        if chosen[term.pk] == standing[term.pk]:
            if term.pk in from_intakes:  # said again, so that it outlives that one's withdrawal
                verdicts[term.pk] = Verdict(Term.State.ASSIGNED, chosen[term.pk])
        elif overrule or term.state in (Term.State.UNDECIDED, Term.State.APPROVED):
            verdicts[term.pk] = Verdict(Term.State.ASSIGNED, chosen[term.pk])
        elif term.state not in Term.SET_ASIDE:  # whose remark gives the decision already
            step.remark("A person decided otherwise before; that decision stands.")
    return verdicts


def _examples_among(terms: Iterable[int]) -> tuple[dict[int, set[int]], set[int]]:
    """Each one's domains, and the keys of those that have them from an intake."""
    examples = Term.domains.through.objects.filter(term__state=Term.State.ASSIGNED)
    rows = examples.values_list("term", "domain", "term__decision__batch__intake")
    domains, from_intakes = defaultdict(set), set()
    for keys in chunks(terms):
        for key, domain, intake in rows.filter(term__in=keys):
            domains[key].add(domain)
            if intake:
                from_intakes.add(key)
    return domains, from_intakes


def _unstored_remark(steps: Sequence[Step]) -> None:
    """Say what a row offered a known term in vain. An old list must not undo the term's edits."""
    known = [(step, step.term) for step in steps if step.term and step.outcome == Outcome.KNOWN]
    offered = [(s, term) for s, term in known if s.entry.other_labels or s.entry.description]
    facts = facts_of({term.pk for _, term in offered})
    texts = {(fact.term, fact.text.casefold()) for fact in facts}
    for step, term in offered:
        labels, note = step.entry.other_labels, step.entry.description
        if new := [f"“{text}”" for text in labels if (term.pk, text.casefold()) not in texts]:
            step.remark(
                f"A term that is already there gets no other labels: {', '.join(new):.500}."
            )
        if note and (term.pk, note.casefold()) not in texts:
            step.remark("A term of an imported thesaurus gets no description.")


def _rows_store(intake: Intake, table: Table, steps: Sequence[Step]) -> None:
    fates = {s.entry.line: (s.term and s.term.pk, s.outcome, s.reason) for s in steps}
    rows_insert(
        IntakeRow,
        ["intake", "line", "cells", "term", "outcome", "reason"],
        ((intake.pk, *row, *fates.get(row.line, (None, "", ""))) for row in table.rows),
    )
