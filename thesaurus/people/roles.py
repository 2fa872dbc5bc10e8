"""The one rule for who may do what."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Max, Q, QuerySet

from thesaurus.core.errors import ConflictError, InputError
from thesaurus.models import Thesaurus
from thesaurus.people.models import Invitation, Membership, Role

_USERNAME_RULE = "A username has no spaces. It may have letters, digits and the signs . - _ + @"


@dataclass
class Member:
    user: User
    here: Role | None = None
    everywhere: Role | None = None

    @property
    def role(self) -> Role:
        return Role(max(self.here or 0, self.everywhere or 0))


def role_of(user: User, thesaurus: Thesaurus | None) -> Role | None:
    """A person's role in one thesaurus or, given None, in the whole installation."""
    role = _memberships_in(thesaurus).filter(user=user).aggregate(highest=Max("role"))["highest"]
    return Role(role) if role else None


def thesauri_of(user: User) -> QuerySet[Thesaurus]:
    if role_of(user, None):
        return Thesaurus.objects.all()
    return Thesaurus.objects.filter(memberships__user=user)


def installation_has_admin() -> bool:
    return Membership.objects.filter(thesaurus=None, role=Role.ADMIN).exists()


def members_of(thesaurus: Thesaurus) -> list[Member]:
    """By name, with those who belong to every thesaurus."""
    members: dict[int, Member] = {}
    for membership in _memberships_in(thesaurus).select_related("user"):
        member = members.setdefault(membership.user_id, Member(membership.user))
        if membership.thesaurus_id:
            member.here = Role(membership.role)
        else:
            member.everywhere = Role(membership.role)
    return sorted(members.values(), key=lambda member: member.user.username.casefold())


def person_find(name: str) -> User | None:
    """Names that differ only in case are one name, in every script and on every database."""
    wanted = User.normalize_username(name).casefold()
    names = User.objects.values_list("pk", "username")
    key = next((key for key, own in names if own.casefold() == wanted), None)
    return User.objects.filter(pk=key).first() if key else None


def person_named(name: str) -> User:
    if user := person_find(name):
        return user
    raise InputError(f"Nobody is called “{name}”. Add them with `termsmith user add`.")


def person_create(name: str) -> User:
    """A new account, with no password and no role."""
    if person_find(name):
        raise InputError(f"The name “{name}” is taken.")
    user = User(username=name)
    user.set_unusable_password()
    try:
        user.full_clean(validate_unique=False)
        with transaction.atomic():
            user.save()
    except ValidationError as error:
        is_misspelt = any(cause.code == "invalid" for cause in error.error_dict.get("username", ()))
        raise InputError(_USERNAME_RULE if is_misspelt else " ".join(error.messages)) from error
    except IntegrityError as error:
        raise ConflictError(f"The name “{name}” has just been taken.") from error
    return user


@transaction.atomic
def person_add(*, name: str, role: Role, thesaurus: Thesaurus | None = None) -> User:
    """Give a person a role, making their account if they have none."""
    user = person_find(name) or person_create(name)
    role_set(user=user, role=role, thesaurus=thesaurus)
    return user


@transaction.atomic
def role_set(*, user: User, role: Role | None, thesaurus: Thesaurus | None) -> None:
    """No role removes the person. Their account stays, and with it their name in the history."""
    admins = _memberships_in(thesaurus).filter(role=Role.ADMIN)
    # Locked, or two admins could each remove the other.
    had_admin = bool(admins.order_by("pk").select_for_update())
    if role:
        user.memberships.update_or_create(thesaurus=thesaurus, defaults={"role": role})
    else:
        user.memberships.filter(thesaurus=thesaurus).delete()
    if had_admin and not admins.exists():
        place = thesaurus or "the installation"
        raise ConflictError(f"{user} is the last admin of {place}. Make someone else one first.")
    _leftovers_revoke(user)


def _memberships_in(thesaurus: Thesaurus | None) -> QuerySet[Membership]:
    return Membership.objects.filter(Q(thesaurus=thesaurus) | Q(thesaurus=None))


def _leftovers_revoke(user: User) -> None:
    """A former admin must not come back by an invitation that they wrote and kept."""
    for invitation in Invitation.objects.filter(by=user):
        if role_of(user, invitation.thesaurus) != Role.ADMIN:
            invitation.delete()
    user.tokens.exclude(reconciles=None).exclude(reconciles__in=thesauri_of(user)).delete()
