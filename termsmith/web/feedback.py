"""Telling people what happened."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponseRedirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from thesaurus.models import Batch


def counted(count: int, noun: str = "term") -> str:
    return f"{count:,} {noun}{pluralize(count)}"


def batch_announce(request: HttpRequest, batch: Batch, text: str) -> None:
    """A message with an undo button, whose address travels as the message's extra tag."""
    undo = reverse("undo", args=[batch.thesaurus.slug, batch.pk]) if batch.size else ""
    messages.success(request, text, extra_tags=undo)


def redirect_back(request: HttpRequest) -> HttpResponseRedirect:
    referrer = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(referrer, {request.get_host()})
    return HttpResponseRedirect(referrer if is_ours else reverse("home"))
