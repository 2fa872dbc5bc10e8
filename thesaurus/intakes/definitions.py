"""The definitions that an intake gives, and taking back those that it gave to older terms."""

from collections.abc import Collection, Sequence

from thesaurus.bulk import rows_delete, rows_insert
from thesaurus.core.chunks import chunks
from thesaurus.editing.changes import change_save
from thesaurus.editing.facts import Fact, edits_of, fact_of
from thesaurus.intakes.plan import Step
from thesaurus.models import Batch, Change, Edit, Intake, Note, Term, Thesaurus

_KIND = Note.Kind.DEFINITION.value


def definitions_store(intake: Intake, steps: Sequence[Step]) -> set[Fact]:
    """Not of an imported thesaurus's terms, whose notes are its publisher's.

    Returns those for the history: the ones on terms that the intake did not bring.
    """
    thesaurus = intake.thesaurus
    owners = {
        Fact(step.term.pk, _KIND, step.entry.description, thesaurus.language): step.term.intake_id
        for step in steps
        if step.term and step.term.intake_id and step.entry.description
    }
    known = {(note.term, note.text) for note in _notes_of(owners).values()}
    new = dict.fromkeys(fact for fact in owners if (fact.term, fact.text) not in known)
    rows_insert(Note, ("term", "kind", "text", "language"), (fact[:4] for fact in new))
    _reworded(thesaurus, new)
    # One that is said again outlives the withdrawal of the intake that said it first.
    given = _given(thesaurus) if known else set()
    return {f for f, owner in owners.items() if owner != intake.pk and (f in new or f in given)}


def definitions_record(intake: Intake, batch: Batch, facts: Collection[Fact]) -> None:
    if facts:
        change = Change(batch=batch, title="Definitions added", subject=intake.name)
        change_save(change, edits_of((), facts))


def definitions_withdraw(intake: Intake) -> None:
    """Call this once its batch is undone. Those that were edited or given again since stay."""
    thesaurus = intake.thesaurus
    own = set(map(fact_of, Edit.objects.filter(change__batch__intake=intake)))
    own -= _given(thesaurus)
    notes = {key: fact for key, fact in _notes_of(own).items() if fact in own}
    if not notes:
        return
    for keys in chunks(notes):
        rows_delete(Note.objects.filter(pk__in=keys))
    _reworded(thesaurus, notes.values())
    undo = thesaurus.batches.get(undoes=intake.batch)
    change = Change(batch=undo, title="Definitions withdrawn", subject=intake.name)
    change_save(change, edits_of(set(notes.values()), ()))


def _given(thesaurus: Thesaurus) -> set[Fact]:
    """By the intakes whose step stands."""
    standing = thesaurus.intakes.filter(batch__isnull=False, batch__undone_by=None)
    return set(map(fact_of, Edit.objects.filter(change__in=standing.values("batch"))))


def _notes_of(facts: Collection[Fact]) -> dict[int, Fact]:
    notes = Note.objects.values_list("pk", "term", "kind", "text", "language")
    terms = chunks({fact.term for fact in facts})
    return {row[0]: Fact(*row[1:]) for keys in terms for row in notes.filter(term__in=keys)}


def _reworded(thesaurus: Thesaurus, facts: Collection[Fact]) -> None:
    for keys in chunks({fact.term for fact in facts}):
        Term.objects.filter(pk__in=keys).update(revision=thesaurus.revision)
