"""One term's evidence, on its page and on its review card."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from classifier.core.evidence import Outcome
from classifier.core.sources import WEB_SOURCES
from classifier.core.sources.web.queries import QUERY_LENGTH
from classifier.evidence.corrections import snippet_strike, term_search_again
from classifier.evidence.sources import sources_in_use
from classifier.evidence.web.status import web_statuses, wikipedia_offer
from classifier.models import Evidence, Setup
from classifier.review.cards import card_for
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.feedback import redirect_back
from termsmith.web.forms import cleaned
from termsmith.web.jobs import Jobs
from thesaurus.jobs.queue import job_enqueue
from thesaurus.models import Term, Thesaurus
from thesaurus.people.models import Role


class StrikeForm(forms.Form):
    key = forms.CharField(strip=False)
    restore = forms.BooleanField(required=False)


class SearchForm(forms.Form):
    words = forms.CharField(required=False, max_length=QUERY_LENGTH)


@thesaurus_view(Role.VIEWER)
def evidence(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    return _redraw(request, get_object_or_404(thesaurus.terms, pk=pk))


@thesaurus_view(Role.CURATOR)
@require_POST
def strike(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    term, asked = get_object_or_404(thesaurus.terms, pk=pk), cleaned(StrikeForm(request.POST))
    snippet_strike(term=term, key=asked["key"], struck=not asked["restore"])
    return _redraw(request, term) if request.htmx else redirect_back(request)


@thesaurus_view(Role.CURATOR)
@require_POST
def search_again(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    term = get_object_or_404(thesaurus.terms, pk=pk)
    term_search_again(term=term, **cleaned(SearchForm(request.POST)))
    return _redraw(request, term) if request.htmx else redirect_back(request)


@thesaurus_view(Role.CURATOR)
@require_POST
def fetch_again(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    job_enqueue(thesaurus, "fetch")
    messages.success(request, "The fetches that failed are being tried again.")
    return redirect_back(request)


def evidence_notices(setup: Setup, jobs: Jobs, term_count: int) -> dict[str, Any]:
    """The context of overview/_evidence.html."""
    sources = sources_in_use(setup)
    failed = Evidence.objects.filter(
        outcome=Outcome.FAILED,
        term__thesaurus=setup.thesaurus,
        source__in=sources.keys() - WEB_SOURCES.keys(),
    )
    is_fetched = not any(job.kind == "fetch" for job in jobs)
    return {
        "has_sources": bool(sources),
        "failed_fetches": failed.count(),
        "web_statuses": web_statuses(setup),
        "without_evidence": is_fetched and wikipedia_offer(setup, term_count),
    }


def _redraw(request: Request, term: Term) -> HttpResponse:
    """Only the evidence: what a card's keys would decide must not change under one's fingers."""
    template = "review/_evidence.html" if "card" in request.GET else "terms/_evidence.html"
    return render(request, template, {"term": term, "card": card_for(term)})
