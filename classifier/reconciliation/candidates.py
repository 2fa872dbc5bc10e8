"""Ranks the published terms that a query may mean, and says whether one of them is certain."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.db.models import Exists, OuterRef

from classifier.core.synonyms.lookup import Hit, Likeness
from classifier.reconciliation.indexes import labels_find
from classifier.reconciliation.properties import Value, property_exists, values_of
from thesaurus.core.chunks import chunks
from thesaurus.core.language import fold, is_foreign
from thesaurus.core.limits import LABEL_LIMIT
from thesaurus.exchange.vocabularies import terms_published
from thesaurus.models import Label, Term, Thesaurus

# What is taken off a score. The first two only order the hits of one kind.
NOT_PREFERRED = 1.5
OTHER_LANGUAGE = 1.5
DEPRECATED = 20
PROPERTY_DIFFERS = 10


@dataclass(frozen=True)
class Query:
    text: str
    limit: int = 10
    domains: Collection[int] | None = None  # None: any term
    in_all_domains: bool = False
    properties: Mapping[str, Collection[str]] = field(default_factory=dict)  # values expected


@dataclass(frozen=True)
class Candidate:
    key: int
    name: str
    deprecated: bool
    likeness: Likeness
    score: float
    domains: Collection[int] = ()
    differences: int = 0  # the query's properties that it lacks
    is_match: bool = False


def candidates_find(thesaurus: Thesaurus, queries: Sequence[Query]) -> list[list[Candidate]]:
    """For each query, the best first. The number of SQL queries does not grow with the batch."""
    texts = [query.text if len(query.text) <= LABEL_LIMIT else "" for query in queries]
    found = _by_label(thesaurus, labels_find(thesaurus, texts))
    named = _by_iri(thesaurus, texts)
    found = [named.get(text.strip(), own) for text, own in zip(texts, found, strict=True)]
    keys = {candidate.key for own in found for candidate in own}

    domains = defaultdict(list)
    names = {name for query in queries for name in query.properties if property_exists(name)}
    values: dict[str, dict[int, list[Value]]] = {name: {} for name in names}
    for chunk in chunks(keys):
        links = Term.domains.through.objects.filter(term__in=chunk)
        for key, domain in links.values_list("term", "domain"):
            domains[key].append(domain)
        for name in names:
            values[name] |= values_of(thesaurus, name, chunk)

    def weighed(query: Query, candidate: Candidate) -> Candidate:
        differences = sum(
            not _agrees(expected, values[name].get(candidate.key, ()))
            for name, expected in query.properties.items()
            if name in values
        )
        score = max(candidate.score - PROPERTY_DIFFERS * differences, 1)
        own = domains[candidate.key]
        return replace(candidate, score=score, domains=own, differences=differences)

    return [
        _ranked([weighed(query, c) for c in own if _is_within(query, domains[c.key])])[
            : query.limit
        ]
        for query, own in zip(queries, found, strict=True)
    ]


def _by_label(thesaurus: Thesaurus, hits: Sequence[Mapping[int, Hit]]) -> list[list[Candidate]]:
    """One candidate for each published term, by its best label."""
    published = Exists(terms_published(thesaurus).filter(pk=OuterRef("term")))
    rows = {
        row[0]: row[1:]
        for chunk in chunks({key for own in hits for key in own})
        for row in Label.objects.filter(published, pk__in=chunk).values_list(
            "pk", "term", "term__label", "term__deprecated", "kind", "language"
        )
    }

    def candidate(label: int, hit: Hit) -> Candidate:
        key, name, deprecated, kind, language = rows[label]
        penalty = (
            NOT_PREFERRED * (kind != Label.Kind.PREFERRED)
            + OTHER_LANGUAGE * is_foreign(language, thesaurus.language)
            + DEPRECATED * deprecated
        )
        return Candidate(key, name, deprecated, hit.likeness, hit.score - penalty)

    def best(own: Mapping[int, Hit]) -> list[Candidate]:
        every = (candidate(label, hit) for label, hit in own.items() if label in rows)
        return list({c.key: c for c in sorted(every, key=lambda c: c.score)}.values())

    return list(map(best, hits))


def _by_iri(thesaurus: Thesaurus, texts: Sequence[str]) -> dict[str, list[Candidate]]:
    terms = terms_published(thesaurus).filter(iri__in={t.strip() for t in texts if ":" in t})
    return {
        term.iri: [Candidate(term.pk, term.label, term.deprecated, Likeness.SAME, Likeness.SAME)]
        for term in terms
    }


def _is_within(query: Query, domains: Collection[int]) -> bool:
    if query.domains is None:
        return True
    test = all if query.in_all_domains else any
    return test(domain in domains for domain in query.domains)


def _agrees(expected: Collection[str], values: Collection[Value]) -> bool:
    own = {fold(value.text) for value in values} | {str(v.term) for v in values if v.term}
    return any(fold(text) in own for text in expected)


def _ranked(candidates: list[Candidate]) -> list[Candidate]:
    """The best is a match if it is sure, and no other term in use fits the query as closely."""
    ranked = sorted(candidates, key=lambda candidate: (-candidate.score, candidate.key))
    if not ranked:
        return []
    best, *others = ranked
    rivals = [
        other
        for other in others
        if other.likeness >= best.likeness and not (other.deprecated or other.differences)
    ]
    is_match = best.likeness.is_sure and not (rivals or best.deprecated or best.differences)
    return [replace(best, is_match=is_match), *others]
