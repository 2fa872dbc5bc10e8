"""Making and finding thesauri."""

from itertools import count

from django.db import transaction
from django.db.models import Q
from django.utils.text import slugify

from thesaurus.core.errors import InputError
from thesaurus.core.iris import iri_read
from thesaurus.core.language import language_check, tidy
from thesaurus.editing.display import display_labels_refresh
from thesaurus.models import Thesaurus
from thesaurus.revisions import revision_raise

NAME_LENGTH = 200


@transaction.atomic
def thesaurus_create(*, name: str, language: str = "en") -> Thesaurus:
    name = _name_check(name)
    language_check(language)
    stem = slugify(name, allow_unicode=True)[:70] or "thesaurus"
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    slug = next(slug for slug in slugs if not Thesaurus.objects.filter(slug=slug).exists())
    return Thesaurus.objects.create(
        name=name, slug=slug, language=language, namespace=f"urn:termsmith:{slug}:"
    )


@transaction.atomic
def thesaurus_edit(*, thesaurus: Thesaurus, name: str, other_languages: list[str]) -> None:
    """Its slug stays, so that links and IRIs keep working."""
    revision_raise(thesaurus)
    thesaurus.name, thesaurus.other_languages = _name_check(name, of=thesaurus), other_languages
    thesaurus.save(update_fields=["name", "other_languages"])


@transaction.atomic
def thesaurus_language_set(*, thesaurus: Thesaurus, language: str) -> None:
    """Each term is then shown, and classified, by its label in that language."""
    language_check(language)
    if language != thesaurus.language:
        revision_raise(thesaurus, wording=True)
        thesaurus.language = language
        thesaurus.save(update_fields=["language"])
        display_labels_refresh(thesaurus, thesaurus.terms.values_list("pk", flat=True))


def thesaurus_namespace_set(*, thesaurus: Thesaurus, namespace: str) -> None:
    """For terms and domains still to come: an IRI that has been given never changes."""
    if iri_read(f"{namespace}0") != f"{namespace}0" or namespace.endswith("://"):
        raise InputError(f"“{namespace}” is not the start of an IRI, like https://example.org/t/.")
    thesaurus.namespace = namespace
    thesaurus.save(update_fields=["namespace"])


def _name_check(name: str, *, of: Thesaurus | None = None) -> str:
    """The name, tidied, if no other thesaurus has it."""
    name = tidy(name)
    if not 0 < len(name) <= NAME_LENGTH:
        raise InputError(f"A thesaurus needs a name of 1 to {NAME_LENGTH} characters.")
    if Thesaurus.objects.filter(name__iexact=name).exclude(pk=of.pk if of else 0).exists():
        raise InputError(f"There is already a thesaurus called “{name}”.")
    return name


def thesaurus_find(name: str) -> Thesaurus | None:
    """By its name, or failing that by the slug in its address."""
    found = Thesaurus.objects.filter(Q(name__iexact=tidy(name)) | Q(slug=name))
    return min(found, key=lambda thesaurus: thesaurus.name.lower() != name.lower(), default=None)


def thesaurus_named(name: str) -> Thesaurus:
    if thesaurus := thesaurus_find(name):
        return thesaurus
    names = ", ".join(Thesaurus.objects.values_list("name", flat=True)) or "none yet"
    raise InputError(f"No thesaurus is called “{name}”. There are: {names}.")
