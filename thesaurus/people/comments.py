"""Comments on terms, flags for a second opinion, and who has decided how much.

Whether a flag is open is read from the decisions, and not stored. So it ends however the other
person decides the term, and opens again if they undo that.
"""

import uuid
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, Sum
from django.utils import timezone

from thesaurus.core.errors import ConflictError, InputError
from thesaurus.locking import thesaurus_lock
from thesaurus.models import Batch, Decision, Term, Thesaurus
from thesaurus.people.models import Comment, Role
from thesaurus.people.roles import members_of

COMMENT_LENGTH = 2000
RECENT = timedelta(days=7)


@transaction.atomic
def comment_add(
    *, term: Term, text: str, by: User, is_flag: bool = False, token: uuid.UUID | None = None
) -> Comment:
    """A repeated `token` returns the earlier comment."""
    thesaurus_lock(term.thesaurus)
    if token and (earlier := term.comments.filter(token=token).first()):
        return earlier
    if len(text := text.strip()) > COMMENT_LENGTH:
        raise InputError(f"A comment may have at most {COMMENT_LENGTH:,} characters.")
    if is_flag:
        _flag_check(term, by)
    elif not text:
        raise InputError("Write the comment first.")
    fields = {"thesaurus": term.thesaurus, "term": term, "by": by, "text": text, "is_flag": is_flag}
    return Comment.objects.get_or_create(token=token or uuid.uuid4(), defaults=fields)[0]


def comments_on(term: Term) -> list[Comment]:
    """The oldest first."""
    return list(_with_answers(term.comments.order_by("pk")))


def flags_latest(thesaurus: Thesaurus) -> QuerySet[Comment]:
    return _with_answers(_flags(thesaurus).select_related("term").order_by("-pk"))


def flags_open(thesaurus: Thesaurus) -> QuerySet[Comment]:
    return _flags(thesaurus).exclude(Exists(_answers()))


def reviewers_tally(thesaurus: Thesaurus) -> list[dict[str, Any]]:
    """For each `by__username`, the `total` of their decisions and the `recent` ones."""
    approvals = Decision.objects.filter(batch=OuterRef("pk"), state=Term.State.APPROVED)
    batches = _considered(thesaurus.batches.filter(change=None, size__gt=0))
    tally = (
        batches.filter(~Q(origin=Batch.Origin.EDIT) | ~Exists(approvals))
        .values("by__username")
        .annotate(
            total=Sum("size"),
            recent=Sum("size", filter=Q(at__gt=timezone.now() - RECENT), default=0),
        )
    )
    return [dict(row) for row in tally.order_by("-total", "by__username")]


def _flag_check(term: Term, by: User) -> None:
    if term.deprecated:
        raise ConflictError(f"“{term}” is deprecated, so there is nothing to decide.")
    asking = set(flags_open(term.thesaurus).filter(term=term).values_list("by", flat=True))
    if by.pk in asking:
        raise ConflictError(f"You have already asked for a second opinion on “{term}”.")
    curators = {m.user.pk for m in members_of(term.thesaurus) if m.role >= Role.CURATOR}
    if not curators - asking - {by.pk}:
        raise ConflictError(
            "There is no other curator to ask. An admin can invite one, under Settings, People."
        )


def _flags(thesaurus: Thesaurus) -> QuerySet[Comment]:
    return thesaurus.comments.filter(is_flag=True).exclude(
        Exists(Term.objects.filter(pk=OuterRef("term"), deprecated=True))
    )


def _considered(batches: QuerySet[Batch]) -> QuerySet[Batch]:
    """The steps in which a person looked at terms, and that they have not taken back."""
    unseen = (Batch.Origin.FILE, Batch.Origin.UNDO)
    return batches.filter(by__isnull=False, undone_by=None).exclude(origin__in=unseen)


def _answers() -> QuerySet[Decision]:
    """For a subquery: what others have decided of a flag's term since. Bulk approval is none."""
    later = Decision.objects.filter(term=OuterRef("term"), batch__at__gt=OuterRef("at"))
    return (
        later.filter(Exists(_considered(Batch.objects.filter(pk=OuterRef("batch")))))
        .exclude(batch__by=OuterRef("by"))
        .exclude(state=Term.State.APPROVED)
    )


def _with_answers(comments: QuerySet[Any]) -> QuerySet[Comment]:
    """Adds `answered_by`: a name, or None while a flag is open."""
    first = _answers().order_by("pk").values("batch__by__username")[:1]
    return comments.select_related("by").annotate(answered_by=Subquery(first))
