"""What every operation shares: its access check, its validated input, and its description."""

import uuid
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.exceptions import UnsupportedMediaType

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
            request.query = _validated(query, request.GET)
            if bodies:
                kind = (request.content_type or "").partition(";")[0].strip().lower()
                if kind not in bodies:
                    raise UnsupportedMediaType(kind, f"Send the body as {' or '.join(bodies)}.")
                request.given = _validated(bodies[kind], request.data)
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
            responses={**responses, "4XX": _ERRORS, "5XX": _ERRORS},
        )(checked)

    return decorate


def token_of(request: Request) -> uuid.UUID | None:
    """The client's key, made its own, so that nobody else's can clash with it."""
    key = request.headers.get(IDEMPOTENCY_KEY.name)
    return uuid.uuid5(_KEYS, f"{request.thesaurus.pk} {request.user.pk} {key}") if key else None


def _validated(shape: type[Input], data: Any) -> dict[str, Any]:
    serializer = shape(data=data)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
