"""Which terms a model learns from, and which wait for its suggestions."""

from collections import defaultdict
from dataclasses import dataclass

from classifier.core.entities import DomainBrief
from classifier.models import Evidence, Setup
from classifier.sources import sources_in_use
from thesaurus.editing.tops import top_terms
from thesaurus.models import Term


@dataclass(frozen=True)
class Roster:
    domain_keys: list[int]
    domains: list[DomainBrief]
    examples: dict[int, list[int]]  # indices into `domains`; none for “none of these”
    waiting: list[int]  # undecided terms

    @property
    def keys(self) -> set[int]:
        return {*self.examples, *self.waiting}


def roster_read(setup: Setup) -> Roster:
    """Terms join once a source has answered for them, so that none is judged on its label alone."""
    thesaurus = setup.thesaurus
    domains = list(thesaurus.domains.order_by("pk"))
    index = {domain.pk: place for place, domain in enumerate(domains)}
    chosen = defaultdict(list)
    links = Term.domains.through.objects.filter(domain__in=index)
    for key, domain in links.filter(term__state=Term.State.ASSIGNED).values_list("term", "domain"):
        chosen[key].append(index[domain])

    terms = thesaurus.terms.filter(deprecated=False).exclude(pk__in=top_terms(thesaurus))
    if sources_in_use(setup):
        terms = terms.filter(pk__in=Evidence.objects.values("term"))
    examples, waiting = {}, []
    for key, state in sorted(terms.values_list("pk", "state")):
        if state == Term.State.UNDECIDED:
            waiting.append(key)
        elif state == Term.State.NO_DOMAIN or key in chosen:
            examples[key] = chosen.get(key, [])
    briefs = [DomainBrief(domain.name, domain.description) for domain in domains]
    return Roster(list(index), briefs, examples, waiting)
