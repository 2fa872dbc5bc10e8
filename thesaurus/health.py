"""Faults in a thesaurus's structure and labels, found afresh each time that they are asked for."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, QuerySet

from thesaurus.core.chunks import chunks
from thesaurus.core.hierarchy import reachable
from thesaurus.core.language import primary_language
from thesaurus.editing.facts import BROADER, LINKS, RELATED, REPLACED_BY
from thesaurus.editing.tops import top_terms
from thesaurus.exchange.vocabularies import terms_published
from thesaurus.hierarchy import path_up
from thesaurus.models import Label, Term, Thesaurus

USUAL_SHARE = 0.5  # of terms named in a language, for the rest to be missing it


class Finding(NamedTuple):
    terms: tuple[int, ...]
    kind: str = ""  # of link, or of clash
    language: str = ""
    text: str = ""


@dataclass(frozen=True)
class Check:
    title: str
    summary: str
    find: Callable[[Thesaurus], list[Finding]]


def cycles(thesaurus: Thesaurus) -> list[Finding]:
    """A short cycle from each tangle. Each term is below the next, the last below the first."""
    import networkx  # slow to import, and no other page needs it

    parents = _parents(thesaurus)
    inner = {parent for above in parents.values() for parent in above if parent in parents}
    graph = networkx.DiGraph((key, up) for key in inner for up in parents[key] if up in inner)
    found = []
    for tangle in networkx.strongly_connected_components(graph):
        start = min(tangle)
        if len(tangle) > 1 or start in parents[start]:
            within = {key: tangle.intersection(parents[key]) for key in tangle}
            closing = {key for key in tangle if start in within[key]}
            found.append(Finding(tuple(path_up(start, within, closing.__contains__))))
    return sorted(found)


def orphans(thesaurus: Thesaurus) -> list[Finding]:
    """A flat list has none: there, no term is linked."""
    if not _links(thesaurus, BROADER).exists():
        return []
    terms = _in_use(thesaurus).exclude(pk__in=top_terms(thesaurus))
    terms = terms.filter(broader=None, narrower=None, related=None)
    return [Finding((key,)) for key in terms.order_by("sort_key").values_list("pk", flat=True)]


def clashes(thesaurus: Thesaurus) -> list[Finding]:
    """Case is ignored, but not accents: “pâte” and “pâté” are different words."""
    labels = thesaurus.labels.exclude(kind=Label.Kind.HIDDEN)
    repeated = thesaurus.labels.values("folded").annotate(n=Count("pk")).filter(n__gt=1)
    gone = set(thesaurus.terms.exclude(Term.in_use()).values_list("pk", flat=True))
    groups = defaultdict(list)
    rows = labels.filter(folded__in=repeated.values("folded")).order_by("folded", "term")
    for key, kind, language, text in rows.values_list("term", "kind", "language", "text"):
        if key not in gone:
            language = (language or thesaurus.language).lower()
            groups[language, text.casefold()].append((kind != Label.Kind.PREFERRED, key, text))
    found = []
    for (language, _), group in groups.items():
        (is_alternative, _, text), *rest = group = sorted(group)
        keys = tuple(dict.fromkeys(key for _, key, _ in group))
        if not is_alternative and len(keys) > 1:
            found.append(Finding(keys, "shared", language, text))
        elif not is_alternative and any(again and same == text for again, _, same in rest):
            found.append(Finding(keys, "twice", language, text))
    preferred = thesaurus.labels.filter(kind=Label.Kind.PREFERRED)
    doubled = preferred.values_list("term", "language").annotate(n=Count("pk")).filter(n__gt=1)
    return [
        *(Finding((key,), "rivals", tag) for key, tag, _ in doubled if key not in gone),
        *found,
    ]


def missing_labels(thesaurus: Thesaurus) -> list[Finding]:
    """An untagged label counts as one in the thesaurus's language, and `en-GB` as one in `en`."""
    terms = list(_in_use(thesaurus).order_by("sort_key").values_list("pk", flat=True))
    tagged = defaultdict(list)
    preferred = thesaurus.labels.filter(kind=Label.Kind.PREFERRED)
    for key, tag in preferred.values_list("term", "language"):
        tagged[tag].append(key)
    own = primary_language(thesaurus.language)
    named: dict[str, set[int]] = defaultdict(set, {own: set()})
    for tag, keys in sorted(tagged.items()):
        named[primary_language(tag) or own].update(keys)
    return [
        Finding((key,), language=language)
        for language, keys in named.items()
        if language == own or len(keys) >= USUAL_SHARE * len(terms)
        for key in terms
        if key not in keys
    ]


def related_ancestors(thesaurus: Thesaurus) -> list[Finding]:
    related = defaultdict(set)
    for key, other in _links(thesaurus, RELATED):
        related[key].add(other)
    parents = _parents(thesaurus) if related else {}
    inner = {parent for above in parents.values() for parent in above}
    return [
        Finding((key, other), RELATED)
        for key, others in sorted(related.items())
        if key in parents and not inner.isdisjoint(others)
        for other in sorted(others.intersection(reachable(parents[key], parents.get)))
    ]


def deprecated_links(thesaurus: Thesaurus) -> list[Finding]:
    """From terms in use, and from deprecated terms to replacements that are gone in their turn."""
    gone = set(thesaurus.terms.exclude(Term.in_use()).values_list("pk", flat=True))
    return sorted(
        Finding((key, other), kind)
        for kind, link in LINKS.items()
        for chunk in chunks(gone)
        for key, other in link.objects.filter(to_term__in=chunk).values_list("from_term", "to_term")
        if key not in gone or kind == REPLACED_BY
    )


CHECKS = {
    "cycles": Check("Cycles", "Terms that are, step by step, broader than themselves.", cycles),
    "orphans": Check("Orphans", "Terms with no broader, narrower or related term.", orphans),
    "clashes": Check(
        "Clashing labels",
        "A preferred label that another term has too, or that has a rival on its own term.",
        clashes,
    ),
    "languages": Check(
        "Missing labels",
        "No preferred label in the thesaurus's language, or in one that most terms have.",
        missing_labels,
    ),
    "related": Check(
        "Related ancestors",
        "Related terms of which one is also above the other.",
        related_ancestors,
    ),
    "deprecated": Check(
        "Links to deprecated terms",
        "Links that lead to a term that is deprecated, rejected or a synonym.",
        deprecated_links,
    ),
}


def _in_use(thesaurus: Thesaurus) -> QuerySet[Term]:
    return terms_published(thesaurus).filter(deprecated=False)


def _links(thesaurus: Thesaurus, kind: str) -> QuerySet[Term, tuple[int, int]]:
    links = LINKS[kind].objects.filter(from_term__thesaurus=thesaurus)
    return links.values_list("from_term", "to_term")


def _parents(thesaurus: Thesaurus) -> dict[int, list[int]]:
    parents = defaultdict(list)
    for key, parent in _links(thesaurus, BROADER):
        parents[key].append(parent)
    return dict(parents)
