"""Finding terms by any of their labels, whatever the case and accents."""

from django.db.models import Case, QuerySet, When

from thesaurus.core.language import fold
from thesaurus.models import Term, Thesaurus


def terms_search(thesaurus: Thesaurus, terms: QuerySet[Term], query: str) -> QuerySet[Term]:
    """Those of `terms` with a label that holds every word of the query, the closest first."""
    query = fold(query)
    labels = thesaurus.labels.all()
    for word in query.split()[:10]:
        labels = labels.filter(folded__contains=word)
    closeness = Case(
        When(sort_key=query, then=0), When(sort_key__startswith=query, then=1), default=2
    )
    return terms.filter(pk__in=labels.values("term")).order_by(closeness, "sort_key", "pk")
