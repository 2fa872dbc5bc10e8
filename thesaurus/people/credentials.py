"""One-time links and tokens."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from thesaurus.core.errors import ConflictError
from thesaurus.people.models import Role, SignInLink, Token
from thesaurus.people.roles import installation_has_admin, person_add

LINK_LIFETIME = timedelta(days=7)


@transaction.atomic
def link_issue(user: User | None) -> str:
    """The secret of a new link, which replaces the person's earlier one."""
    secret = secrets.token_urlsafe(24)
    SignInLink.objects.filter(user=user).delete()
    SignInLink.objects.create(
        user=user, digest=_digest(secret), expires_at=timezone.now() + LINK_LIFETIME
    )
    return secret


def link_find(secret: str) -> SignInLink | None:
    link = SignInLink.objects.filter(digest=_digest(secret), expires_at__gt=timezone.now()).first()
    if link and link.user is None and installation_has_admin():
        return None
    return link


@transaction.atomic
def link_redeem(*, link: SignInLink, name: str, password: str) -> User:
    """Spend the link on a new password. `name` is used only for the first admin."""
    deleted, _ = SignInLink.objects.filter(pk=link.pk).delete()
    if not deleted:
        raise ConflictError("This link has just been used.")
    user = link.user or person_add(name=name, role=Role.ADMIN)
    user.set_password(password)
    user.save()
    return user


def token_issue(*, user: User, read_only: bool) -> str:
    secret = secrets.token_urlsafe(32)
    user.tokens.create(digest=_digest(secret), read_only=read_only)
    return secret


def token_find(secret: str) -> Token | None:
    return Token.objects.filter(digest=_digest(secret), user__is_active=True).first()


def _digest(secret: str) -> str:
    # The secrets are long and random, so a fast hash is enough.
    return hashlib.sha256(secret.encode()).hexdigest()
