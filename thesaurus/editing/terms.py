"""The edits that people make to one term. Each returns its change, or None if it made none."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q

from thesaurus.core.errors import ConflictError
from thesaurus.editing.changes import change_make
from thesaurus.editing.facts import BROADER, Fact, edits_of, facts_of
from thesaurus.editing.rules import labels_check, related_check, values_check
from thesaurus.models import Change, Label, Term
from thesaurus.revisions import revision_raise


class EditedError(ConflictError):
    """The term was edited after the form had loaded. `merged` holds both people's edits."""

    def __init__(self, term: Term, seen: set[Fact], wanted: set[Fact], current: set[Fact]) -> None:
        self.current = current
        self.merged = (current - (seen - wanted)) | (wanted - seen)
        self.theirs = edits_of(seen - current, current - seen)
        super().__init__(f"“{term}” was edited after you opened it. Yours is not saved yet.")


@transaction.atomic
def term_edit(*, term: Term, seen: set[Fact], wanted: set[Fact], by: User | None) -> Change | None:
    """Turn the facts that a person saw (`facts_of`) into those that they want."""
    current = facts_locked(term)
    removed, added = seen - wanted, wanted - seen
    if not (removed & current or added - current):  # nothing typed, or a form sent twice
        return None
    if current != seen:
        raise EditedError(term, seen, wanted, current)
    values_check(term, added)
    labels_check(wanted, removed, added)
    change = change_make(term, "Edited", removed=removed, added=added, by=by)
    related_check(added)
    return change


@transaction.atomic
def term_amend(
    *, term: Term, remove: Collection[Fact] = (), add: Collection[Fact] = (), by: User | None
) -> Change | None:
    """Remove and add some facts, whatever else the term has by now."""
    current = facts_locked(term)
    return term_edit(term=term, seen=current, wanted=(current - {*remove}) | {*add}, by=by)


def term_broader_add(*, term: Term, broader: Term, by: User | None) -> Change | None:
    """Put `term` below `broader`. A cycle is refused; `step_undo(batch=change.batch)` undoes."""
    return term_amend(term=term, add=[Fact(term.pk, BROADER, other=broader.pk)], by=by)


def namesake_find(term: Term, added: Collection[Fact]) -> Label | None:
    """Another term's preferred label that reads like one of those just given to `term`."""
    preferred = term.thesaurus.labels.filter(Term.in_use("term"), kind=Label.Kind.PREFERRED)
    for fact in sorted(fact for fact in added if fact.kind == Label.Kind.PREFERRED):
        alike = preferred.filter(folded=Label.of(term, fact.text).folded).exclude(term=term)
        if fact.language:  # an untagged label may be in any language
            alike = alike.filter(Q(language__iexact=fact.language) | Q(language=""))
        if label := alike.order_by("term_id").first():
            return label
    return None


def facts_locked(term: Term) -> set[Fact]:
    """Wait for other writers, and then read the term afresh."""
    revision_raise(term.thesaurus)
    try:
        term.refresh_from_db(fields=["label", "state", "deprecated"])
    except Term.DoesNotExist:
        raise ConflictError(f"“{term}” has been removed in the meantime.") from None
    return facts_of([term.pk])
