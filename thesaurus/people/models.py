from django.conf import settings
from django.db import models

from thesaurus.models import Thesaurus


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


class Token(models.Model):
    """Stands in for a person's password in scripts. Only a digest of the secret is kept."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    read_only = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Token of {self.user}"
