"""What every operation shares: its access check, its validated input, and its description."""

import uuid
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.exceptions import UnsupportedMediaType, ValidationError

from termsmith.api.fields import Error, Input
from termsmith.web import access
from thesaurus.people.models import Role, Token
from thesaurus.people.roles import role_of

JSON, FORM = "application/json", "multipart/form-data"
IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Any text of your own. A request that repeats it is not carried out again.",
)
_KEYS = uuid.UUID("8c0b6f5e-4c1d-4f57-9d0b-6a1f3e2b7c94")
_ERRORS = OpenApiResponse(Error, "Every error has this shape.")

Handler = Callable[..., HttpResponseBase]


class Request(access.Request):
    """DRF's request, as `operation` leaves it."""

    auth: Token
    data: Any
    stream: object
    query: dict[str, Any]
    given: dict[str, Any]  # the body


def operation(
    name: str,
    needed: Role | None,
    responses: Mapping[Any, Any],
    *,
    query: type[Input] = Input,
    body: type[Input] | None = None,
    form: type[Input] | None = None,
    example: object = None,
    changes: bool = True,
    keyed: bool = False,
) -> Callable[[Handler], Handler]:
    """`needed` is a role in the URL's thesaurus, which the handler is given, or else in them all.

    Any method but GET is closed to read-only tokens, unless it `changes` nothing.
    """
    bodies = {kind: shape for kind, shape in ((JSON, body), (FORM, form)) if shape}

    def decorate(handler: Handler) -> Handler:
        @wraps(handler)
        def checked(view: object, request: Request, **arguments: Any) -> HttpResponseBase:
            if needed and "slug" in arguments:
                slug = arguments.pop("slug")
                arguments["thesaurus"] = access.thesaurus_enter(request, slug, needed)
            elif needed:
                access.role_require(role_of(request.user, None), needed)
            if changes and handler.__name__ != "get" and request.auth.read_only:
                raise PermissionDenied("This token is read-only.")
            request.query = _query(request, query)
            if bodies:
                request.given = _body(request, bodies)
            return handler(view, request, **arguments)

        summary, _, details = (handler.__doc__ or "").partition("\n")
        lines = [line.strip() for line in details.splitlines()]
        role = [f"\nIt takes the {needed.name.lower()} role."] if needed else []
        return extend_schema(
            operation_id=name,
            tags=[name.partition("_")[0]],
            summary=summary,
            description="\n".join(lines + role).strip() or summary,
            parameters=[query] * (query is not Input) + [IDEMPOTENCY_KEY] * keyed,
            request=bodies or None,
            examples=[OpenApiExample("A request", example, request_only=True)] if example else [],
            responses={**responses, "4XX": _ERRORS, "5XX": _ERRORS},
        )(checked)

    return decorate


def token_of(request: Request) -> uuid.UUID | None:
    """The client's key, made its own, so that nobody else's can clash with it."""
    key = request.headers.get(IDEMPOTENCY_KEY.name)
    return uuid.uuid5(_KEYS, f"{request.thesaurus.pk} {request.user.pk} {key}") if key else None


def _query(request: Request, shape: type[Input]) -> dict[str, Any]:
    """As a plain dict, or DRF would take an empty filter for none, and give everything."""
    if repeated := [name for name, values in request.GET.lists() if len(values) > 1]:
        raise ValidationError(dict.fromkeys(repeated, "Give this only once."))
    return _validated(shape, request.GET.dict())


def _body(request: Request, shapes: Mapping[str, type[Input]]) -> dict[str, Any]:
    kind = (request.content_type or "").partition(";")[0].strip().lower()
    if kind in shapes:
        return _validated(shapes[kind], request.data)
    if request.stream is None:
        return _validated(next(iter(shapes.values())), {})
    raise UnsupportedMediaType(kind, f"Send the body as {' or '.join(shapes)}.")


def _validated(shape: type[Input], data: Any) -> dict[str, Any]:
    serializer = shape(data=data)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
