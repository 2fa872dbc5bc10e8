"""Writes a model's suggestions, but only those that a person could tell from the last ones."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db import transaction

from classifier.core.entities import Route
from classifier.core.training import Suggestions
from classifier.models import NearMatch, Suggestion
from classifier.roster import Roster
from classifier.standing import UNDECIDED
from thesaurus.core.chunks import chunks
from thesaurus.core.progress import Progress
from thesaurus.models import Term, Thesaurus

STAGE = "Saving suggestions"
# One decision moves every figure a little. Smaller moves than these are not worth a write.
CONFIDENCE_STEP = 0.02
PRIORITY_STEP = 0.1


def suggestions_store(
    thesaurus: Thesaurus, roster: Roster, suggestions: Suggestions, progress: Progress
) -> None:
    changed = list(_changed(thesaurus, roster, suggestions))
    done = 0
    for chunk in chunks(changed):
        progress(STAGE, done, len(changed))
        _write(thesaurus, chunk)
        done += len(chunk)
    progress(STAGE, done, len(changed))


def _changed(
    thesaurus: Thesaurus, roster: Roster, suggestions: Suggestions
) -> Iterator[dict[str, Any]]:
    stored = thesaurus.suggestions.values_list(
        "term", "domain", "route", "outline", "confidence", "priority"
    )
    before = {row[0]: row[1:] for row in stored}
    matches = NearMatch.objects.filter(term__thesaurus=thesaurus)
    doubled = set(matches.exclude(other__state__in=Term.SET_ASIDE).values_list("term", flat=True))
    keys = roster.domain_keys
    for key, ranked, confidences, also, route, priority in zip(
        roster.waiting,
        suggestions.ranked.tolist(),
        suggestions.confidences.tolist(),
        suggestions.also.tolist(),
        suggestions.routes,
        suggestions.priorities.tolist(),
        strict=True,
    ):
        if key in doubled:  # only a person can tell whether it is a synonym
            route = Route.REVIEW
        outline = _outline(keys, ranked, confidences, also)
        old = before.get(key)
        if (
            old is None
            or old[:3] != (keys[ranked[0]], route, outline)
            or abs(old[3] - confidences[0]) > CONFIDENCE_STEP
            or (route == Route.REVIEW and abs(old[4] - priority) > PRIORITY_STEP)
        ):
            rest = zip(ranked[1:], confidences[1:], also[1:], strict=True)
            yield {
                "term_id": key,
                "domain_id": keys[ranked[0]],
                "confidence": confidences[0],
                "runners_up": [[keys[index], round(sure, 3), too] for index, sure, too in rest],
                "outline": outline,
                "route": route,
                "priority": priority,
            }


def _outline(
    keys: Sequence[int], ranked: Sequence[int], confidences: Sequence[float], also: Sequence[bool]
) -> str:
    """The runners-up that matter, in a form that is cheap to read back and compare."""
    return " ".join(
        f"{keys[ranked[place]]}{'+' * also[place]}"
        for place in range(1, len(ranked))
        if also[place] or confidences[place] >= 0.1
    )


@transaction.atomic
def _write(thesaurus: Thesaurus, rows: Sequence[dict[str, Any]]) -> None:
    """Passes over terms that were decided, and domains that were deleted, during training."""
    terms = Term.objects.filter(UNDECIDED, pk__in=[row["term_id"] for row in rows])
    undecided = set(terms.values_list("pk", flat=True))
    domains = set(thesaurus.domains.values_list("pk", flat=True))
    Suggestion.objects.bulk_create(
        [
            Suggestion(thesaurus_id=thesaurus.pk, **row)
            for row in rows
            if row["term_id"] in undecided and row["domain_id"] in domains
        ],
        update_conflicts=True,
        unique_fields=["term"],
        update_fields=["domain", "confidence", "runners_up", "outline", "route", "priority"],
    )
