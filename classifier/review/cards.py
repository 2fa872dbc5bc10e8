"""All that a person sees when deciding one term."""

from dataclasses import dataclass, field

from classifier.core.entities import Entity
from classifier.core.evidence import Snippet
from classifier.evidence.dossiers import Dossier, dossier_for
from classifier.evidence.entities import entities_load
from classifier.models import NearMatch, Suggestion
from classifier.review.doubts import near_matches
from classifier.setup import model_current, model_open, setup_of
from thesaurus.models import Domain, Term
from thesaurus.people.comments import comments_on
from thesaurus.people.models import Comment


@dataclass(frozen=True)
class Choice:
    domain: Domain
    confidence: float
    suggested: bool


@dataclass
class Card:
    term: Term
    entity: Entity
    snippets: list[Snippet]  # those that weighed most first
    dossier: Dossier
    choices: list[Choice] = field(default_factory=list)  # the best first
    route: str = ""
    words: list[str] = field(default_factory=list)
    nearest: list[Term] = field(default_factory=list)
    near_match: NearMatch | None = None
    comments: list[Comment] = field(default_factory=list)

    @property
    def flags(self) -> list[Comment]:
        """Those that still wait for a second opinion."""
        return [comment for comment in self.comments if comment.is_flag and not comment.answered_by]

    @property
    def suggested(self) -> list[Domain]:
        return [choice.domain for choice in self.choices if choice.suggested]


def card_for(term: Term) -> Card:
    setup = setup_of(term.thesaurus)
    dossier = dossier_for(setup, term)  # first: a search that ends after this is polled once more
    entity = entities_load(setup, [term.pk])[term.pk]
    card = Card(term, entity, list(entity.snippets), dossier, comments=comments_on(term))
    card.near_match = near_matches().filter(term=term).select_related("other").first()
    if suggestion := Suggestion.objects.filter(term=term).first():
        ranked = [[suggestion.domain_id, suggestion.confidence, True], *suggestion.runners_up]
        domains = term.thesaurus.domains.in_bulk([key for key, _, _ in ranked])
        card.choices = [Choice(domains[key], *rest) for key, *rest in ranked if key in domains]
        card.route = suggestion.route
        _reasons_add(card, suggestion.domain_id)
    return card


def _reasons_add(card: Card, domain: int) -> None:
    trained = model_current(card.term.thesaurus)
    if not (trained and domain in trained.domain_keys and (model := model_open(trained))):
        return
    reasons = model.explain(card.entity, trained.domain_keys.index(domain))
    card.words = reasons.words
    order = dict.fromkeys([*reasons.snippet_order, *range(len(card.snippets))])
    card.snippets = [card.snippets[place] for place in order]
    keys = [key for key in reasons.nearest_examples if key != card.term.pk]
    examples = card.term.thesaurus.terms.filter(state=Term.State.ASSIGNED).in_bulk(keys)
    card.nearest = [examples[key] for key in keys if key in examples]
