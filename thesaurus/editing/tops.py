"""Where the domains are top concepts, a domain and a term share an IRI, and go together."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from django.db.models import QuerySet

from thesaurus.core.chunks import chunks
from thesaurus.core.language import fold, tidy
from thesaurus.core.limits import LABEL_LIMIT
from thesaurus.decisions import Verdict
from thesaurus.editing.facts import BROADER, Fact
from thesaurus.hierarchy import ancestors, descendants
from thesaurus.models import Domain, Term, Thesaurus


def top_terms(thesaurus: Thesaurus) -> QuerySet[Term]:
    return thesaurus.terms.filter(iri__in=thesaurus.domains.values("iri"))


def top_term(domain: Domain) -> Term | None:
    return domain.thesaurus.terms.filter(iri=domain.iri).first()


def domain_names_follow(thesaurus: Thesaurus, iris: Collection[str]) -> None:
    """Name the domains of these terms by their labels, unless another domain has the name."""
    labels = dict(top_terms(thesaurus).values_list("iri", "label"))
    domains = list(thesaurus.domains.all())
    taken = {fold(domain.name): domain for domain in domains}
    for domain in (domain for domain in domains if domain.iri in iris):
        name = tidy(labels[domain.iri]).replace("|", "/")[:LABEL_LIMIT]
        if name and taken.setdefault(fold(name), domain) == domain:
            domain.name = name
            domain.save(update_fields=["name"])


class Move:
    """Made before some broader links change, it tells afterwards whose domains change too."""

    def __init__(self, thesaurus: Thesaurus, facts: Collection[Fact]) -> None:
        self.tops: dict[int, int] = {}
        parents = {fact.other for fact in facts if fact.kind == BROADER}
        if parents and (tops := dict(top_terms(thesaurus).values_list("iri", "pk"))):
            above = parents | ancestors(parents)
            domains = thesaurus.domains.values_list("pk", "iri")
            self.tops = {key: tops[iri] for key, iri in domains if tops.get(iri) in above}
        self.before = {domain: descendants([top]) for domain, top in self.tops.items()}

    def verdicts(self, gifts: Mapping[int, Collection[int]]) -> dict[int, Verdict]:
        """`gifts` are further domains for some terms.

        A term that would be left with no domain keeps what it has, and a candidate that only
        moves stays a candidate.
        """
        gained = defaultdict(set, {key: set(domains) for key, domains in gifts.items()})
        lost = defaultdict(set)
        for domain, top in self.tops.items():
            after = descendants([top])
            for key in after - self.before[domain]:
                gained[key].add(domain)
            for key in self.before[domain] - after:
                lost[key].add(domain)
        verdicts = {}
        for chunk in chunks({*gained, *lost}):
            terms = Term.objects.filter(pk__in=chunk).filter(Term.in_use())
            for term in terms.prefetch_related("domains"):
                had = {domain.pk for domain in term.domains.all()}
                has = (had - lost[term.pk]) | gained[term.pk]
                if has and has != had and (term.pk in gifts or not term.is_candidate):
                    is_approved = term.state == Term.State.APPROVED
                    state = Term.State.APPROVED if is_approved else Term.State.ASSIGNED
                    verdicts[term.pk] = Verdict(state, has)
        return verdicts
