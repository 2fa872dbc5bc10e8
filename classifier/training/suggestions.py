"""Writes a model's suggestions, but only those that a person could tell from the last ones."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from django.db import transaction

from classifier.core.arrays import Flags
from classifier.core.entities import Route
from classifier.core.training import Suggestions
from classifier.models import Suggestion
from classifier.review.doubts import near_matches, unticked_pairs
from classifier.standing import UNDECIDED
from classifier.training.roster import Roster
from thesaurus.bulk import rows_insert
from thesaurus.core.chunks import chunks
from thesaurus.core.progress import Progress
from thesaurus.locking import thesaurus_lock
from thesaurus.models import Term, Thesaurus

STAGE = "Saving suggestions"
# One decision moves every figure a little. A move under this step is written only if it is among
# the largest, or concerns the head of the queue.
CONFIDENCE_STEP = 0.05
QUEUE_HEAD = 500
LARGEST_MOVES = 2000
_UNSEEN = (0, "", 0, 0.0, 0.0)
_FIELDS = ("term", "domain", "thesaurus", "route", "also_count", "priority", "confidence")


def suggestions_store(
    thesaurus: Thesaurus, roster: Roster, suggestions: Suggestions, progress: Progress
) -> None:
    if not roster.waiting:
        return
    routes = _routes(thesaurus, roster, suggestions)
    changed = np.flatnonzero(_changed(thesaurus, roster, suggestions, routes)).tolist()
    done = 0
    for places in chunks(changed):
        ranked = np.array(roster.domain_keys)[suggestions.ranked[places]].tolist()
        rows = [
            (
                *(roster.waiting[place], domains[0], thesaurus.pk, routes[place], sum(also[1:])),
                *(priority, confidences[0], list(zip(domains, confidences, also, strict=True))[1:]),
            )
            for place, domains, confidences, also, priority in zip(
                places,
                ranked,
                suggestions.confidences[places].astype(float).round(4).tolist(),
                suggestions.also[places].tolist(),
                suggestions.priorities[places].tolist(),
                strict=True,
            )
        ]
        _write(thesaurus, rows)
        progress(STAGE, done := done + len(rows), len(changed))


def _routes(thesaurus: Thesaurus, roster: Roster, suggestions: Suggestions) -> list[str]:
    """The model's, but for the terms that are in doubt for reasons that it cannot see."""
    doubled = set(near_matches().filter(term__thesaurus=thesaurus).values_list("term", flat=True))
    unticked = unticked_pairs(thesaurus)
    firsts = np.array(roster.domain_keys)[suggestions.ranked[:, 0]].tolist()
    routes = []
    for key, domain, route in zip(roster.waiting, firsts, suggestions.routes, strict=True):
        is_doubted = key in doubled or (route is Route.ACCEPT and (key, domain) in unticked)
        routes.append(Route.REVIEW.value if is_doubted else route.value)
    return routes


def _changed(
    thesaurus: Thesaurus, roster: Roster, new: Suggestions, routes: Sequence[str]
) -> Flags:
    rows = thesaurus.suggestions.values_list(
        "term", "domain", "route", "also_count", "confidence", "priority"
    )
    stored = {row[0]: row[1:] for row in rows}
    old = zip(*(stored.get(key, _UNSEEN) for key in roster.waiting), strict=True)
    domains, old_routes, also_counts, confidences, priorities = map(np.array, old)

    changed = domains != np.array(roster.domain_keys)[new.ranked[:, 0]]
    changed |= (old_routes != routes) | (also_counts != new.also[:, 1:].sum(axis=1))
    moves = np.where(changed, 0, abs(confidences - new.confidences[:, 0]))
    changed |= moves > CONFIDENCE_STEP
    largest = np.argsort(-moves)[:LARGEST_MOVES]
    changed[largest] |= moves[largest] > 0.002
    # Those that enter the head of the queue, and those that leave it.
    queued = np.array(routes) == Route.REVIEW.value
    for order in (priorities, new.priorities):
        head = np.argsort(-order * queued)[:QUEUE_HEAD]
        changed[head] |= abs(priorities[head] - new.priorities[head]) > 0.002
    return changed


@transaction.atomic
def _write(thesaurus: Thesaurus, rows: Sequence[Sequence[Any]]) -> None:
    """Passes over terms that were decided, and domains that were deleted, during training."""
    thesaurus_lock(thesaurus)
    terms = Term.objects.filter(UNDECIDED, pk__in=[row[0] for row in rows])
    undecided = set(terms.values_list("pk", flat=True))
    domains = set(thesaurus.domains.values_list("pk", flat=True))
    current = (row for row in rows if row[0] in undecided and row[1] in domains)
    rows_insert(Suggestion, [*_FIELDS, "runners_up"], current, replace_on=["term"])
