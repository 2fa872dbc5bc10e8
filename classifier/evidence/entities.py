"""Gathers what is known of a term into the `Entity` that a model reads."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from classifier.core.entities import Entity
from classifier.core.evidence import (
    Outcome,
    Snippet,
    own_snippets,
    snippets_blend,
    snippets_restore,
)
from classifier.evidence.sources import sources_in_use
from classifier.models import Evidence, Setup
from thesaurus.core.language import is_foreign
from thesaurus.models import Label, Note, Term


def entities_load(setup: Setup, keys: Collection[int]) -> dict[int, Entity]:
    """For a few thousand terms at most; those that no longer exist are left out."""
    own = _own_snippets(setup, keys)
    found: dict[int, list[list[Snippet]]] = defaultdict(list)
    failed = set()
    credits = sources_in_use(setup)
    evidence = Evidence.objects.filter(term__in=keys, source__in=credits).order_by("source")
    for key, source, outcome, rows in evidence.values_list("term", "source", "outcome", "found"):
        found[key].append(snippets_restore(rows, credits[source]))
        if outcome == Outcome.FAILED:
            failed.add(key)
    limit = setup.snippets_per_term
    terms = Term.objects.filter(pk__in=keys).values_list("pk", "label", "correction__struck")
    return {
        key: Entity(label, own[key] + snippets_blend(found[key], struck)[:limit], key in failed)
        for key, label, struck in terms
    }


def _own_snippets(setup: Setup, keys: Collection[int]) -> dict[int, list[Snippet]]:
    """Notes and other labels, in the language that the model works in."""
    own_language = setup.thesaurus.language

    def texts(rows: QuerySet[Any]) -> dict[int, list[str]]:
        found = defaultdict(list)
        for key, language, text in rows.order_by("pk").values_list("term", "language", "text"):
            if not is_foreign(language, own_language):
                found[key].append(text)
        return found

    notes = texts(Note.objects.filter(term__in=keys, kind__in=Note.ABOUT_MEANING))
    labels = texts(Label.objects.filter(term__in=keys, kind=Label.Kind.ALTERNATIVE))
    return {key: own_snippets(notes[key], labels[key]) for key in keys}
