from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from termsmith.web.access import Request
from termsmith.web.feedback import redirect_back
from thesaurus.core.errors import TermsmithError

Handler = Callable[[HttpRequest], HttpResponseBase]

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def nul_refusal(get_response: Handler) -> Handler:
    """PostgreSQL cannot even look for a NUL. Forms refuse one, but an address passes no form."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise BadRequest("The address holds a NUL character.")
        return get_response(request)

    return middleware


class SignInMiddleware(LoginRequiredMiddleware):
    def handle_no_permission(self, request: Any, view_func: Any) -> Any:
        if request.htmx:  # or the sign-in page would be swapped into a corner of this one
            return HttpResponseClientRefresh()
        return super().handle_no_permission(request, view_func)


class RefusalMiddleware(MiddlewareMixin):
    """Shows a service's refusal on the page that it came from."""

    def process_exception(self, request: Request, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, TermsmithError):
            return None
        if request.htmx:  # static/js/feedback.js shows the text
            return HttpResponse(
                str(exception), content_type="text/plain; charset=utf-8", status=400
            )
        if request.method == "POST":
            messages.error(request, str(exception))
            return redirect_back(request)
        return render(request, "400.html", {"exception": exception}, status=400)
