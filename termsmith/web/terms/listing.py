"""The list of terms, and deciding many at once."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from classifier.review.deciding import accepted_approve, terms_decide
from classifier.standing import placements
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.feedback import batch_announce, counted, redirect_back
from termsmith.web.forms import KeysField, cleaned
from termsmith.web.terms.decisions import VerdictForm
from termsmith.web.terms.filters import TermFilter
from thesaurus.exchange.vocabularies import terms_published
from thesaurus.models import Batch, Term, Thesaurus
from thesaurus.people.models import Role
from thesaurus.search import labels_matched

PAGE_SIZE = 50


class SelectionForm(VerdictForm):
    """The ticked `terms`, or `everything` that the query string's filters match."""

    terms = KeysField(required=False)
    everything = forms.BooleanField(required=False)
    drawn_at = forms.DateTimeField(required=False)
    at_most = forms.IntegerField(required=False, min_value=0)

    def selection(self, request: Request) -> QuerySet[Term]:
        data = cleaned(self)
        if data["everything"]:
            return TermFilter(request.thesaurus, request.GET).terms()
        return request.thesaurus.terms.filter(pk__in=data["terms"])

    def spared(self, request: Request) -> Q:
        """Terms that the person cannot have meant, having seen neither them nor their decision."""
        data, spared = cleaned(self), Q()
        if data["everything"] and not request.GET.get("state"):
            spared |= ~Term.in_use()
        if data["drawn_at"]:
            spared |= Q(decision__batch__at__gt=data["drawn_at"])
        return spared


@thesaurus_view(Role.VIEWER)
@never_cache  # or Back would show a form whose token is spent
def terms(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    filters = TermFilter(thesaurus, request.GET)
    keys = filters.terms().values_list("pk", flat=True)
    query = filters.cleaned_data["q"]
    # A search reads every label, so it is run once, and not again to count its results.
    page = Paginator(list(keys) if query else keys, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "filters": filters,
        "page": page,
        "matched": query and labels_matched(page.object_list, query).items(),
        "placements": list(placements(thesaurus, page.object_list)),
        "domains": thesaurus.domains.all(),
    }
    return render(request, "terms/_results.html" if request.htmx else "terms/terms.html", context)


@thesaurus_view(Role.CURATOR)
@require_POST
def decide_many(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    form = SelectionForm(request.POST)
    selection = form.selection(request)
    selected = selection.count()
    keys = selection.exclude(form.spared(request)).values_list("pk", flat=True)
    verdict = form.verdict()
    is_rejection = verdict.state == Term.State.REJECTED
    leaving = terms_published(thesaurus).filter(pk__in=keys).count() if is_rejection else 0
    batch = terms_decide(
        thesaurus=thesaurus,
        verdicts=dict.fromkeys(keys, verdict),
        by=request.user,
        origin=Batch.Origin.EDIT,
        token=form.cleaned_data["token"],
    )
    batch_announce(
        request, batch, f"{counted(batch.size)}: {batch.decisions.first() or 'no change'}"
    )
    if leaving:
        messages.warning(request, f"That took {counted(leaving)} out of the SKOS export.")
    if (left := selected - batch.size) > 0:
        why = "out of use, or decided after the page had loaded"
        messages.warning(request, f"Left alone: {counted(left)} {why}.")
    return redirect_back(request)


@thesaurus_view(Role.CURATOR)
@require_POST
def approve(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    form = SelectionForm(request.POST)
    batch = accepted_approve(
        thesaurus=thesaurus,
        terms=form.selection(request),
        by=request.user,
        token=form.cleaned_data["token"],
        at_most=form.cleaned_data["at_most"],
    )
    batch_announce(request, batch, f"Approved {counted(batch.size)} that the model had accepted.")
    return redirect_back(request)
