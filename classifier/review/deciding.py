"""Decisions made with the model's suggestion in view, which they record."""

import uuid
from collections.abc import Mapping
from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from classifier.models import Lease, Skip, Suggestion
from classifier.standing import UNDECIDED, Standing, having
from thesaurus.core.chunks import chunks
from thesaurus.core.errors import ConflictError
from thesaurus.decisions import Verdict, decisions_record
from thesaurus.editing.retiring import set_aside_check
from thesaurus.locking import thesaurus_lock
from thesaurus.models import Batch, Term, Thesaurus
from thesaurus.people.comments import flags_open
from thesaurus.revisions import revision_raise


@transaction.atomic
def terms_decide(
    *,
    thesaurus: Thesaurus,
    verdicts: Mapping[int, Verdict],
    by: User,
    origin: Batch.Origin,
    token: uuid.UUID | None = None,
    seen: Mapping[int, int | None] | None = None,
) -> Batch:
    """See `decisions_record`. Also takes the terms out of everyone's hands."""
    thesaurus_lock(thesaurus)
    verdicts = dict(verdicts)
    set_aside_check(thesaurus, {key for key, v in verdicts.items() if v.state in Term.SET_ASIDE})
    domains = set(thesaurus.domains.values_list("pk", flat=True))
    for keys in chunks(verdicts):
        undecided = thesaurus.terms.filter(UNDECIDED, pk__in=keys)
        suggestions = Suggestion.objects.filter(term__in=undecided)
        stored = {row[0]: row[1:] for row in suggestions.values_list("pk", "domain", "confidence")}
        for key in keys:
            if verdicts[key].suggested not in domains:  # else the page has said what it showed
                domain, confidence = stored.get(key, (None, None))
                verdicts[key] = replace(verdicts[key], suggested=domain, confidence=confidence)
        Lease.objects.filter(term__in=undecided).delete()
        Skip.objects.filter(term__in=undecided).delete()
    return decisions_record(
        thesaurus=thesaurus, verdicts=verdicts, by=by, origin=origin, token=token, seen=seen
    )


@transaction.atomic
def accepted_approve(
    *,
    thesaurus: Thesaurus,
    terms: QuerySet[Term],
    by: User,
    token: uuid.UUID | None = None,
    at_most: int | None = None,
) -> Batch:
    """Approve those of `terms` that the model has accepted. They do not become examples.

    `at_most` is how many the person was told of: the model may have accepted more since.
    """
    revision_raise(thesaurus)  # first, so that nobody decides one of them between read and write
    terms = terms.exclude(pk__in=flags_open(thesaurus).values("term"))  # someone doubts these
    accepted = terms.filter(having(Standing.ACCEPTED)).values_list("pk", "suggestion__domain")
    verdicts = {key: Verdict(Term.State.APPROVED, [domain]) for key, domain in accepted}
    if at_most is not None and len(verdicts) > at_most:
        raise ConflictError(
            f"The model now accepts {len(verdicts):,} terms, and not {at_most:,}. "
            "Nothing was approved."
        )
    return terms_decide(
        thesaurus=thesaurus, verdicts=verdicts, by=by, origin=Batch.Origin.EDIT, token=token
    )
