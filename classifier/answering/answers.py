"""Says where terms would go in a thesaurus, without storing them or asking the web."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import NamedTuple

from classifier.answering.scorer import Scorer
from classifier.core.entities import Entity, Route
from classifier.core.evidence import (
    Findings,
    Outcome,
    Snippet,
    Source,
    own_snippets,
    snippets_blend,
)
from classifier.evidence.sources import sources_local
from classifier.models import Setup
from classifier.review.cards import Choice
from classifier.setup import model_current, setup_of
from classifier.standing import Standing, having
from classifier.training.roster import roster_read
from thesaurus.core.errors import InputError
from thesaurus.core.language import fold, tidy
from thesaurus.core.progress import no_progress
from thesaurus.models import Domain, Thesaurus

SCORERS_KEPT = 3

_scorers: dict[int, tuple[object, Scorer]] = {}  # by thesaurus, with what each was made from
_training = Lock()


class Question(NamedTuple):
    term: str
    description: str = ""
    other_labels: tuple[str, ...] = ()
    snippets: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Answer:
    term: str
    choices: list[Choice]  # the best first
    route: Route
    evidence: Outcome
    assigned_by: str = "model"

    @property
    def domain(self) -> Domain:
        return self.choices[0].domain

    @property
    def confidence(self) -> float:
        return self.choices[0].confidence


def terms_answer(
    *, thesaurus: Thesaurus, questions: Sequence[Question]
) -> tuple[list[Answer], str]:
    """An answer for each question, and what holds acceptance back.

    A bare label that is an example's keeps the domains that a person gave that example.
    """
    setup, domains = setup_of(thesaurus), thesaurus.domains.in_bulk()
    if not domains:
        raise InputError("There is nothing to sort terms into. Add a domain.")
    scorer = _scorer_for(setup, domains)
    sources = [local.open(no_progress) for _, local in sorted(sources_local(setup).items())]
    distinct = list(dict.fromkeys(questions))
    entities = [_entity(question, sources, setup.snippets_per_term) for question in distinct]
    chances, routes, note = scorer.judge(entities)

    examples = _examples_called(thesaurus, [q.term for q in distinct if q == Question(q.term)])
    answers = {}
    rows = chances.ranked.tolist(), chances.confidences.tolist(), chances.also.tolist()
    for question, entity, route, *ranking in zip(distinct, entities, routes, *rows, strict=True):
        evidence = Outcome.FAILED if entity.fetch_failed else Findings(entity.snippets).outcome
        if question == Question(question.term) and (
            chosen := examples.get(_spelling(question.term))
        ):
            choices = [Choice(domains[key], 1, True) for key in chosen if key in domains]
            answers[question] = Answer(question.term, choices, Route.ACCEPT, evidence, "person")
            continue
        choices = [
            Choice(domains[key], round(confidence, 4), also or not rank)
            for rank, (place, confidence, also) in enumerate(zip(*ranking, strict=True))
            if (key := scorer.domain_keys[place]) in domains
        ]
        answers[question] = Answer(question.term, choices, route, evidence)
    return [answers[question] for question in questions], note


def _scorer_for(setup: Setup, domains: Collection[int]) -> Scorer:
    """Trained again when the worker has switched models, and not on each of a run of decisions."""
    thesaurus, trained = setup.thesaurus, model_current(setup.thesaurus)
    version = trained.at if trained else thesaurus.revision
    basis = (thesaurus.created_at, version, setup.options, sorted(domains))
    if (held := _scorers.get(thesaurus.pk)) and held[0] == basis:
        return held[1]
    with _training:
        if not (held := _scorers.pop(thesaurus.pk, None)) or held[0] != basis:
            held = basis, Scorer(setup, roster_read(setup))
        _scorers[thesaurus.pk] = held
        if len(_scorers) > SCORERS_KEPT:
            del _scorers[next(iter(_scorers))]
        return held[1]


def _entity(question: Question, sources: Sequence[Source], limit: int) -> Entity:
    """As `entities_load` would give it, were it stored. The caller's snippets are one source."""
    own = own_snippets([question.description], question.other_labels)
    findings = [source.fetch(question.term, limit) for source in sources]
    by_source = [[*map(Snippet, question.snippets)], *(found.snippets for found in findings)]
    failed = any(found.error for found in findings)
    return Entity(question.term, own + snippets_blend(by_source)[:limit], failed)


def _examples_called(thesaurus: Thesaurus, labels: Collection[str]) -> dict[str, list[int]]:
    """The domains of the one example that has each label, by `_spelling`."""
    examples = thesaurus.terms.filter(having(Standing.ASSIGNED), sort_key__in=[*map(fold, labels)])
    found: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for label, key, domain in examples.values_list("label", "pk", "domains"):
        found[_spelling(label)][key].append(domain)
    return {label: terms.popitem()[1] for label, terms in found.items() if len(terms) == 1}


def _spelling(label: str) -> str:
    """Accents count: “rosé” is not “rose”."""
    return tidy(label).casefold()
