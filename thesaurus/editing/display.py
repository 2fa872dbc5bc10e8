"""Keeps the label that each term is shown by in step with its labels and the language."""

from collections import defaultdict
from collections.abc import Iterable

from thesaurus.core.chunks import chunks
from thesaurus.core.vocabulary import Concept, Text
from thesaurus.models import Label, Term, Thesaurus


def display_labels_refresh(thesaurus: Thesaurus, keys: Iterable[int]) -> None:
    """Call `revision_raise` first: the terms whose label changes take the new revision."""
    for chunk in chunks(keys):
        labels = defaultdict(list)
        own = Label.objects.filter(term__in=chunk, lent_by=None)
        for key, *label in own.values_list("term", "kind", "language", "text"):
            labels[key].append(Text(*label))
        terms = Term.objects.filter(pk__in=chunk)
        changed = []
        for key, iri, notation, *before in terms.values_list(
            "pk", "iri", "notation", "label_language", "label"
        ):
            shown = Concept(iri, tuple(labels[key]), notation=notation).label(thesaurus.language)
            if [shown.language, shown.text] != before:
                fields = {"label_language": shown.language, "revision": thesaurus.revision}
                changed.append(
                    Term.named(shown.text, pk=key, thesaurus_id=thesaurus.pk, iri=iri, **fields)
                )
        Term.objects.bulk_create(  # as an update, this is many times faster than `bulk_update`
            changed,
            update_conflicts=True,
            unique_fields=["pk"],
            update_fields=["label", "label_language", "sort_key", "revision"],
        )
