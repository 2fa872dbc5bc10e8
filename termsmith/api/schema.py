"""The OpenAPI description, and the page that shows it. Neither holds data, so both are public."""

from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from drf_spectacular.extensions import (
    OpenApiAuthenticationExtension,
    OpenApiSerializerExtension,
    OpenApiSerializerFieldExtension,
)
from drf_spectacular.generators import SchemaGenerator

from termsmith.api.errors import error_response
from termsmith.api.fields import Input, TermInput, Text
from termsmith.api.policies import BearerAuthentication


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class StrictInputs(OpenApiSerializerExtension):
    target_class = Input
    match_subclasses = True

    def map_serializer(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        shape = auto_schema._map_serializer(self.target, direction, bypass_extensions=True)
        shape["additionalProperties"] = False
        if isinstance(self.target, TermInput):
            return {"oneOf": [shape, shape["properties"]["term"]]}
        return shape


class TextRules(OpenApiSerializerFieldExtension):
    """DRF refuses NUL, and takes white space alone for blank."""

    target_class = Text

    def map_serializer_field(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        shape = auto_schema._map_serializer_field(self.target, direction, bypass_extensions=True)
        visible = "" if self.target.allow_blank else r"[^\x00\x1c-\x1f\x85\s][^\x00]*"
        # Without an example, the page would make one up from the pattern.
        return shape | {
            "pattern": rf"^[^\x00]*{visible}$",
            "examples": [shape.get("default") or "text"],
        }


@cache
def _description() -> dict[str, Any]:
    return SchemaGenerator().get_schema(public=True)


@login_not_required
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_description())


@login_not_required
@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")


@login_not_required
@csrf_exempt
def unknown(request: HttpRequest) -> HttpResponse:
    """Django would redirect to add a missing slash, and clients follow that with a GET."""
    hint = "See /api/docs/." if request.path.endswith("/") else "Addresses end with a slash."
    return error_response(404, f"The API has no such address. {hint}")
