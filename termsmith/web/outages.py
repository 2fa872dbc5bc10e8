"""Answers for requests that the database cannot serve."""

import sys

from django.db import DataError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.views import defaults

INTERRUPTED = (
    "The database did not answer, so that may not have been saved. "
    "Your earlier work is safe. Try again in a moment."
)
UNSTORABLE = "The database cannot take that: a value is too long, or holds a NUL character."


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the exception, whichever layer raised it."""
    error = sys.exception()
    plain = "text/plain; charset=utf-8"  # static/js/feedback.js shows it, and keeps the form
    if isinstance(error, OperationalError | InterfaceError):
        return HttpResponse(INTERRUPTED, plain, status=503, headers={"Retry-After": "5"})
    if isinstance(error, DataError) or (isinstance(error, ValueError) and "NUL" in str(error)):
        return HttpResponse(UNSTORABLE, plain, status=400)
    return defaults.server_error(request)
