"""Keeps each thesaurus's features in the training worker's memory, and up to date."""

from dataclasses import dataclass, field
from typing import Any

from classifier.core.pool import Pool
from classifier.evidence.entities import entities_load
from classifier.evidence.sources import sources_in_use
from classifier.models import Evidence, Setup
from classifier.training.roster import Roster
from classifier.training.vectors import StoredVectors
from thesaurus.core.chunks import chunks
from thesaurus.core.progress import Progress

STAGE = "Reading the evidence"
POOLS_KEPT = 3  # a pool of 100,000 terms takes some hundreds of megabytes


@dataclass
class _Held:
    recipe: tuple[Any, ...]  # whatever, if changed, changes every term's features
    pool: Pool
    keys: set[int] = field(default_factory=set)
    revision: int = 0


_held: dict[int, _Held] = {}  # by thesaurus, the most recently used last


def pool_for(setup: Setup, roster: Roster, progress: Progress) -> Pool:
    """The features of the roster's terms. Only new and changed terms are read."""
    thesaurus = setup.thesaurus
    recipe = (thesaurus.created_at, setup.options, setup.snippets_per_term, *sources_in_use(setup))
    held = _held.pop(thesaurus.pk, None)  # put back only if the update completes
    if held is None or held.recipe != recipe:
        held = _Held(recipe, Pool(setup.options, StoredVectors(thesaurus)))

    wanted = roster.keys
    changed = wanted - held.keys
    if held.keys:
        reworded = thesaurus.terms.filter(revision__gt=held.revision).values_list("pk", flat=True)
        fetched = Evidence.objects.filter(revision__gt=held.revision, term__thesaurus=thesaurus)
        changed |= wanted & {*reworded, *fetched.values_list("term", flat=True)}
    held.pool.drop(list(held.keys - wanted))
    done = 0
    for keys in chunks(sorted(changed)):
        progress(STAGE, done, len(changed))
        held.pool.put(entities_load(setup, keys))
        done += len(keys)
    progress(STAGE, done, len(changed))
    held.keys, held.revision = wanted, thesaurus.revision

    _held[thesaurus.pk] = held
    if len(_held) > POOLS_KEPT:
        del _held[next(iter(_held))]
    return held.pool
