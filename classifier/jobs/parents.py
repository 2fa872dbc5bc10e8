"""Suggests broader terms for the terms that wait to be placed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TypeVar

from django.db import transaction

from classifier.core.parents.hierarchy import Hierarchy, Node, Question
from classifier.core.parents.ranker import Parent, Ranker, lesson_keys
from classifier.evidence.entities import entities_load
from classifier.models import ParentSuggestion
from classifier.parents.cards import OFFERS
from classifier.parents.queue import MAY_BE_PARENT, unplaced
from classifier.setup import setup_of
from thesaurus.bulk import rows_insert
from thesaurus.core.chunks import chunks
from thesaurus.core.language import is_foreign
from thesaurus.editing.tops import top_terms
from thesaurus.hierarchy import descendants
from thesaurus.jobs.run import Run
from thesaurus.locking import thesaurus_lock
from thesaurus.models import Label, Note, Term, Thesaurus

AHEAD = 500  # terms; those further back in the queue would be outdated before their turn
KEPT = 2 * OFFERS  # so that five are left when some go out of use
_STORED_AT_ONCE = 64

T = TypeVar("T")


def run(run: Run) -> bool:
    thesaurus = run.job.thesaurus  # read first, so its revision is no newer than what follows
    if not (keys := _due(thesaurus)):
        return True
    run.progress("Studying the hierarchy", 0, len(keys))
    setup, nodes = setup_of(thesaurus), _nodes_read(thesaurus)
    hierarchy = Hierarchy(nodes, thesaurus.language)
    ranker = Ranker(hierarchy).fit(entities_load(setup, lesson_keys(hierarchy)))
    done = 0
    for some in chunks((key for key in keys if key in nodes), _STORED_AT_ONCE):
        run.progress("Ranking broader terms", done, len(keys))
        questions = {
            key: Question(entity, nodes[key].domains, {key, *descendants([key])})
            for key, entity in entities_load(setup, some).items()
        }
        answers = ranker.suggest(list(questions.values()), KEPT)
        _store(thesaurus, dict(zip(questions, answers, strict=True)))
        done += len(some)
    return True


def _due(thesaurus: Thesaurus) -> list[int]:
    """Those on someone's screen, then the next that nobody has skipped."""
    waiting = unplaced(thesaurus).values_list("pk", flat=True)
    front = [*waiting.filter(lease__isnull=False)[:AHEAD], *waiting.filter(skips=None)[:AHEAD]]
    current = ParentSuggestion.objects.filter(term__in=front, revision=thesaurus.revision)
    ready = set(current.values_list("term", flat=True))
    return [key for key in dict.fromkeys(front) if key not in ready]


def _nodes_read(thesaurus: Thesaurus) -> dict[int, Node]:
    links = Term.broader.through.objects.filter(from_term__thesaurus=thesaurus)
    parents = _grouped(links.values_list("from_term", "to_term"))
    members = Term.domains.through.objects.filter(domain__thesaurus=thesaurus)
    domains = _grouped(members.values_list("term", "domain"))
    named = dict(thesaurus.domains.values_list("iri", "pk"))
    for key, iri in top_terms(thesaurus).values_list("pk", "iri"):
        domains[key].append(named[iri])
    labels = thesaurus.labels.exclude(kind=Label.Kind.PREFERRED)
    notes = Note.objects.filter(term__thesaurus=thesaurus, kind__in=Note.ABOUT_MEANING)
    remarks = _grouped(
        (key, text)
        for texts in (labels, notes)
        for key, language, text in texts.values_list("term", "language", "text")
        if not is_foreign(language, thesaurus.language)
    )
    terms = thesaurus.terms.filter(MAY_BE_PARENT).order_by("pk").values_list("pk", "label")
    return {
        key: Node(label, " ".join(remarks[key]), parents[key], domains[key]) for key, label in terms
    }


def _grouped(pairs: Iterable[tuple[int, T]]) -> dict[int, list[T]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


@transaction.atomic
def _store(thesaurus: Thesaurus, ranked: Mapping[int, list[Parent]]) -> None:
    thesaurus_lock(thesaurus)
    alive = Term.objects.filter(pk__in=ranked).values_list("pk", flat=True)
    rows = [(key, ranked[key], thesaurus.revision) for key in alive]
    rows_insert(ParentSuggestion, ["term", "ranked", "revision"], rows, replace_on=["term"])
