"""What the REST_FRAMEWORK setting names: tokens, the rate limit, JSON, and errors."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.http import Http404, HttpResponse
from rest_framework import exceptions, parsers
from rest_framework.authentication import BaseAuthentication
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.throttling import UserRateThrottle

from termsmith.api.errors import error_response
from thesaurus.core.errors import ConflictError, TermsmithError
from thesaurus.people.credentials import token_find
from thesaurus.people.models import Token

FAULTS_NAMED = 100


class BearerAuthentication(BaseAuthentication):
    """The only way in. No cookie counts, so no other site can forge a request."""

    def authenticate(self, request: Request) -> tuple[User, Token]:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise exceptions.NotAuthenticated("Send the header “Authorization: Bearer TOKEN”.")
        if not (token := token_find(secret.strip())):
            raise exceptions.AuthenticationFailed("That token is unknown, or has been revoked.")
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class PersonThrottle(UserRateThrottle):
    def get_rate(self) -> str:
        return f"{settings.API_REQUESTS_PER_MINUTE}/minute"


class JSONParser(parsers.JSONParser):
    def parse(self, *arguments: Any, **options: Any) -> Any:
        try:
            return super().parse(*arguments, **options)
        except RecursionError:
            raise exceptions.ParseError("The JSON is nested too deeply.") from None


class AnyAccept(DefaultContentNegotiation):
    """The address alone chooses the format, so `Accept: text/turtle` cannot fail an export."""

    def select_renderer(self, request: Request, renderers: list[Any], *suffix: Any) -> Any:
        return renderers[0], renderers[0].media_type


def exception_answer(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    match error:
        case exceptions.ValidationError():
            faults = dict(islice(_faults(error.detail), FAULTS_NAMED))
            where, fault = next(iter(faults.items()))
            faults.pop("", None)
            return error_response(400, f"{where}: {fault}" if where else fault, faults)
        case exceptions.APIException():
            response = error_response(error.status_code, str(error.detail))
            if challenge := getattr(error, "auth_header", None):
                response["WWW-Authenticate"] = challenge
            if wait := getattr(error, "wait", None):
                response["Retry-After"] = math.ceil(wait)
            return response
        case Http404():
            return error_response(404, "That does not exist, or you have no role in it.")
        case PermissionDenied():
            return error_response(403, str(error))
        case RequestDataTooBig():
            limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
            return error_response(413, f"The body is too large: the limit is {limit} MB.")
        case TermsmithError():
            return error_response(409 if isinstance(error, ConflictError) else 422, str(error))
    return None


def _faults(detail: Any, path: str = "") -> Iterator[tuple[str, str]]:
    """DRF's nested messages, each under a path such as `terms.3.description`."""
    if isinstance(detail, list) and detail and all(isinstance(part, str) for part in detail):
        yield path, " ".join(detail)
        return
    for name, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        below = path if name == "non_field_errors" else f"{path}.{name}".lstrip(".")
        yield from _faults([inner] if isinstance(inner, str) else inner, below)
