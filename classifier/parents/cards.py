"""What a card offers: stored suggestions, checked against the hierarchy as it is now."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, F, Window
from django.db.models.functions import RowNumber

from classifier.models import ParentSuggestion
from classifier.parents.queue import MAY_BE_PARENT, unplaced
from thesaurus.editing.facts import BROADER, LINKS, labels_of
from thesaurus.hierarchy import descendants, parents_above, path_up
from thesaurus.jobs.queue import job_enqueue
from thesaurus.models import Term
from thesaurus.search import Hit, hits_find

OFFERS = 5
CHILDREN_SHOWN = 4
STEPS_SHOWN = 6


@dataclass(frozen=True)
class Offer:
    parent: Term
    chance: float
    path: list[str]  # from a top term down to the parent's own parent
    children: list[str]
    more_children: int


def offers_for(term: Term) -> list[Offer] | None:
    """None until the job has come to the term."""
    if not (suggestion := ParentSuggestion.objects.filter(term=term).first()):
        return None
    chances = dict(suggestion.ranked)
    allowed = _allowed(term, chances)
    keys = [key for key in chances if key in allowed][:OFFERS]
    paths = _paths_above(keys)
    children, counts = _children_of(keys)
    return [
        Offer(
            allowed[key], chances[key], paths[key], children[key], counts[key] - len(children[key])
        )
        for key in keys
    ]


def offers_hurry(term: Term) -> None:
    """Someone is looking at a card without offers. A job that stopped waits for its retry."""
    if not unplaced(term.thesaurus).filter(pk=term.pk).exists():
        return
    job = term.thesaurus.jobs.filter(kind="parents").first()
    if not job or job.state == job.State.DONE or (job.is_active and not job.lease):
        job_enqueue(term.thesaurus, "parents")


def parents_search(term: Term, query: str, *, limit: int) -> list[Hit]:
    hits = hits_find(term.thesaurus, query, limit=5 * limit)
    allowed = _allowed(term, [hit.term.pk for hit in hits])
    return [hit for hit in hits if hit.term.pk in allowed][:limit]


def _allowed(term: Term, keys: Iterable[int]) -> dict[int, Term]:
    wanted = set(keys) - {term.pk} - descendants([term.pk])
    return Term.objects.filter(MAY_BE_PARENT).in_bulk(wanted)


def _paths_above(keys: list[int]) -> dict[int, list[str]]:
    parents = parents_above(keys)
    paths = {key: path_up(key, parents, lambda up: up not in parents)[:0:-1] for key in keys}
    labels = labels_of({step for path in paths.values() for step in path})
    named = {key: [labels.get(step, "…") for step in path] for key, path in paths.items()}
    return {
        key: path if len(path) <= STEPS_SHOWN else [path[0], "…", *path[2 - STEPS_SHOWN :]]
        for key, path in named.items()
    }


def _children_of(keys: list[int]) -> tuple[dict[int, list[str]], dict[int, int]]:
    links = LINKS[BROADER].objects.filter(Term.in_use("from_term"), to_term__in=keys)
    links = links.annotate(
        place=Window(RowNumber(), partition_by=F("to_term"), order_by="from_term__sort_key"),
        count=Window(Count("pk"), partition_by=F("to_term")),
    )
    children, counts = defaultdict(list), defaultdict(int)
    first = links.filter(place__lte=CHILDREN_SHOWN).order_by("place")
    for key, label, count in first.values_list("to_term", "from_term__label", "count"):
        children[key].append(label)
        counts[key] = count
    return children, counts
