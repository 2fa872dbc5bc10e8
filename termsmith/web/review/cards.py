"""The review queue, one card at a time."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.cache import cache
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from classifier.core.entities import Route
from classifier.review.cards import card_for
from classifier.review.queue import REVIEWED, Queue, Turn, leases_take, term_skip, turn_next
from classifier.review.spot_checks import precision_measured
from classifier.setup import model_current
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.forms import KeyField, cleaned
from termsmith.web.history import undo_announced
from termsmith.web.jobs import jobs_to_show
from termsmith.web.terms.comments import flag_submit
from termsmith.web.terms.decisions import decision_announce, decision_submit, export_left
from thesaurus.decisions import StaleError
from thesaurus.history import steps_of
from thesaurus.models import Term, Thesaurus
from thesaurus.people.comments import flags_open
from thesaurus.people.models import Role

LONG_QUEUE = 10_000
POLL_SECONDS = 2


class QueueForm(forms.Form):
    route = forms.ChoiceField(choices=[(route, route) for route in Route], required=False)
    intake = KeyField(required=False)
    domain = KeyField(required=False)
    term = KeyField(required=False)  # show this one first


def queue_of(request: Request) -> Queue:
    thesaurus, wanted = request.thesaurus, cleaned(QueueForm(request.GET))
    return Queue(
        thesaurus,
        Route(wanted["route"] or Route.REVIEW),
        wanted["intake"] and get_object_or_404(thesaurus.intakes, pk=wanted["intake"]),
        thesaurus.domains.filter(pk=wanted["domain"]).first(),  # it may have been deleted since
    )


def scope_of(queue: Queue, **more: Any) -> str:
    """The query string that names a queue."""
    intake, domain = queue.intake and queue.intake.pk, queue.domain and queue.domain.pk
    fields = {"route": queue.route, "intake": intake, "domain": domain} | more
    return "?" + urlencode({name: value for name, value in fields.items() if value})


@thesaurus_view(Role.CURATOR)
@never_cache
def review(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    queue = queue_of(request)
    needs_cards = {"route", "term"} & set(request.GET) or queue.flags(request.user).exists()
    if not needs_cards and not thesaurus.terms.filter(state=Term.State.ASSIGNED).exists():
        # Confirming screens of easy terms is the quickest way to the first examples.
        return redirect(reverse("batch", args=[thesaurus.slug]) + scope_of(queue))
    key = cleaned(QueueForm(request.GET))["term"]
    return _desk(request, queue, key and get_object_or_404(thesaurus.terms, pk=key))


@thesaurus_view(Role.CURATOR)
@require_POST
def decide(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    queue = queue_of(request)
    term = get_object_or_404(thesaurus.terms, pk=pk)
    try:
        batch = decision_submit(request, term)
    except StaleError as error:
        return _desk(request, queue, error.term, notice=str(error))
    if export_left(term, batch):  # other decisions only join the list beside the card
        decision_announce(request, term, batch)
    return _next(request, queue)


@thesaurus_view(Role.CURATOR)
@require_POST
def skip(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    term_skip(term=get_object_or_404(thesaurus.terms, pk=pk), reviewer=request.user)
    return _next(request, queue_of(request))


@thesaurus_view(Role.CURATOR)
@require_POST
def flag(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    term = get_object_or_404(thesaurus.terms, pk=pk)
    flag_submit(request, term)
    messages.success(request, f"“{term}” goes to someone else.")
    return _next(request, queue_of(request))


@thesaurus_view(Role.CURATOR)
@require_POST
def undo(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    undone = undo_announced(request, get_object_or_404(thesaurus.batches, pk=pk))
    again = thesaurus.terms.get(pk=undone.terms[0]) if len(undone.terms) == 1 else None
    return _next(request, queue_of(request), again)


@thesaurus_view(Role.CURATOR)
def progress(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    """Counting takes longer than a card does, so the page asks for it separately."""
    queue = queue_of(request)
    flagged = queue.flags(request.user).values("term").order_by().distinct()
    waiting, accepted = _counts_shared(queue)
    context = {
        "jobs": jobs_to_show(thesaurus, "fetch", "search", "train"),
        "queue": queue,
        "scope": scope_of(queue),
        "waiting": waiting + flagged.count(),
        "accepted": accepted,
        "model": model_current(thesaurus),
        "precision": precision_measured(thesaurus),
    }
    return render(request, "review/_progress.html", context)


def _counts_shared(queue: Queue) -> tuple[int, int]:
    """To review, and accepted. A long queue is counted once for all the pages that poll it."""
    key = f"queue/{queue.thesaurus.pk}{scope_of(queue)}"
    if not (counts := cache.get(key)):
        sizes = queue.sizes()
        counts = sizes[Route.REVIEW].total(), sizes[Route.ACCEPT].total()
        if sum(counts) >= LONG_QUEUE:
            cache.set(key, counts, POLL_SECONDS)
    return counts


def _next(request: Request, queue: Queue, term: Term | None = None) -> HttpResponse:
    if request.htmx:
        return _desk(request, queue, term)
    url = reverse("review", args=[queue.thesaurus.slug])
    return redirect(url + scope_of(queue, term=term and term.pk))


def _desk(request: Request, queue: Queue, term: Term | None, notice: str = "") -> HttpResponse:
    thesaurus, reviewer = queue.thesaurus, request.user
    # Before the queue, which they may fill.
    jobs = jobs_to_show(thesaurus, "fetch", "search", "train")
    if term:
        leases_take(thesaurus=thesaurus, keys=[term.pk], reviewer=reviewer)
    turn = Turn(term) if term else turn_next(queue=queue, reviewer=reviewer)
    own = thesaurus.batches.filter(by=reviewer, origin__in=REVIEWED, undone_by=None)
    context = {
        "queue": queue,
        "scope": scope_of(queue),
        "turn": turn,
        "card": turn and card_for(turn.term),
        "notice": notice,
        "jobs": jobs,
        "recent": steps_of(own.exclude(size=0).order_by("-pk")[:10]),
        "domains": thesaurus.domains.all(),
    }
    if not turn:
        sizes = queue.sizes()
        context |= {
            "reviewed": sum(own.values_list("size", flat=True)),
            "flagged": flags_open(thesaurus).values("term").distinct().count(),
            "held": bool(sizes[queue.route]),
            "accepted": sizes[Route.ACCEPT].total(),
            "out_of_topic": sizes[Route.OUT_OF_TOPIC].total(),
        }
    return render(request, "review/_swap.html" if request.htmx else "review/review.html", context)
