"""A synonym's labels are other labels of its term, for as long as that decision stands."""

from collections.abc import Collection

from thesaurus.models import Label, Term, Thesaurus


def labels_lend(thesaurus: Thesaurus, keys: Collection[int]) -> None:
    """Call this once these terms' decisions or labels have changed."""
    lenders = _with_their_synonyms(keys)
    lent = Label.objects.filter(lent_by__in=lenders)
    if borrowers := set(lent.values_list("term", flat=True)):
        lent.delete()
    synonyms = Term.objects.filter(pk__in=lenders, decision__synonym_of__isnull=False)
    for synonym in synonyms.select_related("decision__synonym_of__decision"):
        term = _term_meant(synonym)
        known = set(term.labels.values_list("text", "language"))
        Label.objects.bulk_create(
            Label.of(
                term, own.text, language=own.language, kind=Label.Kind.ALTERNATIVE, lent_by=synonym
            )
            for own in synonym.labels.all()
            if (own.text, own.language) not in known
        )
        borrowers.add(term.pk)
    Term.objects.filter(pk__in=borrowers).update(revision=thesaurus.revision)


def _with_their_synonyms(keys: Collection[int]) -> set[int]:
    found, newest = set(keys), set(keys)
    while newest:
        synonyms = Term.objects.filter(decision__synonym_of__in=newest)
        newest = set(synonyms.values_list("pk", flat=True)) - found
        found |= newest
    return found


def _term_meant(term: Term) -> Term:
    """A synonym's term may have become a synonym in its turn, though never in a circle."""
    while term.decision and term.decision.synonym_of:
        term = term.decision.synonym_of
    return term
