"""Gathers what is known of a term into the `Entity` that a model reads."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from classifier.core.entities import Entity
from classifier.core.evidence import Outcome, Snippet, snippets_merge, snippets_restore
from classifier.evidence.sources import sources_in_use
from classifier.models import Evidence, Setup
from thesaurus.core.language import is_foreign
from thesaurus.models import Label, Note, Term

OWN_NOTE = "Its own note"
OWN_LABELS = "Its other labels"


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
    snippets: dict[int, list[Snippet]] = defaultdict(list)
    notes = Note.objects.filter(term__in=keys, kind__in=Note.ABOUT_MEANING).order_by("pk")
    for key, language, text in notes.values_list("term", "language", "text"):
        if not is_foreign(language, own_language):
            snippets[key].append(Snippet(text, OWN_NOTE))

    others = defaultdict(list)
    labels = Label.objects.filter(term__in=keys, kind=Label.Kind.ALTERNATIVE).order_by("pk")
    for key, language, text in labels.values_list("term", "language", "text"):
        if not is_foreign(language, own_language):
            others[key].append(text)
    for key, texts in others.items():
        # Partial, because a name tells the model less than a sentence does.
        snippets[key].append(Snippet("; ".join(texts), OWN_LABELS, partial=True))
    return snippets


def snippets_blend(
    by_source: Sequence[Sequence[Snippet]], struck: list[str] | None
) -> list[Snippet]:
    """Word-by-word matches count only where there is nothing better."""
    snippets = snippets_merge(by_source)
    if struck:
        snippets = [snippet for snippet in snippets if snippet.key not in struck]
    return [snippet for snippet in snippets if not snippet.partial] or snippets
