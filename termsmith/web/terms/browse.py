"""The tree and the search beside a term's page."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from termsmith.web.access import Request, thesaurus_view
from termsmith.web.forms import KeyField, cleaned
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role
from thesaurus.search import hits_find
from thesaurus.tree import branch_read

HITS = 20


class BranchForm(forms.Form):
    parent = KeyField(required=False)
    after = KeyField(required=False)
    before = KeyField(required=False)


class SearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=500)


@thesaurus_view(Role.VIEWER)
def browse(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    return render(request, "browse/browse.html", {"tree": branch_read(thesaurus)})


@thesaurus_view(Role.VIEWER)
def branch(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    wanted = cleaned(BranchForm(request.GET))
    parent = wanted.pop("parent")
    edge = {side: get_object_or_404(thesaurus.terms, pk=key) for side, key in wanted.items() if key}
    context = {"branch": branch_read(thesaurus, parent, **edge)}
    return render(request, "browse/_branch.html", context)


@thesaurus_view(Role.VIEWER)
def search(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    query = cleaned(SearchForm(request.GET))["q"]
    hits = hits_find(thesaurus, query, limit=HITS + 1)
    context = {"query": query, "hits": hits[:HITS], "has_more": len(hits) > HITS}
    return render(request, "browse/_hits.html", context)
