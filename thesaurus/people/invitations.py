"""Inviting people to one thesaurus."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from thesaurus.core.errors import ConflictError
from thesaurus.models import Thesaurus
from thesaurus.people.credentials import LINK_LIFETIME, password_set
from thesaurus.people.models import Invitation, Role
from thesaurus.people.roles import person_create, role_of, role_set
from thesaurus.people.secrets import secret_digest, secret_make


def invitation_issue(*, thesaurus: Thesaurus, role: Role, note: str = "", by: User) -> str:
    """The secret of a new invitation. It cannot be had again."""
    secret = secret_make()
    thesaurus.invitations.create(
        digest=secret_digest(secret),
        role=role,
        note=note,
        by=by,
        expires_at=timezone.now() + LINK_LIFETIME,
    )
    return secret


def invitations_open() -> QuerySet[Invitation]:
    invitations = Invitation.objects.filter(expires_at__gt=timezone.now())
    return invitations.select_related("by").order_by("-pk")


def invitation_find(secret: str) -> Invitation | None:
    return invitations_open().filter(digest=secret_digest(secret)).first()


def invitation_adds_to(invitation: Invitation, user: User) -> bool:
    """If not, it is left unspent: admins try their own links before they send them."""
    return (role_of(user, invitation.thesaurus) or 0) < invitation.role


@transaction.atomic
def invitation_accept(*, invitation: Invitation, user: User) -> None:
    if not invitation_adds_to(invitation, user):
        return
    deleted, _ = Invitation.objects.filter(pk=invitation.pk).delete()
    if not deleted:
        raise ConflictError("This invitation has just been used or withdrawn.")
    role_set(user=user, role=Role(invitation.role), thesaurus=invitation.thesaurus)


@transaction.atomic
def invitation_sign_up(*, invitation: Invitation, name: str, password: str) -> User:
    """Accept with a new account. A name in use is refused, even one that has no password yet."""
    user = person_create(name)
    password_set(user=user, password=password)
    invitation_accept(invitation=invitation, user=user)
    return user
