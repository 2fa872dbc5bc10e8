"""Who decided or changed what, and undoing it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from termsmith.web.access import Request, role_require, thesaurus_view
from termsmith.web.downloads import download
from termsmith.web.feedback import batch_announce, counted, redirect_back
from termsmith.web.forms import KeyField, cleaned
from thesaurus.core.tables.writer import csv_write
from thesaurus.decisions import Undone, batch_redo
from thesaurus.editing.undoing import role_to_undo, step_undo
from thesaurus.history import batches_about, batches_since, history_rows, steps_of
from thesaurus.models import Batch, Change, Edit, Thesaurus
from thesaurus.people.models import Role

PAGE_SIZE = 50


class HistoryFilter(forms.Form):
    since = forms.DateField(required=False)
    who = forms.CharField(required=False, max_length=150)
    only = forms.ChoiceField(required=False, choices=[(k, k) for k in ("edits", "decisions")])
    term = KeyField(required=False)

    def batches(self, thesaurus: Thesaurus) -> QuerySet[Batch]:
        wanted = cleaned(self)
        batches = batches_since(thesaurus, wanted["since"])
        if wanted["who"]:
            batches = batches.filter(by__username=wanted["who"])
        if wanted["only"] == "edits":
            batches = batches.exclude(change=None)
        if wanted["only"] == "decisions":
            batches = batches.exclude(size=0)
        if wanted["term"]:
            batches &= batches_about(get_object_or_404(thesaurus.terms, pk=wanted["term"]))
        return batches


@thesaurus_view(Role.VIEWER)
def history(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    filters = HistoryFilter(request.GET)
    batches = filters.batches(thesaurus)
    page = Paginator(batches, PAGE_SIZE).get_page(request.GET.get("page"))
    people = thesaurus.batches.exclude(by=None).values_list("by__username", flat=True)
    context = {
        "page": page,
        "steps": steps_of(batches[_span(page)]),
        "wanted": filters.cleaned_data,
        "term": thesaurus.terms.filter(pk=filters.cleaned_data["term"]).first(),
        "people": people.order_by("by__username").distinct(),
    }
    return render(request, "history/history.html", context)


@thesaurus_view(Role.VIEWER)
def export(request: Request, thesaurus: Thesaurus) -> FileResponse:
    rows = history_rows(thesaurus, HistoryFilter(request.GET).batches(thesaurus))
    return download(
        lambda file: csv_write(file, rows), name=f"{thesaurus} changes", extension="csv"
    )


@thesaurus_view(Role.VIEWER)
def step(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    """All that one step did."""
    batch = get_object_or_404(thesaurus.batches, pk=pk)
    edits = Edit.objects.filter(change=pk).select_related("term")
    decisions = batch.decisions.select_related("term", "synonym_of").prefetch_related("domains")
    rows = max(edits.count(), batch.size)
    page = Paginator(range(rows), 4 * PAGE_SIZE).get_page(request.GET.get("page"))
    shown = _span(page)
    context = {
        "step": steps_of(thesaurus.batches.filter(pk=pk))[0],
        "page": page,
        "edits": edits[shown],
        "decisions": decisions.order_by("pk")[shown],
    }
    return render(request, "history/step.html", context)


@thesaurus_view(Role.CURATOR)
@require_POST
def undo(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    undo_announced(request, get_object_or_404(thesaurus.batches, pk=pk))
    return redirect_back(request)


@thesaurus_view(Role.CURATOR)
@require_POST
def redo(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    batch = get_object_or_404(thesaurus.batches, pk=pk, change=None)
    role_require(request.role, role_to_undo(batch))
    again = batch_redo(batch=batch, by=request.user)
    batch_announce(request, again, f"Decided {counted(again.size)} as before.")
    return redirect_back(request)


def undo_announced(request: Request, batch: Batch) -> Undone:
    role_require(request.role, role_to_undo(batch))
    change = Change.objects.filter(batch=batch).first()
    undone = step_undo(batch=batch, by=request.user)
    text = f"Undone. {change}." if change else f"Undone for {counted(len(undone.terms))}."
    if kept := undone.kept:
        names = ", ".join(f"“{term}”" for term in kept[:10])
        more = f" and {len(kept) - 10:,} more" if len(kept) > 10 else ""
        text += f" Changed since, and so left alone: {names}{more}."
    messages.add_message(request, messages.WARNING if kept else messages.SUCCESS, text)
    return undone


def _span(page: "Page[Any]") -> slice:
    return slice(max(page.start_index() - 1, 0), page.end_index())
