"""The one access check of every thesaurus page, and of the API."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django_htmx.middleware import HtmxDetails

from thesaurus.models import Thesaurus
from thesaurus.people.models import Role
from thesaurus.people.roles import role_of

View = Callable[..., HttpResponseBase]


class Request(HttpRequest):
    """A signed-in request, as the middleware and `thesaurus_view` leave it."""

    user: User
    htmx: HtmxDetails
    thesaurus: Thesaurus
    role: Role


def thesaurus_view(needed: Role) -> Callable[[View], View]:
    """Hands the view the thesaurus of the URL's slug. To a stranger, it does not exist."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: Request, slug: str, **arguments: Any) -> HttpResponseBase:
            if any(isinstance(key, int) and key >= 2**63 for key in arguments.values()):
                raise Http404  # no row has such a key, and SQLite cannot even look for it
            return view(request, thesaurus_enter(request, slug, needed), **arguments)

        return checked

    return decorate


def thesaurus_enter(request: Request, slug: str, needed: Role) -> Thesaurus:
    thesaurus = Thesaurus.objects.filter(slug=slug).first()
    if not (thesaurus and (role := role_of(request.user, thesaurus))):
        raise Http404
    request.thesaurus, request.role = thesaurus, role
    role_require(role, needed)
    return thesaurus


def role_require(role: Role | None, needed: Role) -> None:
    if not role or role < needed:
        raise PermissionDenied(f"That takes the {needed.name.lower()} role.")


def context(request: HttpRequest) -> dict[str, Any]:
    role = getattr(request, "role", 0)
    return {
        "thesaurus": getattr(request, "thesaurus", None),
        "role": role,
        "can_curate": role >= Role.CURATOR,
        "can_admin": role >= Role.ADMIN,
    }
