"""Editing, merging and deprecating a term."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from termsmith.web.access import Request, thesaurus_view
from termsmith.web.feedback import change_announce, redirect_back
from termsmith.web.forms import LANGUAGES, KeyField, KeysField, cleaned, posted, refusal_on
from termsmith.web.terms.edit_form import facts_seen, facts_wanted, form_context
from termsmith.web.terms.term import properties_of
from thesaurus.core.errors import TermsmithError
from thesaurus.editing.facts import LINKS, Fact, facts_of
from thesaurus.editing.retiring import term_deprecate, term_reinstate, terms_merge
from thesaurus.editing.terms import EditedError, namesake_find, term_amend, term_edit
from thesaurus.history import batches_about
from thesaurus.models import Change, Label, Term, Thesaurus
from thesaurus.people.models import Role


class DeprecationForm(forms.Form):
    replacements = KeysField(required=False)
    hand_over = forms.BooleanField(required=False)


class MergeForm(forms.Form):
    into = KeyField(required=False)


class RelinkForm(forms.Form):
    kind = forms.ChoiceField(choices=[(kind, kind) for kind in LINKS])
    other = KeyField()
    instead = KeyField(required=False)


@thesaurus_view(Role.CURATOR)
@never_cache
def edit(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    term = get_object_or_404(thesaurus.terms, pk=pk)
    context: dict[str, Any] = {"term": term, "languages": LANGUAGES}
    if request.method != "POST":
        facts = facts_of([pk])
        lacking = request.GET.getlist("language")[:1]
        blank = [Fact(pk, Label.Kind.PREFERRED, language=tag) for tag in lacking]
        return render(
            request, "editing/edit.html", context | form_context(term, facts, facts, blank)
        )
    seen = facts_seen(term, request.POST)
    wanted = facts_wanted(term, request.POST, seen)
    try:
        change = term_edit(term=term, seen=seen, wanted=wanted, by=request.user)
    except EditedError as clash:
        seen, wanted = clash.current, clash.merged
        context |= {"clash": clash, "latest": batches_about(term).exclude(change=None).first()}
    except TermsmithError as error:
        context["error"] = error
    else:
        response = _done(request, change, term)
        if namesake := namesake_find(term, wanted - seen):
            _namesake_announce(request, term, namesake)
        return response
    return render(request, "editing/edit.html", context | form_context(term, seen, wanted))


@thesaurus_view(Role.CURATOR)
def deprecate(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    term = get_object_or_404(thesaurus.terms, pk=pk)
    form = DeprecationForm(**posted(request))
    replacements = term.replaced_by.all()
    if form.is_bound:
        wanted = cleaned(form)
        with refusal_on(form):
            return _done(request, term_deprecate(term=term, by=request.user, **wanted), term)
        replacements = thesaurus.terms.filter(pk__in=wanted["replacements"])
    context = {
        "term": term,
        "form": form,
        "replacements": replacements,
        "narrower": term.narrower.count(),
        "related": term.related.count(),
    }
    return render(request, "editing/deprecate.html", context)


@thesaurus_view(Role.CURATOR)
@require_POST
def reinstate(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    term = get_object_or_404(thesaurus.terms, pk=pk)
    return _done(request, term_reinstate(term=term, by=request.user), term)


@thesaurus_view(Role.CURATOR)
def merge(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    """Shows the two terms side by side, once `into` is chosen."""
    term = get_object_or_404(thesaurus.terms, pk=pk)
    key = cleaned(MergeForm(request.GET))["into"]
    into = get_object_or_404(thesaurus.terms, pk=key) if key else None
    if into and request.method == "POST":
        return _done(request, terms_merge(duplicate=term, into=into, by=request.user), into)
    sides = [properties_of(side) for side in (term, into) if side]
    return render(request, "editing/merge.html", {"term": term, "into": into, "sides": sides})


@thesaurus_view(Role.CURATOR)
@require_POST
def relink(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    """Remove one link, or point it at another term instead."""
    term, data = get_object_or_404(thesaurus.terms, pk=pk), cleaned(RelinkForm(request.POST))
    link = Fact(pk, data["kind"], other=data["other"])
    add = [link._replace(other=data["instead"])] if data["instead"] else []
    change_announce(request, term_amend(term=term, remove=[link], add=add, by=request.user))
    return redirect_back(request)


def _namesake_announce(request: Request, term: Term, namesake: Label) -> None:
    query = {"into": namesake.term_id}
    url = reverse("term-merge", args=[request.thesaurus.slug, term.pk], query=query)
    text = 'Another term is also called “{}”. <a href="{}">Compare and merge</a>'
    messages.warning(request, format_html(text, namesake, url))


def _done(request: Request, change: Change | None, term: Term) -> HttpResponse:
    """Go to the term, or back to the list that `next` names."""
    change_announce(request, change)
    back = request.GET.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_ours else term)
