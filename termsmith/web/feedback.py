"""Telling people what happened."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponseRedirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from thesaurus.decisions import WITH_DOMAINS
from thesaurus.models import Batch, Change


def counted(count: int, noun: str = "term") -> str:
    return f"{count:,} {noun}{pluralize(count)}"


def batch_announce(request: HttpRequest, batch: Batch, text: str) -> None:
    """A message with an undo button, whose address travels as the message's extra tag."""
    messages.success(request, text, extra_tags=_undo_url(batch) if batch.size else "")


def change_announce(request: HttpRequest, change: Change | None) -> None:
    if not change:
        messages.success(request, "There was nothing to change.")
        return
    moved = change.batch.decisions.filter(state__in=WITH_DOMAINS).count()
    also = f" The domains of {counted(moved)} changed with it." if moved else ""
    messages.success(request, f"{change}.{also}", extra_tags=_undo_url(change.batch))


def _undo_url(batch: Batch) -> str:
    return reverse("undo", args=[batch.thesaurus.slug, batch.pk])


def redirect_back(request: HttpRequest) -> HttpResponseRedirect:
    referrer = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(referrer, {request.get_host()})
    return HttpResponseRedirect(referrer if is_ours else reverse("home"))
