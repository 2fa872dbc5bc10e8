import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from thesaurus.models import Term, Thesaurus


class Role(models.IntegerChoices):
    """Each role may do all that the ones before it may."""

    VIEWER = 1
    CURATOR = 2
    ADMIN = 3


class Membership(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    # None stands for every thesaurus, future ones too.
    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, null=True, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint("user", "thesaurus", name="membership_once")]

    def __str__(self) -> str:
        return f"{self.user}: {self.get_role_display()} of {self.thesaurus or 'every thesaurus'}"


class SignInLink(models.Model):
    """Lets its holder choose a password, once. Only a digest of the secret is kept."""

    digest = models.CharField(max_length=64, unique=True)
    # None for the link that sets up the first admin.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Link for {self.user or 'the first admin'}"


class Invitation(models.Model):
    """Lets its holder join one thesaurus, once. It names no account, and so can open none."""

    digest = models.CharField(max_length=64, unique=True)
    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role)
    note = models.CharField(max_length=100, blank=True)  # whom it is meant for
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.note or "Unnamed invitation"


class Token(models.Model):
    """Stands in for a person's password in scripts. Only a digest of the secret is kept."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100, blank=True)
    read_only = models.BooleanField(default=False)
    # If set, the token is good for reconciling against this thesaurus, and for nothing else.
    reconciles = models.ForeignKey(Thesaurus, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name or "Unnamed token"


class Comment(models.Model):
    """A curator's remark on a term. It is for the team, and is never exported."""

    token = models.UUIDField(default=uuid.uuid4, unique=True)  # a form sent twice adds once
    # Repeats the term's, so that the review queue finds flags without reading terms.
    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="comments")
    term = models.ForeignKey(Term, models.CASCADE, related_name="comments")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    text = models.TextField(blank=True)
    is_flag = models.BooleanField(default=False)  # asks for a second opinion

    answered_by: str | None  # an annotation: see thesaurus.people.comments

    def __str__(self) -> str:
        return self.text
