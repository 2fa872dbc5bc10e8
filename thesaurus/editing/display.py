"""Keeps the label that each term is shown by in step with its labels and the language."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db import connection

from thesaurus.core.chunks import chunks
from thesaurus.core.language import fold
from thesaurus.core.vocabulary import Concept, Text
from thesaurus.editing.tops import domain_names_follow
from thesaurus.models import Label, Term, Thesaurus
from thesaurus.models.terms import FOLDED_LENGTH

# A new language relabels every term, for which `bulk_update` is far too slow.
_RELABEL = """
    UPDATE {terms} SET
        label = shown.column2, label_language = shown.column3, sort_key = shown.column4,
        revision = %s
    FROM (VALUES {rows}) shown WHERE {terms}.id = shown.column1
"""


def display_labels_refresh(thesaurus: Thesaurus, keys: Iterable[int]) -> None:
    """Call `revision_raise` first: the terms whose label changes take the new revision."""
    relabelled = set()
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
                changed.append((key, shown.text, shown.language, fold(shown.text)[:FOLDED_LENGTH]))
                relabelled.add(iri)
        if changed:
            _relabel(changed, thesaurus.revision)
    domain_names_follow(thesaurus, relabelled)


def _relabel(rows: Sequence[tuple[int, str, str, str]], revision: int) -> None:
    places = ", ".join(["(%s, %s, %s, %s)"] * len(rows))
    statement = _RELABEL.format(terms=Term._meta.db_table, rows=places)
    with connection.cursor() as cursor:
        cursor.execute(statement, [revision, *(value for row in rows for value in row)])
