"""Passwords, the one-time links that set them, and tokens."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from thesaurus.core.errors import ConflictError, InputError
from thesaurus.models import Thesaurus
from thesaurus.people.models import Role, SignInLink, Token
from thesaurus.people.roles import installation_has_admin, person_add, role_of
from thesaurus.people.secrets import secret_digest, secret_make
from thesaurus.people.throttling import failures_forget

LINK_LIFETIME = timedelta(days=7)


@transaction.atomic
def link_issue(user: User | None) -> str:
    """The secret of a new link, which replaces the person's earlier one.

    It opens the whole account, so only the command line may ask for one, and never a page.
    """
    secret = secret_make()
    SignInLink.objects.filter(user=user).delete()
    SignInLink.objects.create(
        user=user, digest=secret_digest(secret), expires_at=timezone.now() + LINK_LIFETIME
    )
    return secret


def link_find(secret: str) -> SignInLink | None:
    links = SignInLink.objects.filter(expires_at__gt=timezone.now())
    link = links.filter(digest=secret_digest(secret)).first()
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
    password_set(user=user, password=password)
    return user


@transaction.atomic
def password_set(*, user: User, password: str) -> None:
    """Ends the person's sessions, any unused link of theirs, and any lockout."""
    user.set_password(password)
    user.save(update_fields=["password"])
    SignInLink.objects.filter(user=user).delete()
    failures_forget(user)


def token_issue(
    *, user: User, name: str = "", read_only: bool = False, reconciles: Thesaurus | None = None
) -> str:
    """The secret of a new token. It cannot be had again."""
    if reconciles and not role_of(user, reconciles):
        raise InputError(f"{user} has no role in {reconciles}.")
    secret = secret_make()
    user.tokens.create(
        digest=secret_digest(secret),
        name=name,
        read_only=read_only or bool(reconciles),
        reconciles=reconciles,
    )
    return secret


def token_find(secret: str) -> Token | None:
    """A token that acts as its owner. One for reconciling never does."""
    return _tokens(secret).filter(reconciles=None).first()


def thesaurus_to_reconcile(*, slug: str, secret: str) -> Thesaurus | None:
    """Only a token made for it will do, since OpenRefine saves the token in its projects."""
    token = _tokens(secret).select_related("reconciles").first()
    if token and (thesaurus := token.reconciles) and thesaurus.slug == slug:
        return thesaurus if role_of(token.user, thesaurus) else None
    return None


def _tokens(secret: str) -> QuerySet[Token]:
    tokens = Token.objects.filter(digest=secret_digest(secret), user__is_active=True)
    return tokens.select_related("user")
