"""The words and phrases of some documents that the thesaurus lacks."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Sum

from concepts.known_terms import label_finder
from concepts.models import Dismissal, Document, Phrase
from thesaurus.core.chunks import chunks
from thesaurus.models import Thesaurus

SAMPLES = 3


class MissingTerm(NamedTuple):
    key: str
    label: str
    uses: int
    documents: int
    sentences: list[str]


def missing_keys(
    thesaurus: Thesaurus, documents: QuerySet[Document], *, among: Collection[str] | None = None
) -> list[str]:
    """Best first. A chance run of words counts only if it recurs, in any of the documents."""
    phrases = Phrase.objects.filter(document__in=documents.order_by())
    if among is not None:
        phrases = phrases.filter(key__in=among)
    totals = (
        phrases.values("key")
        .annotate(all_uses=Sum("uses"), alone=Count("pk", filter=Q(stands_alone=True)))
        .filter(Q(all_uses__gt=1) | Q(alone__gt=0))
        .annotate(all_weight=Sum("weight"))
        .order_by("-all_weight", "key")
    )
    known = label_finder(thesaurus).variant_keys
    dismissed = set(thesaurus.dismissals.values_list("key", flat=True))
    return [
        k for k in totals.values_list("key", flat=True) if k not in known and k not in dismissed
    ]


def missing_terms(documents: QuerySet[Document], keys: Sequence[str]) -> Iterator[MissingTerm]:
    """In the order of `keys`. The document that uses a phrase most says how it is spelled."""
    phrases = Phrase.objects.filter(document__in=documents.order_by()).order_by("-uses", "pk")
    for chunk in chunks(keys):
        rows = defaultdict(list)
        for key, *row in phrases.filter(key__in=chunk).values_list(
            "key", "label", "uses", "sentences"
        ):
            rows[key].append(row)
        for key in filter(rows.__contains__, chunk):
            labels, uses, sentences = zip(*rows[key], strict=True)
            turns = (s for turn in zip_longest(*sentences[:SAMPLES]) for s in turn if s)
            samples = list(dict.fromkeys(turns))[:SAMPLES]
            yield MissingTerm(key, labels[0], sum(uses), len(labels), samples)


def phrases_dismiss(*, thesaurus: Thesaurus, keys: Sequence[str]) -> int:
    found = missing_terms(thesaurus.documents.all(), keys)
    dismissals = [Dismissal(thesaurus=thesaurus, key=term.key, label=term.label) for term in found]
    return len(Dismissal.objects.bulk_create(dismissals, ignore_conflicts=True))


def phrases_restore(*, thesaurus: Thesaurus, keys: Collection[str]) -> int:
    return thesaurus.dismissals.filter(key__in=keys).delete()[0]
