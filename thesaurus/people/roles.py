"""The one rule for who may do what."""

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max, Q, QuerySet

from thesaurus.core.errors import InputError
from thesaurus.models import Thesaurus
from thesaurus.people.models import Membership, Role


def role_of(user: User, thesaurus: Thesaurus | None) -> Role | None:
    """A person's role in one thesaurus or, given None, in the whole installation."""
    memberships = user.memberships.filter(Q(thesaurus=thesaurus) | Q(thesaurus=None))
    role = memberships.aggregate(highest=Max("role"))["highest"]
    return Role(role) if role else None


def thesauri_of(user: User) -> QuerySet[Thesaurus]:
    if role_of(user, None):
        return Thesaurus.objects.all()
    return Thesaurus.objects.filter(memberships__user=user)


def installation_has_admin() -> bool:
    return Membership.objects.filter(thesaurus=None, role=Role.ADMIN).exists()


@transaction.atomic
def person_add(*, name: str, role: Role, thesaurus: Thesaurus | None = None) -> User:
    """Give a person a role, making their account if they have none."""
    user = User.objects.filter(username__iexact=name).first()
    if user is None:
        user = User(username=name)
        user.set_unusable_password()
        try:
            user.full_clean()
        except ValidationError as error:
            raise InputError(" ".join(error.messages)) from error
        user.save()
    user.memberships.update_or_create(thesaurus=thesaurus, defaults={"role": role})
    return user


def person_named(name: str) -> User:
    if user := User.objects.filter(username__iexact=name).first():
        return user
    raise InputError(f"Nobody is called “{name}”. Add them with `termsmith user add`.")
