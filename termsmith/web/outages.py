"""Answers for requests that the database cannot serve."""

import sys

from django.core.exceptions import BadRequest
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views import defaults

from termsmith.web.middleware import Handler

INTERRUPTED = (
    "The database did not answer, so that may not have been saved. "
    "Your earlier work is safe. Try again in a moment."
)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the exception, whichever layer raised it."""
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        plain = "text/plain; charset=utf-8"  # static/js/feedback.js shows it, and keeps the form
        return HttpResponse(INTERRUPTED, plain, status=503, headers={"Retry-After": "5"})
    return defaults.server_error(request)


def nul_refusal(get_response: Handler) -> Handler:
    """PostgreSQL cannot even look for a NUL. Forms refuse one, but an address passes no form."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise BadRequest("The address holds a NUL character.")
        return get_response(request)

    return middleware
