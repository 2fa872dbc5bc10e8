"""Undoing one step of the history: its edits, its decisions, or both."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction

from thesaurus.core.errors import ConflictError, InputError
from thesaurus.decisions import Undone, batch_undo
from thesaurus.domains import domain_name_check
from thesaurus.editing.changes import change_save, facts_apply
from thesaurus.editing.facts import LINKS, edits_of, fact_of, facts_of
from thesaurus.editing.rules import labels_check
from thesaurus.models import Batch, Change, Edit
from thesaurus.people.models import Role
from thesaurus.revisions import revision_raise


def role_to_undo(batch: Batch) -> Role:
    return Role.ADMIN if batch.took_an_admin else Role.CURATOR


@transaction.atomic
def step_undo(*, batch: Batch, by: User | None) -> Undone:
    """Edits are undone all or none. Later edits to other values of the same term stay."""
    revision_raise(batch.thesaurus)
    change = Change.objects.filter(batch=batch).first()
    if change and change.is_final:
        raise InputError(f"That step cannot be undone: {change}.")
    undone = batch_undo(batch=batch, by=by)
    if change:
        edits = list(change.edits.all())
        inverse = _domain_restore(change, [edit for edit in edits if not edit.term_id])
        inverse += _facts_restore(change, [edit for edit in edits if edit.term_id])
        undo = Change(
            batch=Batch.objects.get(undoes=batch),
            title=f"Undo of: {change.title}",
            subject=change.subject,
            term_id=change.term_id,
            domain_id=change.domain_id,
        )
        change_save(undo, inverse)
    return undone


def _facts_restore(change: Change, edits: Sequence[Edit]) -> list[Edit]:
    keys = {edit.term_id for edit in edits if edit.term_id}
    current = facts_of(keys)
    for edit in edits:
        if edit.kind in LINKS and not edit.other_id:
            raise ConflictError(f"That cannot be undone: “{edit.text}” has been removed.")
        if edit.is_added and fact_of(edit) not in current:
            raise _overtaken(edit)
    removed = {fact_of(edit) for edit in edits if edit.is_added}
    added = {fact_of(edit) for edit in edits if not edit.is_added} - current
    later = Edit.objects.filter(
        change__gt=change.pk, change__batch__undoes=None, change__batch__undone_by=None
    )
    # With no later edit to clash with, even an imported fault comes back as it was.
    if keys.intersection(later.values_list("term", flat=True)):
        labels_check((current - removed) | added, removed, added)
    facts_apply(change.batch.thesaurus, removed, added)
    return edits_of(removed, added)


def _domain_restore(change: Change, edits: Sequence[Edit]) -> list[Edit]:
    if not edits:
        return []
    if not (domain := change.domain):
        raise ConflictError("That cannot be undone: the domain has been merged or deleted.")
    for edit in edits:
        if edit.is_added and getattr(domain, edit.kind) != edit.text:
            raise _overtaken(edit)
    for edit in edits:
        if not edit.is_added:
            setattr(domain, edit.kind, edit.text)
    domain_name_check(domain.thesaurus, domain.name, own=domain)
    domain.save()
    return [
        Edit(is_added=not edit.is_added, kind=edit.kind, text=edit.text) for edit in edits[::-1]
    ]


def _overtaken(edit: Edit) -> ConflictError:
    value = f"{edit.title} “{edit.text[:80]}”" if edit.text else "The deprecation"
    return ConflictError(f"{value} has been changed since. Undo the later change first.")
