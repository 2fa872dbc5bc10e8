"""The decisions that a thesaurus file carries, and the candidates in one of our own exports."""

from collections.abc import Sequence
from dataclasses import replace

from django.contrib.auth.models import User
from django.db.models import Q

from thesaurus.core.chunks import chunks
from thesaurus.core.tables.headers import Role
from thesaurus.core.vocabulary import Concept
from thesaurus.decisions import Verdict
from thesaurus.exchange.plan import Plan
from thesaurus.intakes.add import intake_add
from thesaurus.models import Batch, IntakeRow, Term, Thesaurus

State = Term.State


def file_verdicts(
    plan: Plan, changes: Sequence[tuple[Concept, Concept]], keys: dict[str, int]
) -> dict[int, Verdict]:
    thesaurus, marked = plan.thesaurus, plan.reading.marked
    domains = dict(thesaurus.domains.values_list("iri", "pk"))
    verdicts = {}
    for old, new in changes:
        if set(old.domains) != set(new.domains):
            is_guess = new.iri in marked and marked[new.iri].guessed
            state = State.APPROVED if is_guess else State.ASSIGNED
            chosen = [domains[iri] for iri in new.domains]
            verdicts[keys[new.iri]] = Verdict(state if chosen else State.UNDECIDED, chosen)

    # A top concept is a domain, so there is nothing to ask about it.
    others = dict.fromkeys(domains.keys() & keys.keys(), Verdict(State.NO_DOMAIN))
    for iri, entry in marked.items():
        if iri in keys and entry.state in (State.REJECTED, State.NO_DOMAIN):
            others[iri] = Verdict(State(entry.state), reason=entry.reason)
    returned = plan.reading.returned
    # An exported state is no news, and its decision may have been undone since.
    news = [iri for iri in others if iri not in returned or Role.STATE in returned[iri].roles]
    for iris in chunks(news):
        undecided = thesaurus.terms.filter(iri__in=iris, state=State.UNDECIDED)
        for iri, key in undecided.values_list("iri", "pk"):
            verdicts.setdefault(key, others[iri])

    if not plan.options.overrule:  # these states have no domains, so the merge cannot see them
        none_of_these = Q(state=State.NO_DOMAIN) & ~Q(decision__batch__origin=Batch.Origin.FILE)
        kept = thesaurus.terms.filter(none_of_these | Q(state__in=Term.SET_ASIDE))
        for key, iri in kept.values_list("pk", "iri"):
            if iri not in returned:  # whose fingerprints show the state
                verdicts.pop(key, None)
    return verdicts


def synonyms_released(thesaurus: Thesaurus, deleted: set[int]) -> dict[int, Verdict]:
    """The synonyms of terms that are about to be deleted wait for a decision again."""
    synonyms = thesaurus.terms.filter(state=State.SYNONYM).values_list("pk", "decision__synonym_of")
    return {
        key: Verdict(State.UNDECIDED)
        for key, meant in synonyms
        if meant in deleted and key not in deleted
    }


def candidates_restore(plan: Plan, added: Sequence[Concept], *, by: User | None) -> None:
    """Terms that were candidates when they were exported come back as an intake."""
    table, columns, marked = plan.reading.table, plan.reading.columns, plan.reading.marked
    iris = [term.iri for term in added if term.iri in marked and marked[term.iri].is_candidate]
    if not (iris and table and columns):
        return
    lines = {columns.header_line, *(marked[iri].line for iri in iris)}
    intake = intake_add(
        thesaurus=plan.thesaurus,
        name=plan.name,
        table=replace(table, rows=[row for row in table.rows if row.line in lines]),
        columns=columns,
        by=by,
        may_add_domains=True,
    )
    for chunk in chunks(iris):
        plan.thesaurus.terms.filter(iri__in=chunk).update(intake=intake)
    intake.rows.filter(term__intake=intake).update(outcome=IntakeRow.Outcome.ADDED, reason="")
