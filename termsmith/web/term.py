"""One term's page."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from classifier.review.cards import card_for
from classifier.setup import setup_of
from classifier.sources import sources_in_use
from classifier.standing import placements
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.feedback import redirect_back
from thesaurus.jobs.queue import job_enqueue
from thesaurus.models import Label, Thesaurus
from thesaurus.people.models import Role


@thesaurus_view(Role.VIEWER)
def term(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    term = get_object_or_404(thesaurus.terms, pk=pk)
    evidence = {found.source: found for found in term.evidence.all()}
    sources = sources_in_use(setup_of(thesaurus))
    decisions = term.decisions.select_related("batch__by", "suggested", "synonym_of")
    context = {
        "term": term,
        "placement": next(placements(thesaurus, [pk])),
        "card": card_for(term),
        "labels": term.labels.exclude(kind=Label.Kind.HIDDEN).exclude(text=term.label),
        "evidence": [(source.title, evidence.get(name)) for name, source in sources.items()],
        "decisions": decisions.prefetch_related("domains").order_by("-pk"),
        "domains": thesaurus.domains.all(),
    }
    return render(request, "terms/term.html", context)


@thesaurus_view(Role.CURATOR)
@require_POST
def fetch_again(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    job_enqueue(thesaurus, "fetch")
    messages.success(request, "The fetches that failed are being tried again.")
    return redirect_back(request)
