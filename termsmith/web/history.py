"""Who decided what, and undoing it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from termsmith.web.access import Request, thesaurus_view
from termsmith.web.feedback import counted, redirect_back
from thesaurus.decisions import Undone, batch_undo
from thesaurus.models import Batch, Decision, Thesaurus
from thesaurus.people.models import Role

PAGE_SIZE = 50


@dataclass(frozen=True)
class Described:
    batch: Batch
    decision: Decision | None  # if it holds just one

    @property
    def can_undo(self) -> bool:
        return not self.batch.undoes_id and not hasattr(self.batch, "undone_by")


def batches_described(
    batches: QuerySet[Batch], *, limit: int, skip: int = 0
) -> Sequence[Described]:
    """The newest first."""
    newest = batches.exclude(size=0).select_related("by", "undone_by").order_by("-pk")
    shown = list(newest[skip : skip + limit])
    decisions = Decision.objects.filter(batch__in=[batch for batch in shown if batch.size == 1])
    decisions = decisions.select_related("term", "synonym_of").prefetch_related("domains")
    single = {decision.batch_id: decision for decision in decisions}
    return [Described(batch, single.get(batch.pk)) for batch in shown]


@thesaurus_view(Role.VIEWER)
def history(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    batches = thesaurus.batches.exclude(size=0).order_by("-pk")
    page = Paginator(batches, PAGE_SIZE).get_page(request.GET.get("page"))
    described = batches_described(batches, limit=PAGE_SIZE, skip=(page.number - 1) * PAGE_SIZE)
    return render(request, "history/history.html", {"page": page, "batches": described})


@thesaurus_view(Role.CURATOR)
@require_POST
def undo(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    undo_announced(request, get_object_or_404(thesaurus.batches, pk=pk))
    return redirect_back(request)


def undo_announced(request: Request, batch: Batch) -> Undone:
    undone = batch_undo(batch=batch, by=request.user)
    text = f"Undone for {counted(len(undone.terms))}."
    if kept := undone.kept:
        names = ", ".join(f"“{term}”" for term in kept[:10])
        more = f" and {len(kept) - 10:,} more" if len(kept) > 10 else ""
        text += f" Changed since, and so left alone: {names}{more}."
    messages.add_message(request, messages.WARNING if kept else messages.SUCCESS, text)
    return undone
