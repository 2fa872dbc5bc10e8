"""The endpoints. They know a client by the token in the address, and never by a cookie."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt

from classifier.reconciliation.candidates import Query, candidates_find
from classifier.reconciliation.properties import properties_list, property_title, values_of
from termsmith.address import address_for
from termsmith.reconcile import replies
from termsmith.reconcile.requests import (
    ANY_TERM,
    TooLargeError,
    extension_read,
    keys_read,
    queries_read,
    text_read,
)
from thesaurus.core.errors import InputError
from thesaurus.core.language import fold
from thesaurus.core.limits import LABEL_LIMIT
from thesaurus.exchange.vocabularies import terms_published
from thesaurus.models import Thesaurus
from thesaurus.people.credentials import thesaurus_to_reconcile
from thesaurus.search import terms_search

View = Callable[..., HttpResponse]

SUGGESTIONS = 20
PREVIEWED = ("replacedBy", "domain", "broader", "altLabel", "definition", "scopeNote")
HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "GET, POST, OPTIONS",
    "Access-Control-Allow-Headers": "*",
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    # Unlike the pages, a preview is framed by another site.
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; base-uri 'none'",
}


def endpoint(view: View) -> View:
    """Hands the view the thesaurus that the token was made for."""

    def answer(request: HttpRequest, slug: str, secret: str, **arguments: Any) -> HttpResponse:
        if request.method == "OPTIONS":
            return HttpResponse(status=204)
        if not (thesaurus := thesaurus_to_reconcile(slug=slug, secret=secret)):
            return _error("This address holds no valid token for this thesaurus.", 401)
        try:
            return view(request, thesaurus, **arguments)
        except InputError as error:
            return _error(str(error), 413 if isinstance(error, TooLargeError) else 400)

    @wraps(view)
    def with_headers(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = answer(request, **arguments)
        for name, value in HEADERS.items():
            response[name] = value
        return response

    return login_not_required(csrf_exempt(with_headers))


@endpoint
def service(request: HttpRequest, thesaurus: Thesaurus) -> HttpResponse:
    given = request.GET.dict() | request.POST.dict()
    if "queries" in given:
        return JsonResponse(replies.results(thesaurus, queries_read(str(given["queries"]))))
    if "extend" in given:
        return JsonResponse(replies.extension(thesaurus, *extension_read(str(given["extend"]))))
    if request.method == "POST":
        raise InputError("Send a form with the field “queries” or “extend”.")
    manifest = replies.manifest(
        thesaurus,
        service_url=address_for(request, escape_uri_path(request.path)).rstrip("/"),
        terms_url=address_for(request, reverse("terms", args=[thesaurus.slug])),
    )
    return JsonResponse(manifest)


@endpoint
def suggest_entity(request: HttpRequest, thesaurus: Thesaurus) -> HttpResponse:
    """The terms whose labels hold what was typed or, failing that, resemble it."""
    prefix, page = _typed(request)
    holding = terms_search(thesaurus, terms_published(thesaurus), prefix)
    names = dict(holding.values_list("pk", "label")[page]) if prefix else {}
    if not names and not page.start:
        [near] = candidates_find(thesaurus, [Query(prefix, SUGGESTIONS)])
        names = {candidate.key: candidate.name for candidate in near}
    described = replies.descriptions(thesaurus, list(names))
    found = [{"id": str(k), "name": name, "description": described[k]} for k, name in names.items()]
    return JsonResponse({"result": found})


@endpoint
def suggest_type(request: HttpRequest, thesaurus: Thesaurus) -> HttpResponse:
    return _suggest(request, [replies.TERM_TYPE, *replies.types_of(thesaurus).values()])


@endpoint
def suggest_property(request: HttpRequest, thesaurus: Thesaurus) -> HttpResponse:
    return _suggest(request, _properties(thesaurus))


@endpoint
def propose_properties(request: HttpRequest, thesaurus: Thesaurus) -> HttpResponse:
    limit = _number(request, "limit")
    offered = _properties(thesaurus)[:limit]
    return JsonResponse({"type": request.GET.get("type", ANY_TERM), "properties": offered})


@xframe_options_exempt
@endpoint
def preview(request: HttpRequest, thesaurus: Thesaurus, id: str) -> HttpResponse:
    term = terms_published(thesaurus).filter(pk__in=keys_read([id])).first()
    rows = term and {
        property_title(name): values_of(thesaurus, name, [term.pk])[term.pk] for name in PREVIEWED
    }
    page = render_to_string("reconcile/preview.html", {"term": term, "rows": rows})
    return HttpResponse(page, status=200 if term else 404)


def _suggest(request: HttpRequest, offered: Iterable[replies.Json]) -> HttpResponse:
    prefix, page = _typed(request)
    found = [one for one in offered if prefix in fold(one["name"]) or prefix == fold(one["id"])]
    return JsonResponse({"result": found[page]})


def _typed(request: HttpRequest) -> tuple[str, slice]:
    skipped = _number(request, "cursor") or 0
    prefix = fold(text_read(request.GET.get("prefix", ""))[:LABEL_LIMIT])
    return prefix, slice(skipped, skipped + SUGGESTIONS)


def _number(request: HttpRequest, name: str) -> int | None:
    field = forms.IntegerField(required=False, min_value=0, max_value=2**31)
    try:
        return field.clean(request.GET.get(name))
    except forms.ValidationError as error:
        raise InputError(f"“{name}”: {error.messages[0]}") from error


def _properties(thesaurus: Thesaurus) -> list[replies.Json]:
    return [{"id": name, "name": title} for name, title in properties_list(thesaurus).items()]


def _error(message: str, status: int) -> HttpResponse:
    return JsonResponse({"status": "error", "message": message}, status=status)
