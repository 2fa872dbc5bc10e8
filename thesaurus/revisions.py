"""A thesaurus's revision counts the changes that a model has to learn from."""

from datetime import timedelta

from django.db.models import F

from thesaurus.jobs.queue import job_enqueue
from thesaurus.models import Thesaurus


def revision_raise(
    thesaurus: Thesaurus, *, wording: bool = False, patience: timedelta = timedelta()
) -> int:
    """Raise the revision and queue the jobs that catch up with it; return the new one.

    Call this first in the transaction that makes the change: it locks the thesaurus's row, so
    that writers take turns. Pass `wording` when terms are added or their labels or notes change,
    and store the new revision on those terms. Training may be put off by `patience`.
    """
    job_enqueue(thesaurus, "train", delay=patience)  # takes the lock
    Thesaurus.objects.filter(pk=thesaurus.pk).update(revision=F("revision") + 1)
    thesaurus.refresh_from_db(fields=["revision"])
    if wording:
        job_enqueue(thesaurus, "match")
        job_enqueue(thesaurus, "fetch")
    return thesaurus.revision
