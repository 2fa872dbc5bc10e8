"""One term's page."""

from collections import defaultdict
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Manager
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.vary import vary_on_headers

from classifier.review.cards import card_for
from classifier.standing import placements
from termsmith.web.access import Request, thesaurus_view
from thesaurus.core.language import is_foreign
from thesaurus.history import batches_about, steps_of
from thesaurus.models import Label, Note, Term, Thesaurus
from thesaurus.people.models import Role
from thesaurus.tree import trails_to, tree_opened

STEPS_SHOWN = 10
LINKS_SHOWN = 100


@thesaurus_view(Role.VIEWER)
@vary_on_headers("HX-Boosted")
def term(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    """A click in the tree asks for the term alone, and the tree stays as it is."""
    term = get_object_or_404(thesaurus.terms, pk=pk)
    trails = trails_to(term)
    context = {
        **properties_of(term),
        "trails": trails,
        "card": card_for(term),
        "steps": steps_of(batches_about(term)[:STEPS_SHOWN], about=term),
    }
    if request.htmx.boosted:
        return render(request, "terms/_term.html", context)
    return render(request, "terms/term.html", context | {"tree": tree_opened(thesaurus, trails[0])})


def properties_of(term: Term) -> dict[str, Any]:
    """What terms/_properties.html shows."""
    own = term.thesaurus.language

    def by_language(value: Label | Note) -> tuple[bool, str, str]:
        return is_foreign(value.language, own), value.language.lower(), value.text.casefold()

    names: dict[str, list[Label]] = defaultdict(list)
    labels = sorted(term.labels.all(), key=by_language)
    for kind in (Label.Kind.PREFERRED, Label.Kind.ALTERNATIVE):
        for label in (label for label in labels if label.kind == kind):
            names[label.language.lower()].append(label)
    notes = sorted(term.notes.all(), key=by_language)
    links: dict[str, Manager[Term]] = {
        "Broader": term.broader,
        "Narrower": term.narrower,
        "Related": term.related,
        "Replaces": term.replaces,
    }
    return {
        "term": term,
        "placement": next(placements(term.thesaurus, [term.pk])),
        "names": sorted(names.items(), key=lambda named: by_language(named[1][0])),
        "hidden_labels": [label for label in labels if label.kind == Label.Kind.HIDDEN],
        "notes": sorted(notes, key=lambda note: Note.Kind.values.index(note.kind)),
        "links": [
            (title, Paginator(others.order_by("sort_key", "pk"), LINKS_SHOWN).page(1))
            for title, others in links.items()
        ],
        "mappings": term.mappings.order_by("kind", "iri"),
    }
