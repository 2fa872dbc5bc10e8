"""Finding terms by any of their labels, whatever the case and accents."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Case, QuerySet, When
from django.db.models.functions import Length

from thesaurus.core.language import fold, is_foreign
from thesaurus.models import Label, Term, Thesaurus

SHORTLIST = 300  # labels that are ranked for one query


@dataclass(frozen=True)
class Hit:
    term: Term  # with its domains and broader terms, which tell homonyms apart
    label: Label | None  # the one that matched; None if the IRI did


def terms_search(thesaurus: Thesaurus, terms: QuerySet[Term], query: str) -> QuerySet[Term]:
    """Those of `terms` with a label that holds every word of the query, the closest first."""
    query = fold(query)
    labels = _holding(thesaurus.labels.all(), query)
    closeness = Case(
        When(sort_key=query, then=0), When(sort_key__startswith=query, then=1), default=2
    )
    return terms.filter(pk__in=labels.values("term")).order_by(closeness, "sort_key", "pk")


def labels_matched(keys: Iterable[int], query: str) -> dict[int, Label]:
    """The label that found each of these terms, where it is not the one that the term shows."""
    # Naming the thesaurus would tempt the database to read all of its labels.
    labels = _holding(Label.objects.filter(term__in=list(keys)), fold(query))
    best: dict[int, Label] = {}
    for label in sorted(labels.select_related("term"), key=lambda x: x.kind == Label.Kind.HIDDEN):
        if label.term_id not in best or label.text == label.term.label:
            best[label.term_id] = label
    return {key: label for key, label in best.items() if label.text != label.term.label}


def hits_find(thesaurus: Thesaurus, query: str, *, limit: int) -> list[Hit]:
    """The best few, for search as you type. Rejected terms and synonyms are left out."""
    if not (folded := fold(query)):
        return []
    # A range of the index gives the labels that start so, without reading the others.
    following = thesaurus.labels.filter(folded__gte=folded).order_by("folded")[:SHORTLIST]
    labels = [label for label in following if label.folded.startswith(folded)]
    if len({label.term_id for label in labels}) < 2 * limit:
        holding = _holding(thesaurus.labels.all(), folded).order_by(Length("folded"))
        labels += Label.objects.filter(pk__in=holding.values("pk")[:SHORTLIST])

    def distance(label: Label) -> tuple[bool, bool, bool, bool, bool, int, str]:
        return (
            label.folded != folded,
            f" {folded}" not in f" {label.folded}",
            is_foreign(label.language, thesaurus.language),
            not label.folded.startswith(folded),
            label.kind != Label.Kind.PREFERRED,
            len(label.folded),
            label.folded,
        )

    best: dict[int, Label | None] = dict.fromkeys(
        thesaurus.terms.filter(iri=query.strip()).values_list("pk", flat=True)
    )
    for label in sorted(labels, key=distance):
        best.setdefault(label.term_id, label)
    terms = Term.objects.exclude(state__in=Term.SET_ASIDE).prefetch_related("domains", "broader")
    found = terms.in_bulk(list(best)[: 3 * limit])
    hits = [Hit(found[key], label) for key, label in best.items() if key in found]
    return sorted(hits[:limit], key=lambda hit: hit.term.deprecated)


def _holding(labels: QuerySet[Label], folded: str) -> QuerySet[Label]:
    for word in folded.split()[:10]:
        labels = labels.filter(folded__contains=word)
    return labels
