"""Giving a term of the queue its place."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from classifier.parents.queue import unplaced
from thesaurus.core.errors import ConflictError, InputError
from thesaurus.editing.terms import term_broader_add
from thesaurus.locking import thesaurus_lock
from thesaurus.models import Batch, Change, ParentChoice, Term, Thesaurus


class PlacedError(ConflictError):
    """The term left the queue after its card had loaded."""

    def __init__(self, term: Term) -> None:
        parent = term.broader.first()
        news = f"been put under “{parent}”" if parent else "left the queue"
        super().__init__(f"“{term}” has {news} in the meantime. Your choice was not recorded.")


def choices_by(thesaurus: Thesaurus, reviewer: User) -> QuerySet[ParentChoice]:
    """Those that have not been undone, the newest first."""
    batches = thesaurus.batches.filter(by=reviewer, undone_by=None)
    choices = ParentChoice.objects.filter(change__batch__in=batches)
    return choices.select_related("term", "parent").order_by("-pk")


@transaction.atomic
def parent_choose(*, term: Term, parent: Term | None, by: User) -> Change | None:
    """With no parent, it is a top term. Returns None for a form that was sent twice."""
    thesaurus = term.thesaurus
    thesaurus_lock(thesaurus)
    if not unplaced(thesaurus).filter(pk=term.pk).exists():
        if choices_by(thesaurus, by).filter(term=term, parent=parent).exists():
            return None
        raise PlacedError(term)
    if parent and parent.is_candidate:
        raise InputError(f"“{parent}” is still a candidate. Decide its domain first.")
    change = term_broader_add(term=term, broader=parent, by=by) if parent else _top_keep(term, by)
    assert change
    ParentChoice.objects.create(change=change, term=term, parent=parent)
    return change


def _top_keep(term: Term, by: User) -> Change:
    """A step of the history that edits nothing."""
    batch = term.thesaurus.batches.create(by=by, origin=Batch.Origin.EDIT, size=0)
    title = "Kept as a top term"
    return Change.objects.create(batch=batch, title=title, subject=term.label, term=term)
