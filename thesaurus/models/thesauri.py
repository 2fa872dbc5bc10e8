import secrets

from django.db import models
from django.urls import reverse


class Thesaurus(models.Model):
    name = models.CharField(max_length=200, unique=True)
    slug = models.SlugField(max_length=80, unique=True, allow_unicode=True)
    language = models.CharField(max_length=35, default="en")
    other_languages = models.JSONField(default=list)
    namespace = models.TextField(help_text="The start of every new term's IRI.")
    revision = models.PositiveBigIntegerField(default=0)  # see thesaurus.revisions
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name"]
        verbose_name_plural = "thesauri"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("overview", args=[self.slug])

    @property
    def languages(self) -> tuple[str, ...]:
        return (self.language, *self.other_languages)

    @property
    def identity(self) -> str:
        """Tells it from the thesauri of other installations too, and outlasts a renaming."""
        return f"{self.pk} {int(self.created_at.timestamp())}"

    def iri_mint(self) -> str:
        return self.namespace + secrets.token_hex(8)


class Domain(models.Model):
    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="domains")
    iri = models.TextField()
    name = models.CharField(max_length=500)
    description = models.TextField(blank=True)

    class Meta:
        ordering = ["name", "pk"]
        constraints = [models.UniqueConstraint("thesaurus", "iri", name="domain_iri")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("domain", args=[self.thesaurus.slug, self.pk])
