"""Which terms a model learns from, and which wait for its suggestions."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from classifier.core.entities import DomainBrief
from classifier.evidence.fetching import terms_searchable
from classifier.evidence.sources import sources_local
from classifier.evidence.web.queue import searches_coming
from classifier.models import Evidence, Setup
from thesaurus.editing.tops import top_terms
from thesaurus.models import Term


@dataclass(frozen=True)
class Roster:
    domain_keys: list[int]
    domains: list[DomainBrief]
    examples: dict[int, list[int]]  # indices into `domains`; none for “none of these”
    waiting: list[int]  # undecided terms
    approved: list[int]  # read as if they still waited, but given no suggestion
    is_whole: bool  # no term was left out for want of evidence

    @property
    def keys(self) -> set[int]:
        return {*self.examples, *self.waiting, *self.approved}


def roster_read(setup: Setup) -> Roster:
    thesaurus = setup.thesaurus
    domains = list(thesaurus.domains.order_by("pk"))
    index = {domain.pk: place for place, domain in enumerate(domains)}
    chosen = defaultdict(list)
    links = Term.domains.through.objects.filter(domain__in=index)
    for key, domain in links.filter(term__state=Term.State.ASSIGNED).values_list("term", "domain"):
        chosen[key].append(index[domain])

    terms = thesaurus.terms.filter(deprecated=False).exclude(pk__in=top_terms(thesaurus))
    unfetched = _unfetched(setup)
    examples, waiting, approved = {}, [], []
    for key, state in sorted(terms.values_list("pk", "state")):
        if key in unfetched:
            continue
        if state == Term.State.UNDECIDED:
            waiting.append(key)
        elif state == Term.State.APPROVED:
            approved.append(key)
        elif state == Term.State.NO_DOMAIN or key in chosen:
            examples[key] = chosen.get(key, [])
    briefs = [DomainBrief(domain.name, domain.description) for domain in domains]
    return Roster(list(index), briefs, examples, waiting, approved, is_whole=not unfetched)


def _unfetched(setup: Setup) -> set[int]:
    """New terms wait for evidence that is on its way, lest they be judged on their labels alone.

    A term that has a suggestion never waits, so that no acceptance outlives its grounds.
    """
    answered = Exists(Evidence.objects.filter(term=OuterRef("pk")))
    terms = terms_searchable(setup.thesaurus).filter(~answered, suggestion=None)
    if not sources_local(setup):
        terms = terms.filter(searches_coming(setup))
    return set(terms.values_list("pk", flat=True))
