"""The intakes, each one's report, and withdrawing one."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from classifier.counts import standings_count
from classifier.evidence.web.status import web_statuses
from classifier.setup import setup_of
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.feedback import counted
from termsmith.web.jobs import jobs_to_show
from thesaurus.intakes.withdraw import intake_withdraw, terms_removable
from thesaurus.models import IntakeRow, Thesaurus
from thesaurus.people.models import Role


@thesaurus_view(Role.VIEWER)
def intakes(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    intakes = thesaurus.intakes.select_related("by")
    page = Paginator(intakes, 25).get_page(request.GET.get("page"))
    rows = [(intake, standings_count(intake.listed_terms)) for intake in page]
    return render(request, "intakes/intakes.html", {"page": page, "rows": rows})


@thesaurus_view(Role.VIEWER)
def intake(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    intake = get_object_or_404(thesaurus.intakes, pk=pk)
    jobs = jobs_to_show(thesaurus, "match", "fetch", "search", "train")
    tally = dict(intake.rows.values_list("outcome").annotate(Count("pk")))
    outcomes = [(outcome, tally.get(outcome, 0)) for outcome in IntakeRow.Outcome]
    # What went wrong is what a curator needs to see first.
    default = next((outcome for outcome, count in reversed(outcomes) if count), "")
    asked = request.GET.get("outcome", "")
    shown = asked if asked in IntakeRow.Outcome.values else default
    rows = intake.rows.filter(outcome=shown).select_related("term").order_by("line")
    context = {
        "intake": intake,
        "jobs": jobs,
        "web_statuses": web_statuses(setup_of(thesaurus)),
        "counts": standings_count(intake.listed_terms),
        "outcomes": outcomes,
        "shown": shown,
        "page": Paginator(rows, 50).get_page(request.GET.get("page")),
    }
    return render(request, "intakes/intake.html", context)


@thesaurus_view(Role.CURATOR)
def withdraw(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    intake = get_object_or_404(thesaurus.intakes, pk=pk)
    if request.method == "POST":
        withdrawal = intake_withdraw(intake=intake, by=request.user)
        removed, kept = counted(withdrawal.removed), counted(withdrawal.kept)
        messages.success(request, f"Withdrew {intake}: {removed} removed, {kept} kept.")
        return redirect("intakes", thesaurus.slug)
    removable = terms_removable(intake).count()
    context = {"intake": intake, "removable": removable, "kept": intake.terms.count() - removable}
    return render(request, "intakes/withdraw.html", context)
