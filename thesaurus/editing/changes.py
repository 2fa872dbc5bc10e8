"""Applying changes and recording them in the history."""

from collections.abc import Collection, Iterable, Mapping

from django.contrib.auth.models import User

from thesaurus.decisions import Verdict, decisions_record
from thesaurus.editing.display import display_labels_refresh
from thesaurus.editing.facts import (
    DEPRECATED,
    LABELS,
    NOTATION,
    NOTES,
    Fact,
    edits_of,
    facts_add,
    facts_remove,
)
from thesaurus.editing.rules import cycles_check
from thesaurus.editing.tops import Move
from thesaurus.models import Batch, Change, Edit, Term, Thesaurus
from thesaurus.revisions import revision_raise
from thesaurus.synonyms import labels_lend

_WORDING = {*LABELS, *NOTES, NOTATION, DEPRECATED}  # a reinstated term needs evidence too


def change_make(
    term: Term,
    title: str,
    *,
    removed: Collection[Fact] = (),
    added: Collection[Fact] = (),
    by: User | None,
    verdicts: Mapping[int, Verdict] | None = None,
    domains_given: Mapping[int, Collection[int]] | None = None,
) -> Change | None:
    """Apply the facts and record them as one step, or return None if there are none.

    Call this in a transaction that raised the revision before it read the facts.
    """
    if not (removed or added or verdicts):
        return None
    thesaurus = term.thesaurus
    move = Move(thesaurus, [*removed, *added])
    facts_apply(thesaurus, removed, added)
    batch = decisions_record(
        thesaurus=thesaurus,
        verdicts={**move.verdicts(domains_given or {}), **(verdicts or {})},
        by=by,
        origin=Batch.Origin.EDIT,
    )
    change = Change(batch=batch, title=title, subject=term.label, term=term)
    return change_save(change, edits_of(removed, added))


def change_save(change: Change, edits: Iterable[Edit]) -> Change:
    change.save()
    edits = list(edits)
    for edit in edits:
        edit.change_id = change.pk
    Edit.objects.bulk_create(edits)
    return change


def facts_apply(thesaurus: Thesaurus, removed: Collection[Fact], added: Collection[Fact]) -> None:
    facts_remove(removed)
    facts_add(added)
    cycles_check(added)
    if reworded := {fact.term for fact in (*removed, *added) if fact.kind in _WORDING}:
        revision = revision_raise(thesaurus, wording=True)
        Term.objects.filter(pk__in=reworded).update(revision=revision)
        display_labels_refresh(thesaurus, reworded)
        synonyms = Term.objects.filter(pk__in=reworded, state=Term.State.SYNONYM)
        labels_lend(thesaurus, list(synonyms.values_list("pk", flat=True)))
