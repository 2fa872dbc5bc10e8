"""Handing a term to someone else."""

import uuid

from django.contrib.auth.models import User
from django.db import transaction

from thesaurus.models import Term
from thesaurus.people.comments import comment_add


@transaction.atomic
def term_flag(*, term: Term, text: str = "", by: User, token: uuid.UUID | None = None) -> None:
    """Ask for a second opinion: the term comes first for others, even those who skipped it."""
    comment_add(term=term, text=text, by=by, is_flag=True, token=token)
    by.leases.filter(term=term).delete()
    term.skips.all().delete()
