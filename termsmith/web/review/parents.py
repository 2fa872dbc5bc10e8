"""The queue of terms that lack a broader term, one card at a time."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from classifier.evidence.entities import entities_load
from classifier.parents.cards import offers_for, offers_hurry, parents_search
from classifier.parents.choosing import PlacedError, choices_by, parent_choose
from classifier.parents.queue import has_hierarchy, unplaced, unplaced_next
from classifier.review.queue import leases_take, term_skip
from classifier.setup import setup_of
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.feedback import change_announce
from termsmith.web.forms import KeyField, cleaned
from termsmith.web.history import undo_announced
from termsmith.web.jobs import jobs_to_show
from termsmith.web.terms.browse import HITS, SearchForm
from thesaurus.models import ParentChoice, Term, Thesaurus
from thesaurus.people.models import Role

SNIPPETS = 3


class ChoiceForm(forms.Form):
    parent = KeyField(required=False)
    top = forms.BooleanField(required=False)

    def clean(self) -> None:
        if bool(self.cleaned_data.get("parent")) == self.cleaned_data["top"]:
            raise forms.ValidationError("Choose a broader term, or make it a top term.")


class ParentSearchForm(SearchForm):
    term = KeyField()


@thesaurus_view(Role.CURATOR)
@never_cache
def parents(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    term = unplaced_next(thesaurus=thesaurus, reviewer=request.user)
    context: dict[str, Any] = {
        "term": term,
        "waiting": unplaced(thesaurus).count(),
        "recent": choices_by(thesaurus, request.user)[:10],
        "has_hierarchy": has_hierarchy(thesaurus),
    }
    if term and (entity := entities_load(setup_of(thesaurus), [term.pk]).get(term.pk)):
        snippets = [snippet for snippet in entity.snippets if not snippet.partial]
        context |= {"snippets": snippets[:SNIPPETS], **_offers(term)}
    return render(request, f"parents/{'_swap' if request.htmx else 'parents'}.html", context)


@thesaurus_view(Role.CURATOR)
@never_cache
def offers(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    term = get_object_or_404(thesaurus.terms, pk=pk)
    return render(request, "parents/_offers.html", {"term": term, **_offers(term)})


@thesaurus_view(Role.CURATOR)
def search(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    wanted = cleaned(ParentSearchForm(request.GET))
    term = get_object_or_404(thesaurus.terms, pk=wanted["term"])
    context = {"query": wanted["q"], "hits": parents_search(term, wanted["q"], limit=HITS)}
    return render(request, "browse/_hits.html", context)


@thesaurus_view(Role.CURATOR)
@require_POST
def choose(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    term = get_object_or_404(thesaurus.terms, pk=pk)
    key = cleaned(ChoiceForm(request.POST))["parent"]
    parent = get_object_or_404(thesaurus.terms, pk=key) if key else None
    try:
        change = parent_choose(term=term, parent=parent, by=request.user)
    except PlacedError as error:
        messages.warning(request, str(error))
    else:
        if change and change.batch.size:  # its domains changed too
            change_announce(request, change)
    return _next(request)


@thesaurus_view(Role.CURATOR)
@require_POST
def skip(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    term_skip(term=get_object_or_404(thesaurus.terms, pk=pk), reviewer=request.user)
    return _next(request)


@thesaurus_view(Role.CURATOR)
@require_POST
def undo(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    choice = get_object_or_404(ParentChoice, pk=pk, term__thesaurus=thesaurus)
    undo_announced(request, choice.change.batch)
    leases_take(thesaurus=thesaurus, keys=[choice.term_id], reviewer=request.user)
    return _next(request)


def _offers(term: Term) -> dict[str, Any]:
    if (offers := offers_for(term)) is not None:
        return {"offers": offers}
    offers_hurry(term)
    return {"offers": None, "jobs": jobs_to_show(term.thesaurus, "parents")}


def _next(request: Request) -> HttpResponse:
    return redirect("parents", request.thesaurus.slug)
