"""The review queue, a screen of terms at a time."""

from dataclasses import replace

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from classifier.evidence.entities import entities_load
from classifier.review.screens import TICKED_FROM, is_likely, screen_confirm, screen_next, tabs_list
from classifier.setup import setup_of
from termsmith.web.access import Request, thesaurus_view
from termsmith.web.feedback import batch_announce, counted
from termsmith.web.forms import KeysField, cleaned
from termsmith.web.jobs import jobs_to_show
from termsmith.web.review.cards import queue_of, scope_of
from thesaurus.core.errors import ConflictError
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role


class ScreenForm(forms.Form):
    token = forms.UUIDField()
    shown = KeysField()
    ticked = KeysField(required=False)


@thesaurus_view(Role.CURATOR)
@never_cache
def screen(request: Request, thesaurus: Thesaurus) -> HttpResponse:
    """For the domain asked for, or else for the one that has the fewest examples."""
    jobs = jobs_to_show(thesaurus, "fetch", "search", "train")
    asked = queue_of(request)
    queue = replace(asked, domain=None)
    tabs = tabs_list(queue)
    tab = min(tabs, key=lambda tab: (tab.domain != asked.domain, tab.examples), default=None)
    shown = screen_next(queue=queue, domain=tab.domain, reviewer=request.user) if tab else []
    entities = entities_load(setup_of(thesaurus), [suggestion.pk for suggestion in shown])
    context = {
        "jobs": jobs,
        "queue": queue,
        "scope": scope_of(queue),
        "tabs": tabs,
        "tab": tab,
        "rows": [(suggestion, entities[suggestion.pk]) for suggestion in shown],
        "unlikely": {suggestion.pk for suggestion in shown if not is_likely(suggestion)},
        "ticked_from": TICKED_FROM,
        "is_finished": not shown and not queue.sizes()[queue.route],
    }
    return render(request, "review/screen.html", context)


@thesaurus_view(Role.CURATOR)
@require_POST
def confirm(request: Request, thesaurus: Thesaurus, pk: int) -> HttpResponse:
    if not (domain := thesaurus.domains.filter(pk=pk).first()):
        raise ConflictError("That domain has been deleted or merged. Nothing was recorded.")
    data = cleaned(ScreenForm(request.POST))
    batch = screen_confirm(domain=domain, by=request.user, **data)
    batch_announce(request, batch, f"{counted(batch.size)} confirmed in {domain}.")
    if (late := len(data["ticked"]) - batch.size) > 0:
        messages.warning(request, f"Someone else had just decided {counted(late)}; that stands.")
    return redirect(reverse("batch", args=[thesaurus.slug]) + scope_of(queue_of(request)))
