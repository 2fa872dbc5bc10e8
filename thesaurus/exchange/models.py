import uuid

from django.conf import settings
from django.db import models

from thesaurus.models import Thesaurus


class Upload(models.Model):
    """A file that waits for someone to confirm its preview."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="uploads")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    at = models.DateTimeField(auto_now_add=True)
    name = models.CharField(max_length=255)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name
