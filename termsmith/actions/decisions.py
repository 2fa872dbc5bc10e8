"""Deciding from a program, which may send a request again when the answer was lost."""

import uuid
from collections.abc import Mapping

from django.contrib.auth.models import User
from django.db import transaction

from classifier.review.deciding import terms_decide
from thesaurus.core.errors import ConflictError, InputError
from thesaurus.decisions import Verdict, repeats_among
from thesaurus.locking import thesaurus_lock
from thesaurus.models import Batch, Decision, Thesaurus


@transaction.atomic
def terms_decide_once(
    *,
    thesaurus: Thesaurus,
    verdicts: Mapping[int, Verdict],
    replaces: Mapping[int, int | None],
    by: User,
    origin: Batch.Origin,
    token: uuid.UUID | None,
) -> tuple[Batch | None, dict[int, int]]:
    """The new batch, if anything was new, and the decision that records each term's verdict.

    A verdict is a repeat if its `token` has been used, or if it is the person's own standing
    decision. Any other must name, in `replaces`, the decision that stands on its term.
    """
    thesaurus_lock(thesaurus)
    if token and (earlier := thesaurus.batches.filter(token=token).first()):
        recorded = repeats_among(earlier.decisions.prefetch_related("domains"), verdicts)
        if len(recorded) < earlier.size:
            raise ConflictError("That key has already been used, for other decisions.")
    else:
        earlier, recorded = None, {}

    terms = thesaurus.terms.filter(pk__in=verdicts)
    if unknown := verdicts.keys() - terms.values_list("pk", flat=True):
        raise InputError(f"{thesaurus} has no term {min(unknown)}. Nothing was recorded.")
    own = Decision.objects.filter(pk__in=terms.values("decision"), batch__by=by)
    # Whoever names the standing decision means to confirm it, as a second opinion does.
    unnamed = (d for d in own.prefetch_related("domains") if d.pk != replaces[d.term_id])
    recorded = repeats_among(unnamed, verdicts) | recorded
    if not (new := {key: verdict for key, verdict in verdicts.items() if key not in recorded}):
        return None, recorded
    if earlier:
        raise ConflictError("That key has already been used, for other decisions.")
    batch = terms_decide(
        thesaurus=thesaurus, verdicts=new, by=by, origin=origin, token=token, seen=replaces
    )
    return batch, recorded | dict(batch.decisions.values_list("term", "pk"))
